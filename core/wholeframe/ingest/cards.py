"""Finds the cards that are plugged in, and what is on one. Nothing here writes."""

import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wholeframe.photos import formats
from wholeframe.photos.companions import by_stem
from wholeframe.photos.finding import THUMBNAIL_FOLDERS

_CARD_SYSTEMS = {"vfat", "exfat", "msdos", "fat", "fat32", "fuseblk", "fuse.exfat"}
# What cameras keep for themselves, and make again on a fresh card.
_BOOKKEEPING = frozenset(
    ".bdm .bin .bnp .cpi .ctg .dat .db .dsc .ind .inf .ini .inp .int .log .mpl .mrk .tbl .xml".split()
)
WORTH_COPYING = 1_000_000  # bytes; so large a file of an unknown kind may be a new camera's


class CardFile(NamedTuple):
    """One file to copy."""

    path: str
    ending: str  # what follows its shot's stem
    size: int
    modified: int  # nanoseconds
    protected: bool

    @property
    def is_sidecar(self) -> bool:
        return formats.suffix(self.path) in formats.SIDECAR


@dataclass
class Take:
    """The files of one folder that share a stem, and go on sharing one. Photos come first."""

    stem: str
    files: list[CardFile]


@dataclass
class Card:
    """All that is on one source."""

    takes: list[Take] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)  # why, by path
    others: list[str] = field(default_factory=list)  # small files that are no part of any photo or video


def plugged_in() -> list[Path]:
    import psutil

    drives = psutil.disk_partitions()
    removable = (one for one in drives if one.fstype.lower() in _CARD_SYSTEMS or "removable" in one.opts)
    return [Path(drive.mountpoint) for drive in removable if os.path.isdir(os.path.join(drive.mountpoint, "DCIM"))]


def whole_card(source: Path) -> Path:
    """Of a folder on a card, the card; of any other, itself."""
    roots = (folder for folder in (source, *source.parents[:-1]) if os.path.ismount(folder))
    return root if (root := next(roots, None)) and (root / "DCIM").is_dir() else source


def _is_protected(status: os.stat_result) -> bool:
    return not status.st_mode & stat.S_IWUSR or bool(getattr(status, "st_flags", 0) & stat.UF_IMMUTABLE)


def _folders(source: Path, card: Card) -> Iterator[tuple[str, list[str]]]:
    def note(error: OSError) -> None:
        card.unreadable[error.filename] = f"The folder cannot be read: {error.strerror}."

    if source.is_file():
        yield (
            str(source.parent),
            next(names for names in by_stem(os.listdir(source.parent)).values() if source.name in names),
        )
        return
    seen = set()
    for folder, inner, names in os.walk(source, onerror=note, followlinks=True):
        is_new = (real := os.path.realpath(folder)) not in seen
        seen.add(real)
        inner[:] = sorted(name for name in inner if is_new and name[0] != "." and name.lower() not in THUMBNAIL_FOLDERS)
        yield folder, [name for name in names if is_new and name[0] != "."]


def _is_wanted(file: CardFile) -> bool:
    suffix = formats.suffix(file.path)
    if suffix in formats.PHOTO | formats.VIDEO | formats.CLIP:
        return True
    return suffix not in _BOOKKEEPING and (file.size >= WORTH_COPYING or f"{os.sep}DCIM{os.sep}" in file.path)


def read_card(source: Path) -> Card:
    card = Card()
    for folder, names in _folders(source, card):
        for stem, alike in by_stem(names).items():
            files = []
            for name in alike:
                try:
                    status = os.stat(path := os.path.join(folder, name))
                except OSError as error:
                    reason = "it is a link to nothing" if os.path.islink(path) else error.strerror
                    card.unreadable[path] = f"It cannot be read: {reason}."
                    continue
                if stat.S_ISREG(status.st_mode):
                    files.append(
                        CardFile(path, name[len(stem) :], status.st_size, status.st_mtime_ns, _is_protected(status))
                    )
            if any(map(_is_wanted, files)):
                card.takes.append(Take(stem, files))
            else:
                card.others += [file.path for file in files if formats.suffix(file.path) not in _BOOKKEEPING]
    photos = [take.files[0] for take in card.takes]
    if len(photos) > 1 and all(file.protected for file in photos):  # a locked card says nothing of any one photo
        for take in card.takes:
            take.files = [file._replace(protected=False) for file in take.files]
    return card
