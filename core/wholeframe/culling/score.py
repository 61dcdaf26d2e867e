"""The one number that photos are ranked by."""

import math

from wholeframe.signals import Detail, Prediction

PLAIN_WORTH = 0.3  # of a faultless photo with no appeal, so that faults still order dull frames
QUALITY_WEIGHT, GOOD_ENOUGH_QUALITY, KNEE = 8.0, 0.65, 0.07
SOFTNESS_WEIGHT = 0.3
NOISE_WEIGHT = 0.05


def overall_score(prediction: Prediction, detail: Detail) -> float:
    """0 to 100: aesthetics, scaled down by each technical fault. Among clean frames, aesthetics decides."""
    shortfall = KNEE * math.log1p(math.exp((GOOD_ENOUGH_QUALITY - prediction.quality) / KNEE))
    measured = NOISE_WEIGHT * math.log1p(detail.noise)
    if detail.sharpness is not None:
        measured -= SOFTNESS_WEIGHT * math.log(0.1 + 0.9 * detail.sharpness)
    # A personal taste can take over from `quality`, which it sees, but not wholly from what only the pixels show.
    faults = prediction.strictness * QUALITY_WEIGHT * shortfall + (1 + prediction.strictness) / 2 * measured
    return 100 * (PLAIN_WORTH + (1 - PLAIN_WORTH) * prediction.aesthetic) * math.exp(-faults)
