"""What a scan finds in a photo's files. Apart from the readers, so that using it imports none of them."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from wholeframe.geometry import WHOLE, Box
from wholeframe.photos import formats
from wholeframe.photos.finding import Status
from wholeframe.photos.marks import Marks, Statement


class Role(IntEnum):
    """What a file is to its photo, which has at most one of each."""

    RAW = 0
    RENDERED = 1  # a JPEG, or any other finished picture


def role_of(path: str) -> Role:
    return Role.RAW if formats.is_raw(path) else Role.RENDERED


@dataclass
class Metadata:
    """What the camera recorded."""

    orientation: int = 1
    taken: float | None = None  # seconds from 1970 on the camera's own clock, whatever its time zone
    camera: str = ""
    exif: dict[str, Any] = field(default_factory=dict)


@dataclass
class ScannedFile:
    """One file with a picture in it, as far as can be told without decoding."""

    path: str
    status: Status
    fingerprint: str | None = None  # None where it could not be read
    digest: str | None = None  # only where the fingerprint's samples are not enough
    whole: bool = False
    size: tuple[int, int] = (0, 0)  # upright, by its own orientation
    frame: Box = WHOLE
    metadata: Metadata = field(default_factory=Metadata)
    said: Statement | None = None  # by its own EXIF and XMP
    former_fingerprint: str | None = None


class Owner(NamedTuple):
    """The photo that a sidecar was written for."""

    extension: str  # of its first file, without the dot
    fingerprints: tuple[str, ...]
    taken: float | None
    aspect: float | None = None


class ScannedSidecar(NamedTuple):
    """A sidecar under a name that is a photo's, though it may have been written for another."""

    path: str
    status: Status
    said: Statement
    owner: Owner | None
    taken: float | None = None
    orientation: int | None = None


@dataclass
class Shot:
    """The files of one photo."""

    files: list[ScannedFile]  # the RAW first
    sidecars: list[ScannedSidecar] = field(default_factory=list)  # the newest last
    notes: list[str] = field(default_factory=list)

    @property
    def paths(self) -> list[str]:
        return [file.path for file in self.files]


def is_precise(taken: float | None) -> bool:
    """Whether a capture time tells the frames of a burst apart."""
    return taken is not None and taken % 1 > 0


def same_moment(first: float | None, second: float | None) -> bool:
    """Editors, and some cameras in one file of a pair, leave out the fraction of the second."""
    if first is None or second is None:
        return False
    return abs(first - second) < 0.005 if is_precise(first) and is_precise(second) else first // 1 == second // 1


def corrected_time(own: float | None, sidecars: float | None) -> float | None:
    """An editor drops or rounds the fraction of the second, which the order of a burst needs."""
    if own is None or sidecars is None:
        return own if sidecars is None else sidecars
    if sidecars % 1:
        return own if abs(sidecars - own) < 1 else sidecars
    return sidecars + own % 1


class Resolved(NamedTuple):
    """What is true of a photo, whatever each of its files says."""

    marks: Marks
    taken: float | None


class Turns(NamedTuple):
    """The orientations that a sidecar adds to those of a photo's files."""

    first: int = 1
    companion: int = 1

    def folded_into(self, stamp: int) -> int:
        """A turn outdates a photo's thumbnail and signals, as a change to its files does."""
        return stamp ^ (self.first - 1) ^ (self.companion - 1) << 3


class Source(NamedTuple):
    """All that it takes to decode a photo."""

    files: list[str]  # the RAW first
    turns: Turns = Turns()


class Rendition(NamedTuple):
    """How a resized copy is made."""

    long_side: int
    quality: int
    watermark: str = ""
    keep_location: bool = False
