"""The clock shifts of photos that were named by path rather than opened as an album."""

import os
from collections.abc import Sequence

from wholeframe.catalog.records import Album, Photo


def shifts_by_album(photos: Sequence[Photo], albums: Sequence[Album]) -> list[float]:
    """Seconds for each photo, from the newest album that holds it and shifts its camera."""
    shifts = [0.0] * len(photos)
    for album in albums:
        if any(album.clock_shifts.values()):
            sources = {os.path.realpath(source) for source in album.sources}
            folders = tuple(os.path.join(source, "") for source in sources if os.path.isdir(source))
            for row, photo in enumerate(photos):
                if photo.path.startswith(folders) or not sources.isdisjoint(photo.files):
                    shifts[row] = album.clock_shifts.get(photo.camera) or shifts[row]
    return shifts
