"""Photos' faces as columns of numbers."""

from collections.abc import Sequence

import numpy as np

from wholeframe.catalog.face_notes import FaceNote
from wholeframe.catalog.records import Photo
from wholeframe.culling.portraits import Faces
from wholeframe.geometry import WHOLE

_NO_NOTE = FaceNote(WHOLE)


def face_columns(photos: Sequence[Photo]) -> Faces:
    rows = []
    for frame, photo in enumerate(photos):
        for face in photo.faces:
            note = photo.note_on(face.box) if photo.face_notes else _NO_NOTE
            measured = face.closed, face.sharpness, face.smile
            rows.append((frame, *face.box, face.subject, note.person or face.person, *measured, note.blinks, note.soft))
    frames, left, top, right, bottom, *rest = np.array(rows, float).reshape(-1, len(Faces._fields)).T
    width, height = (right - left).clip(1e-5), (bottom - top).clip(1e-5)
    return Faces(frames.astype(int), left + width / 2, top + height / 2, width, height, *rest)
