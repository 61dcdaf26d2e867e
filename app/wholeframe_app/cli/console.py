"""Data to stdout; progress and messages to stderr."""

import json
import re
import sys
import time
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any

from wholeframe.progress import Progress, Step, TimeLeft

Line = dict[str, Any]


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


def _harmless(text: str) -> str:
    """A file's name must not be able to steer the terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def _clear() -> str:
    return "\r\x1b[K" if sys.stderr.isatty() else ""


def say(text: str) -> None:
    print(_clear() + "\n".join(map(_harmless, text.split("\n"))), file=sys.stderr, flush=True)


def console_progress() -> Progress:
    last_shown, time_left = time.monotonic(), TimeLeft()

    def show(step: Step) -> None:
        nonlocal last_shown
        text = time_left.describe(step)
        if step.detail and step.as_share:  # the end of an epoch
            point = step.detail
            checked = "" if point["validation"] is None else f", validation {point['validation']:.3f}"
            say(f"{point['stage']}, epoch {point['epoch']}: loss {point['loss']:.3f}{checked}")
        elif time.monotonic() - last_shown > (0.2 if sys.stderr.isatty() else 5):
            last_shown = time.monotonic()
            print(_clear() + _harmless(text), end="" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)

    return Progress(show, say)


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_shown, value))
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) <= 1 else f"{value:.1f}"
    return "" if value is None else _harmless(str(value))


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
) -> None:
    """A table shows the `brief` columns. `flatten` makes rows of a line with a list in it."""
    from wholeframe.library.reports import csv_text

    if style == Format.JSONL:
        text = "".join(json.dumps(line) + "\n" for line in lines)
    else:
        rows = [row for line in lines for row in flatten(line)]
        text = csv_text(fields, rows) if style == Format.CSV else _table(brief or fields, rows)
    print(_clear(), end="", file=sys.stderr, flush=True)
    sys.stdout.buffer.write(text.encode(errors="surrogateescape"))
    sys.stdout.flush()
