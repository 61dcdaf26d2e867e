"""What a survey of a photo's files finds. Apart from the readers, so that using it imports none of them."""

from dataclasses import dataclass, field
from typing import Any

from wholeframe.geometry import WHOLE, Box
from wholeframe.photos.marks import Statement


@dataclass
class Metadata:
    orientation: int = 1
    taken: float | None = None  # seconds from 1970 on the camera's own clock, whatever its time zone
    camera: str = ""
    exif: dict[str, Any] = field(default_factory=dict)


@dataclass
class Survey:
    files: list[str]  # the RAW first
    stamp: int = 0
    fingerprint: str | None = None
    size: tuple[int, int] = (0, 0)
    frame: Box = WHOLE
    metadata: Metadata = field(default_factory=Metadata)
    statements: dict[str, Statement] = field(default_factory=dict)  # by source, the one to believe last
    notes: list[str] = field(default_factory=list)
