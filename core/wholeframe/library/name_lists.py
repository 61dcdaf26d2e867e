"""Finds the photos in a list of names or numbers, such as a client sends back."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wholeframe.catalog.records import Photo
from wholeframe.library.library import Library
from wholeframe.photos import formats
from wholeframe.photos.finding import status_of
from wholeframe.wording import counted, first_few

LONGEST_RANGE = 2000
# A line is tried whole, since a name may hold any of these; then its parts are.
_SEPARATORS = (r"[,;\t|、，]", r"\s+")  # noqa: RUF001
_AROUND = " \t\"'“”‘’•*#()[]<>.:!?-"  # noqa: RUF001


class Listed(NamedTuple):
    """The photos that a list names, and what in it names none."""

    ids: list[int]
    unknown: list[str]
    ambiguous: list[str]  # each fits several photos, all of which are among `ids`
    export: str = ""  # the folder by whose names its numbers were read, where the photos' own would give others

    @property
    def text(self) -> str:
        unknown = f" Not found: {first_few(self.unknown)}." * bool(self.unknown)
        ambiguous = f" More than one photo fits {first_few(self.ambiguous)}." * bool(self.ambiguous)
        numbers = f" Its numbers were read as those of the export to “{self.export}”." * bool(self.export)
        return f"The list names {counted(len(self.ids), 'photo')}.{numbers}{unknown}{ambiguous}"


def _key(name: str) -> str:
    """An editor or a mail program may have changed the suffix or the case."""
    name = unicodedata.normalize("NFC", re.split(r"[\\/]", name)[-1]).casefold()
    stem = os.path.splitext(name)[0] if formats.suffix(name) in formats.PHOTO else name
    return stem.lstrip("0") or "0" if stem.isdecimal() else stem


class _Names:
    """The photos by one set of names: their own, or those of one export."""

    def __init__(self, named: Iterable[tuple[str, int]], folder: str = "") -> None:
        self.folder = os.path.basename(folder)
        self._ids: dict[str, dict[int, None]] = defaultdict(dict)
        for name, photo_id in named:
            stem = _key(name)
            numbers = re.findall(r"\d{3,}", stem) or re.findall(r"\d+", stem)
            counter = [number for number in numbers if len(number) < 8][-1:]  # not a date
            for key in (stem, *map(_key, counter)):
                self._ids[key][photo_id] = None

    def find(self, text: str) -> list[int]:
        return list(self._ids.get(_key(text.strip())) or self._ids.get(_key(text.strip(_AROUND))) or ())


def _entries(text: str, namings: Sequence[_Names], depth: int = 0) -> Iterator[str]:
    if any(names.find(text) for names in namings):
        yield text.strip()
    elif depth < len(_SEPARATORS):
        text = re.sub(r"(?<=\d)\s*(?:[-\u2013]|\sto\s)\s*(?=\d)", "-", text) if depth else text
        for part in re.split(_SEPARATORS[depth], text):
            yield from _entries(part, namings, depth + 1)
    elif span := re.fullmatch(r"(\d{1,7})-(\d{1,7})", bare := text.strip(_AROUND)):
        numbers = range(int(span[1]), int(span[2]) + 1)
        yield from map(str, numbers) if 0 < len(numbers) <= LONGEST_RANGE else [bare]
    elif re.search(r"\d", bare) or formats.suffix(bare) in formats.PHOTO:  # the rest is the message around the list
        yield bare


def _namings(library: Library, photos: Sequence[Photo]) -> list[_Names]:
    """The newest export's first, and the photos' own last."""
    delivered = library.exports.names_of(photos)
    folders = sorted(delivered, key=lambda folder: -status_of(folder).modified)
    return [
        *(_Names(delivered[folder], folder) for folder in folders),
        _Names((photo.name, photo.id) for photo in photos),
    ]


def listed_photos(library: Library, photos: Sequence[Photo], text: str) -> Listed:
    """A list is read by the one set of names that fits most of it, since 12 means another photo in each."""
    namings = _namings(library, photos)
    lines = (re.sub(r"^\s*\d+[.)]\s+(?=\S)", "", line) for line in text.splitlines())  # a numbered list's own numbers
    entries = list(dict.fromkeys(entry for line in lines for entry in _entries(line, namings)))
    best = max(namings, key=lambda names: sum(bool(names.find(entry)) for entry in entries))
    found = {}
    for entry in entries:
        others = () if entry.strip(_AROUND).isdecimal() else reversed(namings)
        found[entry] = next(filter(None, (names.find(entry) for names in (best, *others))), [])
    ids = list(dict.fromkeys(photo_id for fitting in found.values() for photo_id in fitting))
    unknown, ambiguous = [one for one in found if not found[one]], [one for one in found if len(found[one]) > 1]
    differs = any(namings[-1].find(entry) not in ([], fitting) for entry, fitting in found.items())
    return Listed(ids, unknown, ambiguous, best.folder * differs)
