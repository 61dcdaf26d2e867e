"""File names made from a template, such as {date:%Y%m%d}-{sequence:04}."""

import re
import string
from datetime import datetime
from typing import NamedTuple

from wholeframe.errors import UsageError

UNCHANGED = "{name}"
LONGEST_NAME = 255  # bytes, on most file systems
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')  # on Windows and on memory cards, where the files may go next
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class _Date(datetime):
    """Without a format of its own, it gives one that a name can hold."""

    def __format__(self, spec: str) -> str:
        return super().__format__(spec or "%Y%m%d-%H%M%S")


class Naming(NamedTuple):
    """What a template can say of one photo."""

    name: str
    date: datetime
    sequence: int = 1
    camera: str = ""
    album: str = ""


EXAMPLE = Naming("IMG_0042", datetime(2024, 6, 1, 14, 30, 5), 1, "Canon EOS R6", "Wedding")


class Template:
    """Raises UsageError for one that could not name every photo. `fields` holds those that it uses."""

    def __init__(self, text: str = UNCHANGED) -> None:
        self.text = text
        try:
            parts = [(field, spec) for _, field, spec, _ in string.Formatter().parse(text) if field is not None]
            self.fields = {field for field, _ in parts}
            if unknown := self.fields - set(Naming._fields):
                raise ValueError(f"it has no field {{{unknown.pop()}}}. There are {', '.join(Naming._fields)}")
            if any(re.search(r"[{]|\d{3,}(?<!\b0\d\d)", spec or "") for field, spec in parts if field != "date"):
                raise ValueError("a field is too wide")
            if any("{" in (spec or "") for _, spec in parts):
                raise ValueError("a field cannot hold another")
            example = self._filled(EXAMPLE)
            if found := _FORBIDDEN.search(example):
                raise ValueError(f"a file's name cannot hold {found[0]!r}")
            if not example.strip(" .") or example.startswith("."):
                raise ValueError("a name cannot be empty or start with a dot")
        except (ValueError, TypeError, OverflowError) as error:
            raise UsageError(f"The template “{text}” cannot be used: {str(error).rstrip('.')}.") from None

    def _filled(self, naming: Naming) -> str:
        texts = {"name": naming.name, "camera": naming.camera.partition(" #")[0], "album": naming.album}  # no serial
        safe = {field: _FORBIDDEN.sub("_", text) for field, text in texts.items()}
        return self.text.format(
            **safe, date=_Date.combine(naming.date.date(), naming.date.time()), sequence=naming.sequence
        )

    def stem(self, naming: Naming) -> str:
        if self.text == UNCHANGED:
            return naming.name
        stem = self._filled(naming).strip(" .") or naming.name
        return f"_{stem}" if _DEVICES.fullmatch(stem) else stem


def date_of_file(modified_ns: int) -> datetime:
    """For a photo with no capture time. Windows has no local time before 1970."""
    return datetime.fromtimestamp(max(modified_ns / 1e9, 86_400))


def check_length(name: str) -> None:
    if (length := len(name.encode(errors="replace"))) > LONGEST_NAME:
        raise UsageError(f"Its new name would be too long: {length} bytes, and the limit is {LONGEST_NAME}.")
