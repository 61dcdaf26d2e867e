"""What the catalog hands out."""

import json
import os
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from wholeframe.geometry import WHOLE, Box
from wholeframe.photos.editors import Placement
from wholeframe.photos.marks import BLANK, MARKS, Marks, Statement, parsed, same
from wholeframe.signals import EYES_CLOSED_FROM, SOFT_BELOW, Prediction, Signals

_mark_values = attrgetter(*MARKS)


def marks_to_json(marks: Statement) -> str | None:
    given = {name: value for name, value in marks.items() if value}
    return json.dumps(given) if given else None


def marks_from_json(text: str | None) -> Statement:
    return BLANK | parsed(json.loads(text)) if text else BLANK.copy()


class Album(NamedTuple):
    """Folders and files that were dropped together."""

    id: int
    name: str
    sources: list[str]
    clock_shifts: dict[str, float]


@dataclass
class Facts:
    """What the catalog knows of a photo besides its marks and signals. What is rarely needed stays unparsed."""

    id: int
    path: str
    companion: str | None = None  # the JPEG of a RAW+JPEG pair
    offline: bool = False  # then its paths may hold another photo by now
    stamp: int = 0
    fingerprint: str | None = None
    digest: str | None = None  # of every pixel, where another photo has the same fingerprint
    width: int | None = None
    height: int | None = None
    orientation: int = 1
    frame: Box | None = None
    taken: float | None = None
    camera: str = ""
    exif_json: str = "{}"
    error: str | None = None
    warning: str | None = None
    stack: int | None = None
    synced_json: str | None = None
    strays: tuple[str, ...] = ()
    analysed: bool = False  # by the trunk
    suggested_crop: Box | None = None
    subnets_json: str | None = None
    scenes_json: str | None = None


@dataclass(slots=True)
class Photo(Signals, Marks, Facts):
    """One shot, as it was when it was read from the catalog. Threads share it, so it is replaced, never changed."""

    @property
    def name(self) -> str:
        return self.path.rpartition(os.sep)[2]

    @property
    def files(self) -> list[str]:
        return [self.path, self.companion] if self.companion else [self.path]

    @property
    def readable(self) -> bool:
        return not self.offline and not self.error

    @property
    def problem(self) -> str | None:
        return self.error or ("Offline: the file is not where it was. Its marks are kept." if self.offline else None)

    @property
    def marks(self) -> Marks:
        return Marks(*_mark_values(self))

    @property
    def marked(self) -> bool:
        return any(_mark_values(self))

    @property
    def unsynced(self) -> bool:
        if not self.synced_json:
            return self.marked
        synced = json.loads(self.synced_json)
        return not all(map(same, _mark_values(self), map(synced.get, MARKS)))

    @property
    def placement(self) -> Placement:
        return Placement(self.orientation, self.frame or WHOLE)

    @property
    def exif(self) -> dict[str, Any]:
        return json.loads(self.exif_json)

    @property
    def prediction(self) -> Prediction:
        subnets, scenes = (json.loads(text or "[]") for text in (self.subnets_json, self.scenes_json))
        strictness = 1.0 if self.strictness is None else self.strictness
        aesthetic, quality = self.aesthetic or 0.0, self.quality or 0.0
        return Prediction(aesthetic, quality, subnets, scenes, strictness, self.composition, self.appeal)

    @property
    def soft(self) -> bool:
        return self.sharpness is not None and self.sharpness < SOFT_BELOW

    @property
    def blinking(self) -> bool:
        return self.eyes_closed is not None and self.eyes_closed >= EYES_CLOSED_FROM


def clock_time(seconds: float) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=round(seconds, 6))
