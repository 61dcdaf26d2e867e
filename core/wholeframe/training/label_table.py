"""Reads labels from a CSV, as people and spreadsheets save one."""

import csv
import io
import math
import os
import re
import unicodedata
from pathlib import Path

from wholeframe.errors import UsageError
from wholeframe.training.labels import Label, read_text, scene_index

_DELIMITERS = ",;\t|"


def _table(path: Path, column: str) -> list[tuple[int, dict[str, str]]]:
    """Line numbers and rows below the first row that names both columns."""
    text = read_text(path)
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue
        for at, (_, cells) in enumerate(rows):
            names = [cell.casefold() for cell in cells]
            if "file" in names and column in names:
                if names.count("file") > 1 or names.count(column) > 1:
                    raise UsageError(f"{path} has two columns named “file” or “{column}”. Keep one.")
                body = [(line, row) for line, row in rows[at + 1 :] if any(row) and row != cells]
                for line, row in body:
                    if any(row[len(names) :]):
                        raise UsageError(
                            f"{path}, line {line}, has more cells than the header. Put quotes around any name or "
                            f"number that holds a “{delimiter}”."
                        )
                return [(line, dict(zip(names, row, strict=False))) for line, row in body]
    raise UsageError(f"{path} needs a header row with the columns “file” and “{column}”.")


def _score(text: str, where: str) -> float:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace(",", ".").lstrip("'")
    try:
        value = float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise UsageError(f"{where}: the score “{text}” is not a plain number, such as 3 or 0.75.")
    return value


def _located(folder: Path, name: str) -> str:
    """Spreadsheets and other systems change a name's slashes and the coding of its accents."""
    spellings = [name, *(unicodedata.normalize(form, name.replace("\\", "/")) for form in ("NFC", "NFD"))]
    return str(folder / next((spelling for spelling in spellings if os.path.exists(folder / spelling)), name))


def from_csv(path: Path, of_scenes: bool) -> tuple[list[Label], dict[str, str]]:
    """The labels, and the rows that have none."""
    column = "scene" if of_scenes else "score"
    labels = []
    blank = {}
    rows = _table(path, column)
    for line, row in rows:
        where = f"{path}, line {line}"
        name = row.get("file", "")
        text = row.get(column, "")
        if not name or not text or "\0" in name:
            blank[where] = f"It has no {column if name else 'file'}."
            continue
        value = scene_index(text, where) if of_scenes else _score(text, where)
        labels.append(Label(_located(path.parent, name), value, row.get("split", "").casefold() == "test"))
    texts = [row.get(column, "") for _, row in rows]
    grouped = [text for text in texts if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text)]
    if grouped and any(re.fullmatch(r"\d{3}", text) for text in texts):
        raise UsageError(f"{path}: “{grouped[0]}” may be a decimal or hold a thousands separator. Remove the latter.")
    return labels, blank
