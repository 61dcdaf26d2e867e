"""Photos' signals and marks as columns of numbers."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from wholeframe.catalog.records import Photo
from wholeframe.photos.marks import MARKS
from wholeframe.signals import SIGNALS

FIELDS = SIGNALS | MARKS
COLUMNS = (*FIELDS, "taken", "stack", "unsynced", "readable")


class PhotoColumns:
    """Reads a column from the photos when it is asked for."""

    def __init__(self, photos: Sequence[Photo]) -> None:
        self._photos = photos

    def __getitem__(self, name: str) -> np.ndarray:
        values = list(map(attrgetter(name), self._photos))
        return np.array(FIELDS[name].numbers(values) if name in FIELDS else values, float)
