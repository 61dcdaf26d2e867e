"""The one number that photos are ranked by. It is computed from stored signals whenever they are read."""

from enum import Enum, auto
from typing import Protocol

import numpy as np

PLAIN_WORTH = 0.3  # of a faultless photo with no appeal, so that faults still order dull frames
QUALITY_WEIGHT, GOOD_ENOUGH_QUALITY, KNEE = 8.0, 0.65, 0.07
SOFTNESS_WEIGHT = 0.45
NOISE_WEIGHT = 0.05
FACE_BLUR_WEIGHT = 0.7


class Columns(Protocol):
    """Numbers by the name of a signal, one for each photo. NaN is unknown."""

    def __getitem__(self, name: str, /) -> np.ndarray: ...


class Cost(Enum):
    """What keeps a photo from a score of 100."""

    PLAINNESS = auto()
    POOR_QUALITY = auto()
    SOFTNESS = auto()
    NOISE = auto()
    FACE_BLUR = auto()


def costs(signals: Columns) -> dict[Cost, np.ndarray]:
    """Each is the logarithm of what the score is divided by. What the pixels did not show costs nothing."""
    strictness = np.nan_to_num(signals["strictness"], nan=1.0)
    # A personal taste can take over from `quality`, which it sees, but not wholly from what only the pixels show.
    of_pixels = (1 + strictness) / 2
    shortfall = KNEE * np.log1p(np.exp((GOOD_ENOUGH_QUALITY - signals["quality"]) / KNEE))
    return {
        Cost.PLAINNESS: -np.log(PLAIN_WORTH + (1 - PLAIN_WORTH) * signals["aesthetic"]),
        Cost.POOR_QUALITY: strictness * QUALITY_WEIGHT * shortfall,
        Cost.SOFTNESS: -of_pixels * SOFTNESS_WEIGHT * np.nan_to_num(np.log(0.1 + 0.9 * signals["sharpness"])),
        Cost.NOISE: of_pixels * NOISE_WEIGHT * np.nan_to_num(np.log1p(signals["noise"])),
        Cost.FACE_BLUR: of_pixels * FACE_BLUR_WEIGHT * signals["face_blur"],
    }


def overall_score(signals: Columns) -> np.ndarray:
    """0 to 100: aesthetics, scaled down by each technical fault. Among clean frames, aesthetics decides."""
    return 100 * np.exp(-sum(costs(signals).values()))
