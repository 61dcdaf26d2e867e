"""Walks folders and groups the files that share a name."""

import os
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wholeframe.photos import formats
from wholeframe.photos.sisters import sister_of

GALLERY_FOLDER = "wholeframe-gallery"
THUMBNAIL_FOLDERS = {"@eadir", "@__thumb", "@recycle", "#recycle", "#snapshot", "$recycle.bin", "__macosx"}
THUMBNAIL_FOLDERS |= {"captureone", "system volume information", "thmbnl", "nksc_param", GALLERY_FOLDER}
PACKAGES = (".lrdata", ".cocatalog", ".photoslibrary", ".aplibrary")


@dataclass
class Family:
    """Files of one folder, or of two sisters, with one stem: at most a few photos, and their sidecars."""

    photos: list[str] = field(default_factory=list)
    sidecars: list[str] = field(default_factory=list)
    asked_for: list[str] = field(default_factory=list)


class Status(NamedTuple):
    """What the file system says of a file."""

    length: int = -1
    modified: int = -1
    inode: int = 0  # a rename keeps it and a copy does not, but cards number their files anew at each mount
    changed: int = 0  # when the file was made or last renamed; unlike `modified`, a copy does not inherit it


def status_of(path: str | Path) -> Status:
    try:
        found = os.stat(path)
    except OSError:
        return Status()
    return Status(found.st_size, found.st_mtime_ns, found.st_ino % 2**63, found.st_ctime_ns)


def stamp_of(statuses: Iterable[Status]) -> int:
    """Changes when any of the files' contents do, and outlasts a move."""
    return zlib.crc32(repr([status[:2] for status in statuses]).encode()) or 1


def stamp(paths: Iterable[str]) -> int:
    return stamp_of(map(status_of, paths))


def family_stamp(family: Family) -> int:
    """Changes too when files trade names, which frames of one burst can do with the same length and time."""
    found = 0
    for path in family.photos + family.sidecars:
        try:
            status = os.stat(path)
        except OSError:
            continue
        found = (31 * found + status.st_size + 3 * status.st_mtime_ns + 5 * status.st_ctime_ns + status.st_ino) % 2**61
    return found or 1


def canonical(file: Path) -> str:
    """One spelling however its folder was reached. A link to a photo keeps its own name and sidecars."""
    return os.path.join(os.path.realpath(file.parent), file.name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())


def _as_listed(path: str, listed: list[str]) -> str:
    """Windows and macOS open a file by its name in another case or Unicode form."""
    alike = (other for other in listed if _folded(other) == _folded(path) and os.path.samefile(other, path))
    return path if path in listed else next(alike, path)


def family_stem(name: str) -> str:
    stem, suffix = os.path.splitext(_folded(name))
    if suffix == ".xmp" and formats.suffix(stem) in formats.PHOTO:
        return os.path.splitext(stem)[0]
    return stem


def _kind_of_other(name: str) -> str:
    return "video" if formats.suffix(name) in formats.VIDEO else "other file"


class Finder:
    """Lists each folder once, and counts what it passes over."""

    def __init__(self) -> None:
        self.skipped: Counter[str] = Counter()
        self.problems: dict[str, str] = {}
        self._listings: dict[str, dict[str, Family]] = {}
        self._joined: set[str] = set()

    def _list(self, folder: str, skipped: Counter[str]) -> list[str]:
        """Note the folder's families, and return its subfolders."""
        families: dict[str, Family] = defaultdict(Family)
        folders = []
        with os.scandir(folder) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                name, suffix = entry.name.lower(), formats.suffix(entry.name)
                if name.startswith("."):
                    skipped["hidden file"] += 1
                elif os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                    if name in THUMBNAIL_FOLDERS or name.endswith(PACKAGES):
                        skipped["thumbnail folder"] += 1
                    else:
                        folders.append(entry.path)
                elif suffix == ".xmp":
                    families[family_stem(name)].sidecars.append(entry.path)
                elif suffix in formats.PHOTO and os.path.isfile(entry):
                    families[family_stem(name)].photos.append(entry.path)
                else:
                    skipped[_kind_of_other(name)] += 1
        self._listings.setdefault(folder, families)
        return folders

    def _families(self, folder: str) -> dict[str, Family]:
        """RAWs here and their JPEGs in a sister folder, or the other way round, are one family in both."""
        if folder not in self._listings:
            self._list(folder, Counter())
        own = self._listings[folder]
        if folder not in self._joined and own and (sister := sister_of(folder)):
            self._joined |= {folder, sister}
            with suppress(OSError):
                for stem, theirs in self._families(sister).items():
                    kinds = [{formats.is_raw(path) for path in one.photos} for one in (own.get(stem, Family()), theirs)]
                    if kinds in ([{True}, {False}], [{False}, {True}]):
                        theirs.photos = sorted(theirs.photos + own[stem].photos)
                        theirs.sidecars = sorted(theirs.sidecars + own[stem].sidecars)
                        own[stem] = theirs
        self._joined.add(folder)
        return own

    def family_of(self, path: str) -> Family:
        folder, name = os.path.split(path)
        return self._families(folder)[family_stem(name)]

    def find(self, sources: Iterable[Path]) -> Iterator[Family]:
        """Each family once, as soon as its folder has been read."""
        folders, singles = [], {}
        for source in sources:
            if source.is_dir():
                folders.append(os.path.realpath(source))
                continue
            path = canonical(source)
            try:
                os.stat(path)
                family = self.family_of(path)
                path = _as_listed(path, family.photos)
            except OSError as error:
                self.problems[path] = str(error.strerror)
                continue
            if path in family.photos:
                family.asked_for.append(path)
                singles[id(family)] = family
            elif formats.suffix(path) != ".xmp":
                self.skipped[_kind_of_other(path)] += 1
        for family in self._walk(folders[::-1]):
            singles.pop(id(family), None)
            yield family
        yield from singles.values()

    def _walk(self, waiting: list[str]) -> Iterator[Family]:
        visited, given, shared = set(), set(), []
        while waiting:
            folder = os.path.realpath(waiting.pop())
            if folder in visited:
                continue
            visited.add(folder)
            try:
                waiting += reversed(self._list(folder, self.skipped))
            except OSError as error:
                self.problems[folder] = str(error.strerror)
                continue
            for family in list(self._families(folder).values()):
                here = [path for path in family.photos if os.path.dirname(path) == folder]
                family.asked_for = list(dict.fromkeys(family.asked_for + here))
                if here and id(family) not in given:
                    given.add(id(family))
                    if len(here) == len(family.photos):
                        yield family
                    else:  # it is not yet known whether the sister folder is asked for too
                        shared.append(family)
        yield from shared
