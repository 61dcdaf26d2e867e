"""Photos' signals and marks as columns of numbers."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from wholeframe.catalog.records import Photo
from wholeframe.culling.score import overall_score
from wholeframe.photos.marks import MARKS
from wholeframe.signals import SIGNALS

FIELDS = SIGNALS | MARKS
COLUMNS = (*FIELDS, "taken", "stack", "unsynced", "readable", "face_blur", "said_sharp", "reviewed")


class PhotoColumns:
    """Reads a column from the photos when it is asked for."""

    def __init__(self, photos: Sequence[Photo]) -> None:
        self._photos = photos

    def __getitem__(self, name: str) -> np.ndarray:
        values = list(map(attrgetter(name), self._photos))
        return np.array(FIELDS[name].numbers(values) if name in FIELDS else values, float)


def with_scores(photos: list[Photo]) -> list[Photo]:
    """Fills in each one's score. Only for records that nothing else holds yet."""
    predicted = [photo for photo in photos if photo.aesthetic is not None]
    for photo, score in zip(predicted, overall_score(PhotoColumns(predicted)).tolist(), strict=True):
        photo.score = score
    return photos
