"""The files that the catalog has seen, arranged so that a scanned file finds its own in constant time."""

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from wholeframe.photos.facts import ScannedFile


class KnownFile(NamedTuple):
    """One picture that was seen at one path."""

    id: int
    photo_id: int
    path: str
    fingerprint: str | None
    digest: str | None = None
    whole: bool = True
    taken: float | None = None
    inode: int | None = None
    changed: int | None = None
    origin: int | None = None  # the file that it may have been moved from
    in_place: bool = True  # at the last look
    has_heirs: bool = False  # it is another's origin
    marked: float = 0  # when its photo was last given a mark
    has_left: bool = False  # by a look during this scan, which only twins get

    def holds(self, file: ScannedFile) -> bool:
        """Whether the file has this one's picture."""
        if file.fingerprint is None or file.fingerprint != self.fingerprint:
            return False
        return None in (file.digest, self.digest) or file.digest == self.digest


def _tails(path: str) -> list[str]:
    """From the whole path, through its name, to nothing."""
    return [path, *(path[at + 1 :] for at, letter in enumerate(path) if letter == os.sep), ""]


def _common_tail(first: str, second: str) -> int:
    return len(set(_tails(first)) & set(_tails(second)))


_ANY = object()


class Twins:
    """All known files with one fingerprint."""

    def __init__(self, files: Iterable[KnownFile]) -> None:
        # Where nothing else tells them apart: one that has left its path, then the one that was marked last.
        self.files = sorted(files, key=lambda twin: (twin.has_left, twin.marked, twin.id))
        self._heirs: dict[int | None, list[KnownFile]] = defaultdict(list)
        self._likeliest_heirs: dict[int, KnownFile | None] = {}
        self._by_clue: dict[tuple[Any, str, Any], KnownFile] = {}
        for twin in self.files:
            self._heirs[twin.origin].append(twin)
            for tail in _tails(twin.path) if len(self.files) > 1 else [""]:
                for digest in (_ANY, twin.digest):
                    self._by_clue[digest, tail, _ANY] = self._by_clue[digest, tail, twin.inode] = twin

    def closest(self, file: ScannedFile) -> KnownFile | None:
        """The twin whose path ends most like the file's; of several, the one that is the same file renamed."""
        digests = [file.digest, None] if file.digest else [_ANY]
        for tail in _tails(file.path):
            for inode in (file.status.inode or _ANY, _ANY):
                for digest in digests:
                    if twin := self._by_clue.get((digest, tail, inode)):
                        return twin
        return None

    def _likeliest_heir(self, origin: KnownFile) -> KnownFile | None:
        def likelihood(heir: KnownFile) -> tuple[Any, ...]:
            return _was_renamed(origin, heir), heir.has_left, _common_tail(origin.path, heir.path), heir.marked

        if origin.id not in self._likeliest_heirs:
            self._likeliest_heirs[origin.id] = max(self._heirs[origin.id], key=likelihood, default=None)
        return self._likeliest_heirs[origin.id]

    def lineage(self, start: KnownFile, file: ScannedFile) -> list[KnownFile]:
        """From `start` to where the file has been since, so that marks given there come back with it."""
        line = [start]
        while (heir := self._likeliest_heir(line[-1])) and _came_by_way_of(file, line[-1], heir):
            line.append(heir)
        return line


def _was_renamed(origin: KnownFile, heir: KnownFile) -> bool:
    return bool(origin.inode) and heir.inode == origin.inode


def _came_by_way_of(file: ScannedFile, origin: KnownFile, heir: KnownFile) -> bool:
    """Tells a file that was moved away and back from one whose drive was only unplugged while a backup was opened."""
    if _was_renamed(origin, heir):
        return True
    untouched = file.status.changed == origin.changed
    return heir.has_left and not untouched
