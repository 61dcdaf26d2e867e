"""What the catalog hands out."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from wholeframe.catalog.face_notes import FaceNote, amended, note_at
from wholeframe.geometry import WHOLE, Box, to_stored
from wholeframe.photos.editors import Placement
from wholeframe.photos.facts import Source, Turns
from wholeframe.photos.marks import BLANK, MARKS, Marks, Statement, parsed, same
from wholeframe.signals import Face, Prediction, Signals

FACE_BLURS_BELOW, FACE_BLUR_RANGE = 0.42, 0.27  # of a face's sharpness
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


class Review(NamedTuple):
    """Where the review of an album stands."""

    target: int | None = None  # how many photos to keep; None until the user says
    photo_id: int | None = None  # on show when it was left


class Person(NamedTuple):
    """What the user has said of a group of faces."""

    id: int
    name: str | None = None
    hidden: bool = False
    key: bool | None = None  # None leaves it to how often they appear

    @property
    def title(self) -> str:
        return self.name or f"Person {self.id}"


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
    turn: int = 1  # the part of that which only a sidecar has
    companion_turn: int = 1
    frame: Box | None = None
    taken: float | None = None
    camera: str = ""
    exif_json: str = "{}"
    error: str | None = None
    warning: str | None = None
    stack: int | None = None
    face_notes: tuple[FaceNote, ...] = ()
    reviewed: bool = False
    marked_json: str | None = None
    synced_json: str | None = None
    strays: tuple[str, ...] = ()
    analysed: bool = False  # by the trunk
    suggested_crop: Box | None = None
    subnets_json: str | None = None
    scenes_json: str | None = None
    faces: tuple[Face, ...] = ()  # as measured, the largest first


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
    def source(self) -> Source:
        return Source(self.files, Turns(self.turn, self.companion_turn))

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
    def given_here(self) -> set[str]:
        """The names of the marks that the user has set or cleared in Wholeframe."""
        return set(json.loads(self.marked_json or "{}"))

    @property
    def marked(self) -> bool:
        """Words that came with its file, as a camera's copyright does, are no reason to write a sidecar."""
        return any(getattr(self, name) and (not field.xmp or name in self.given_here) for name, field in MARKS.items())

    @property
    def unsynced(self) -> bool:
        if not self.synced_json:
            return any(_mark_values(self))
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

    def note_on(self, box: Box) -> FaceNote:
        """What the user said of the face there, or with WHOLE of the frame. It is blank if they said nothing."""
        return note_at(self.face_notes, to_stored(box, self.orientation))

    def notes_with(self, boxes: Iterable[Box], **said: Any) -> tuple[FaceNote, ...]:
        return amended(self.face_notes, [to_stored(box, self.orientation) for box in boxes], said)

    @property
    def persons(self) -> list[int | None]:
        """Whose each face is. The user's word goes before likeness."""
        return [(self.face_notes and self.note_on(face.box).person) or face.person for face in self.faces]

    @property
    def said_sharp(self) -> bool:
        return any(note.soft is False for note in self.face_notes)

    @property
    def face_blur(self) -> float:
        """From 0 to 1: how much of the subjects' faces is out of focus, and by how far."""
        blurred = whole = 0.0
        for face in self.faces:
            if face.subject and face.sharpness is not None:
                whole += (area := face.box.width * face.box.height)
                if face.sharpness < FACE_BLURS_BELOW and self.note_on(face.box).soft is not False:
                    blurred += area * min(1, (FACE_BLURS_BELOW - face.sharpness) / FACE_BLUR_RANGE)
        return blurred and blurred / whole


def clock_time(seconds: float) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=round(seconds, 6))
