"""What the user says of a photo's faces. A note goes by its place, so it outlasts any finding of the faces anew."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wholeframe.geometry import WHOLE, Box

SAME_FACE_FROM = 0.45  # overlap of two boxes, as a share of their union


class FaceNote(NamedTuple):
    """None leaves the matter to the program."""

    box: Box  # of the stored image, which a turn of the photo does not move; WHOLE for the frame itself
    person: int | None = None
    blinks: bool | None = None
    soft: bool | None = None


def _overlap(first: Box, second: Box) -> float:
    across = min(first.right, second.right) - max(first.left, second.left)
    down = min(first.bottom, second.bottom) - max(first.top, second.top)
    if across <= 0 or down <= 0 or (first == WHOLE) != (second == WHOLE):
        return 0
    return across * down / (first.width * first.height + second.width * second.height - across * down)


def note_at(notes: Sequence[FaceNote], box: Box) -> FaceNote:
    nearest = max(notes, key=lambda note: _overlap(note.box, box), default=None)
    return nearest if nearest and _overlap(nearest.box, box) >= SAME_FACE_FROM else FaceNote(box)


def amended(notes: tuple[FaceNote, ...], boxes: Sequence[Box], said: Mapping[str, Any]) -> tuple[FaceNote, ...]:
    for box in boxes:
        old = note_at(notes, box)
        new = old._replace(**said)
        kept = [new if note is old else note for note in notes] if old in notes else [*notes, new]
        notes = tuple(note for note in kept if note != FaceNote(note.box))
    return notes
