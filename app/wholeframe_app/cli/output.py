"""A command's data, on stdout."""

import json
import sys
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any

from wholeframe_app.cli.console import clear_line, harmless

Line = dict[str, Any]


class Format(StrEnum):
    """How lines are printed."""

    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_shown, value))
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) <= 1 else f"{value:.1f}"
    return "" if value is None else harmless(str(value))


def _table(columns: Sequence[str], lines: Sequence[Line]) -> str:
    columns = [name for name in columns if any(line.get(name) is not None for line in lines)]
    rows = [columns, *([_shown(line.get(name)) for name in columns] for line in lines)]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows if row)


def print_lines(
    lines: Sequence[Line],
    style: Format,
    fields: Sequence[str],
    brief: Sequence[str] = (),
    flatten: Callable[[Line], list[Line]] = lambda line: [line],
    heading: bool = True,
) -> None:
    """A table shows the `brief` columns. `flatten` makes rows of a line with a list in it."""
    from wholeframe.library.reports import csv_text

    if style == Format.JSONL:
        text = "".join(json.dumps(line) + "\n" for line in lines)
    else:
        rows = [row for line in lines for row in flatten(line)]
        text = csv_text(fields, rows) if style == Format.CSV else _table(brief or fields, rows)
        text = text if heading else text.partition("\n")[2]
    print(clear_line(), end="", file=sys.stderr, flush=True)
    sys.stdout.buffer.write(text.encode(errors="surrogateescape"))
    sys.stdout.flush()
