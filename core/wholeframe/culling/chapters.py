"""Splits a shoot where the photographer paused."""

import numpy as np

CHAPTER_PAUSE_S = 15 * 60


def find_chapters(time: np.ndarray) -> np.ndarray:
    """Numbered from 0, split at long pauses. Frames with no time make the last chapter."""
    order = np.argsort(time)
    chapters = np.zeros(len(time), int)
    pauses = np.diff(time[order]) >= CHAPTER_PAUSE_S
    chapters[order[1:]] = np.cumsum(pauses | np.diff(np.isnan(time[order])))
    return chapters
