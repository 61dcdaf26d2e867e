"""A photo's results as a line of data, and lines as CSV."""

import csv
import io
import json
import os
from collections.abc import Iterable, Sequence
from typing import Any

from wholeframe.catalog.records import clock_time
from wholeframe.library.columns import FIELDS
from wholeframe.library.explaining import reasons
from wholeframe.library.table import PhotoTable
from wholeframe.signals import SCENES, SOFT_BELOW

Line = dict[str, Any]
_PRINTED = {field.alias or name: name for name, field in FIELDS.items() if field.printed}
# A script may read the CSV's columns by position, so these keep their places and a new field comes after them.
_PLACED = (
    "path width height taken score aesthetic quality scene scenes sharpness faces eyes_closed burst burst_rank "
    "stars flag label error companion subnets bracket duplicate_of crop warning"
).split()
_ABOUT_PEOPLE = ["reasons", "people"]  # which leave with no export
DELIVERED_FIELDS = list(dict.fromkeys([*_PLACED, *_PRINTED]))
SCORE_FIELDS = [*DELIVERED_FIELDS, *_ABOUT_PEOPLE]


def _people(table: PhotoTable, row: int) -> list[Line]:
    """From left to right."""
    photo, lines = table.photos[row], []
    for face, person_id, found in zip(photo.faces, photo.persons, table.face_findings[row], strict=True):
        note = photo.note_on(face.box)
        soft = None if face.sharpness is None else face.sharpness < SOFT_BELOW
        lines.append(
            {
                "box": face.box,
                "subject": bool(found["subject"]),
                "person": person_id,
                "name": person_id and table.person(person_id).name,
                "sharpness": face.sharpness,
                "soft": bool(found["soft"]) if found["subject"] and (soft, note.soft) != (None, None) else soft,
                "eyes_closed": face.closed if note.blinks is None else float(note.blinks),
                "blinks": bool(found["blinks"]),
                "smile": face.smile,
            }
        )
    return sorted(lines, key=lambda line: line["box"].centre)


def score_line(table: PhotoTable, row: int) -> Line:
    photo, original = table.photos[row], table["original"][row]
    scored, prediction = photo.score is not None, photo.prediction
    derived = {
        "taken": None if photo.taken is None else clock_time(photo.taken).isoformat(timespec="microseconds"),
        "scenes": dict(zip(SCENES, prediction.scenes, strict=True)) if scored else None,
        "subnets": prediction.subnets if scored else None,
        "error": photo.problem,
        "burst": int(table["burst"][row]) + 1 if scored else None,
        "burst_rank": int(table["burst_rank"][row]) if scored else None,
        "bracket": bool(table["bracket"][row]),
        "duplicate_of": table.photos[original].path if original != row else None,
        "reasons": reasons(table, row) if scored else None,
        "people": None if photo.face_count is None else _people(table, row),
    }
    return {
        name: derived[name] if name in derived else getattr(photo, _PRINTED.get(name, name)) for name in SCORE_FIELDS
    }


def delivered_line(table: PhotoTable, row: int, file: str) -> Line:
    """For a CSV that leaves with an export: it names files without their folders, and has no message about them."""
    line = {name: value for name, value in score_line(table, row).items() if name in DELIVERED_FIELDS}
    names = {name: line[name] and os.path.basename(line[name]) for name in ("path", "companion", "duplicate_of")}
    return line | names | {"file": file, "error": None}


def _cell(value: Any) -> Any:
    if isinstance(value, dict | list | tuple):
        return json.dumps(value)
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return value


def csv_text(fields: Sequence[str], lines: Iterable[Line]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet set to split on semicolons cannot cut a formula out of a name.
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    text.write(",".join(fields) + "\n")
    writer.writerows([_cell(line.get(name)) for name in fields] for line in lines)
    return text.getvalue()
