"""A photo's results as a line of data, and lines as CSV."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from wholeframe.catalog.records import clock_time
from wholeframe.library.table import PhotoTable
from wholeframe.signals import SCENES

Line = dict[str, Any]
SCORE_FIELDS = (
    "path width height taken score aesthetic quality scene scenes sharpness faces eyes_closed burst burst_rank "
    "stars flag label error companion subnets bracket duplicate_of crop warning"
).split()


def score_line(table: PhotoTable, row: int) -> Line:
    photo, original = table.photos[row], table["original"][row]
    scored, prediction = photo.score is not None, photo.prediction
    derived = {
        "taken": None if photo.taken is None else clock_time(photo.taken).isoformat(timespec="microseconds"),
        "scenes": dict(zip(SCENES, prediction.scenes, strict=True)) if scored else None,
        "subnets": prediction.subnets if scored else None,
        "faces": photo.face_count,
        "error": photo.problem,
        "burst": int(table["burst"][row]) + 1 if scored else None,
        "burst_rank": int(table["burst_rank"][row]) if scored else None,
        "bracket": bool(table["bracket"][row]),
        "duplicate_of": table.photos[original].path if original != row else None,
    }
    return {name: derived[name] if name in derived else getattr(photo, name) for name in SCORE_FIELDS}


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
