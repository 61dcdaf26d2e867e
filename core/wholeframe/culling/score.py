"""The one number that photos are ranked by."""

import math

from wholeframe.photos.signals import Detail, Verdict, logit

QUALITY_WEIGHT, GOOD_ENOUGH_QUALITY = 6.0, 0.6
SOFTNESS_WEIGHT, SHARP_ENOUGH = 1.0, 0.7
NOISE_WEIGHT = 0.25


def _shortfall(value: float, enough: float, knee: float) -> float:
    """`enough - value` below the knee, fading to nothing above it."""
    return knee * math.log1p(math.exp((enough - value) / knee))


def overall_score(verdict: Verdict, detail: Detail) -> float:
    """0 to 100: the odds of P(high), lowered by each technical fault. Among clean frames, aesthetics decides."""
    faults = QUALITY_WEIGHT * _shortfall(verdict.quality, GOOD_ENOUGH_QUALITY, 0.05)
    if detail.sharpness is not None:
        faults += SOFTNESS_WEIGHT * math.log((SHARP_ENOUGH + 0.1) / (detail.sharpness + 0.1))
    faults += NOISE_WEIGHT * math.log1p(detail.noise)
    return 100 / (1 + math.exp(verdict.strictness * faults - logit(verdict.aesthetic)))
