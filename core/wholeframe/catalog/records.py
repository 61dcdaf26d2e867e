"""What the catalog hands out."""

import json
import os
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

from wholeframe.geometry import WHOLE, Box
from wholeframe.photos.editors import Placement
from wholeframe.photos.marks import Marks, same
from wholeframe.signals import EYES_CLOSED_FROM, SOFT_BELOW, Detail, Face, Prediction


class State(IntEnum):
    PRESENT = 0
    OFFLINE = 1
    DISPLACED = 2  # another photo has its path; kept so that its marks can follow it if it turns up


def marks_from_json(text: str | None) -> Marks:
    return Marks(*json.loads(text or "[]"))


class Album(NamedTuple):
    id: int
    name: str
    sources: list[str]
    clock_shifts: dict[str, float]


class Photo(NamedTuple):
    """One row for a whole album's worth of them, so what is rarely needed stays unparsed."""

    id: int
    path: str
    companion: str | None = None
    state: int = 0
    stamp: int = 0
    fingerprint: str | None = None
    width: int | None = None
    height: int | None = None
    orientation: int = 1
    frame: Box | None = None
    taken: float | None = None
    camera: str = ""
    exif_json: str = "{}"
    error: str | None = None
    warning: str | None = None
    stars: int = 0
    flag: str | None = None
    label: str | None = None
    crop: Box | None = None
    stack: int | None = None
    synced_json: str | None = None
    sharpness: float | None = None
    noise: float | None = None
    face_count: int | None = None
    eyes_closed: float | None = None
    faces_json: str | None = None
    suggested_crop: Box | None = None
    score: float | None = None
    aesthetic: float | None = None
    quality: float | None = None
    scene: str | None = None
    subnets_json: str = "[]"
    scenes_json: str = "[]"

    @property
    def name(self) -> str:
        return self.path.rpartition(os.sep)[2]

    @property
    def files(self) -> list[str]:
        return [self.path, self.companion] if self.companion else [self.path]

    @property
    def offline(self) -> bool:
        return self.state != State.PRESENT

    @property
    def readable(self) -> bool:
        return not self.offline and not self.error

    @property
    def problem(self) -> str | None:
        return self.error or ("Offline: the file is not where it was. Its marks are kept." if self.offline else None)

    @property
    def analysed(self) -> bool:
        return self.noise is not None

    @property
    def marks(self) -> Marks:
        return Marks(self.stars, self.flag, self.label, self.crop)

    @property
    def synced(self) -> Marks:
        return marks_from_json(self.synced_json)

    @property
    def unsynced(self) -> bool:
        if not self.synced_json:
            return bool(self.stars or self.flag or self.label or self.crop)
        return not all(map(same, self.marks, self.synced))

    @property
    def placement(self) -> Placement:
        return Placement(self.orientation, self.frame or WHOLE)

    @property
    def exif(self) -> dict[str, Any]:
        return json.loads(self.exif_json)

    @property
    def faces(self) -> list[Face]:
        return [Face(Box(*box), *rest) for box, *rest in json.loads(self.faces_json or "[]")]

    @property
    def detail(self) -> Detail:
        return Detail(self.sharpness, self.noise or 0.0)

    @property
    def prediction(self) -> Prediction:
        subnets, scenes = (json.loads(text or "[]") for text in (self.subnets_json, self.scenes_json))
        return Prediction(self.aesthetic or 0.0, self.quality or 0.0, subnets, scenes)

    @property
    def soft(self) -> bool:
        return self.sharpness is not None and self.sharpness < SOFT_BELOW

    @property
    def blinking(self) -> bool:
        return self.eyes_closed is not None and self.eyes_closed >= EYES_CLOSED_FROM


def clock_time(seconds: float) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=round(seconds, 6))
