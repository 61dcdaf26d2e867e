"""Reads labelled photos from a CSV, from folders named by class, or from AVA as it is distributed."""

import csv
import io
import math
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wholeframe.catalog.records import Photo
from wholeframe.errors import WrongCall
from wholeframe.photos.finding import Finder
from wholeframe.signals import SCENES

LIKED = {"good", "high", "best", "keep", "keeper", "keepers", "pick", "picks", "yes", "like", "liked", "selects"}
DISLIKED = {"bad", "low", "worst", "reject", "rejects", "rejected", "no", "dislike", "disliked", "discard"}
AVA_TEST_LISTS = ("aesthetics_image_lists/generic_test.jpgl", "generic_test.jpgl", "test.jpgl", "test.txt")
_DELIMITERS = ",;\t|"


class Label(NamedTuple):
    path: str
    value: float  # on any scale, or the index of a scene
    test: bool = False  # the source says never to train on it


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise WrongCall(f"{path} is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.") from None
    except OSError as error:
        raise WrongCall(f"{path} cannot be read: {error.strerror}.") from error


def _table(path: Path, column: str) -> list[tuple[int, dict[str, str]]]:
    """Line numbers and rows below the first row that names both columns."""
    text = _text(path)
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
                    raise WrongCall(f"{path} has two columns named “file” or “{column}”. Keep one.")
                body = [(line, row) for line, row in rows[at + 1 :] if any(row) and row != cells]
                for line, row in body:
                    if any(row[len(names) :]):
                        raise WrongCall(
                            f"{path}, line {line}, has more cells than the header. Put quotes around any name or "
                            f"number that holds a “{delimiter}”."
                        )
                return [(line, dict(zip(names, row, strict=False))) for line, row in body]
    raise WrongCall(f"{path} needs a header row with the columns “file” and “{column}”.")


def _score(text: str, where: str) -> float:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace(",", ".").lstrip("'")
    try:
        value = float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise WrongCall(f"{where}: the score “{text}” is not a plain number, such as 3 or 0.75.")
    return value


def _scene(text: str, where: str) -> int:
    if text.casefold() not in SCENES:
        raise WrongCall(f"{where}: “{text}” is not one of the scenes {', '.join(SCENES)}.")
    return SCENES.index(text.casefold())


def _located(folder: Path, name: str) -> str:
    """Spreadsheets and other systems change a name's slashes and the coding of its accents."""
    spellings = [name, *(unicodedata.normalize(form, name.replace("\\", "/")) for form in ("NFC", "NFD"))]
    return str(folder / next((spelling for spelling in spellings if os.path.exists(folder / spelling)), name))


def from_csv(path: Path, of_scenes: bool) -> tuple[list[Label], dict[str, str]]:
    """The labels, and the rows that have none."""
    column, labels, blank = "scene" if of_scenes else "score", [], {}
    rows = _table(path, column)
    for line, row in rows:
        where, name, text = f"{path}, line {line}", row.get("file", ""), row.get(column, "")
        if not name or not text or "\0" in name:
            blank[where] = f"It has no {column if name else 'file'}."
            continue
        value = _scene(text, where) if of_scenes else _score(text, where)
        labels.append(Label(_located(path.parent, name), value, row.get("split", "").casefold() == "test"))
    texts = [row.get(column, "") for _, row in rows]
    grouped = [text for text in texts if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text)]
    if grouped and any(re.fullmatch(r"\d{3}", text) for text in texts):
        raise WrongCall(f"{path}: “{grouped[0]}” may be a decimal or hold a thousands separator. Remove the latter.")
    return labels, blank


def _class_value(folder: Path, of_scenes: bool) -> float:
    name = folder.name.casefold()
    if of_scenes:
        return _scene(name, str(folder))
    if number := re.match(r"-?\d+(\.\d+)?", name):
        return float(number[0])
    if name in LIKED | DISLIKED:
        return math.inf if name in LIKED else -math.inf
    raise WrongCall(f"It is not clear how good the photos in {folder} are. Name the folders good and bad, or 1 to 5.")


def from_folders(root: Path, of_scenes: bool) -> list[Label]:
    if not root.is_dir():
        raise WrongCall(f"{root} is not a folder.")
    classes = []
    for folder in sorted(root.glob("[!.@]*/")):
        if paths := [path for family in Finder().find([folder]) for path in family.photos]:
            classes.append((_class_value(folder, of_scenes), paths))
    numbers = [value for value, _ in classes if math.isfinite(value)] or [0.5]
    low, high = min(numbers) - 0.5, max(numbers) + 0.5
    return [Label(path, min(max(value, low), high)) for value, paths in classes for path in paths]


def from_ava(root: Path, test_list: Path | None) -> list[Label]:
    """Each photo's value is the mean of its votes from 1 to 10."""
    test_list = test_list or next((root / name for name in AVA_TEST_LISTS if (root / name).exists()), None)
    tested = {Path(word).stem for word in _text(test_list).split()} if test_list else set()
    labels = []
    for number, line in enumerate(_text(root / "AVA.txt").splitlines(), 1):
        if not (cells := line.split()):
            continue
        if len(cells) < 12 or not all(map(str.isdecimal, cells[:12])) or not any(votes := list(map(int, cells[2:12]))):
            raise WrongCall(f"{root / 'AVA.txt'}, line {number}, is not an index, an id and ten counts of votes.")
        mean = sum(score * count for score, count in enumerate(votes, 1)) / sum(votes)
        labels.append(Label(str(root / "images" / f"{cells[1]}.jpg"), mean, cells[1] in tested))
    return labels


def from_marks(photos: Sequence[Photo]) -> list[Label]:
    """Unmarked photos say nothing, unless all marks are alike: then they are the ones passed over."""

    def value(photo: Photo) -> float:
        if photo.flag == "reject":
            return 0
        return (photo.stars or 3.5) + 0.5 * (photo.flag == "pick")

    labels = [Label(photo.path, value(photo)) for photo in photos if photo.stars or photo.flag]
    if len({label.value for label in labels}) == 1:
        labels += [Label(photo.path, 0.5) for photo in photos if not (photo.stars or photo.flag)]
    return labels
