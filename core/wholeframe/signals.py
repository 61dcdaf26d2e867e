"""What is measured in a photo, in the form in which every layer passes it on."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wholeframe.geometry import Box

SCENES = ("human", "plant", "architecture", "landscape", "static", "animal", "night")
EMBEDDING_WIDTH = 768
SUMMARY_WIDTH = 5 * EMBEDDING_WIDTH  # the embedding, then the mean and deviation of two layers
POOL_SIZES = (12, 9, 6, 4, 2)
LOGIT_SPREAD = 1.3  # the deviation of the logit of P(high) over ordinary photos
EYES_CLOSED_FROM = 0.5
SOFT_BELOW = 0.36


class Face(NamedTuple):
    box: Box
    eyes: Sequence[float]  # x and y of each, as fractions of the photo
    subject: bool  # not a bystander
    closed: float | None


class Detail(NamedTuple):
    sharpness: float | None  # 0 to 1; None where the photo has no edges to judge by
    noise: float  # deviation of the grain, in 8-bit levels


class Prediction(NamedTuple):
    """What a model makes of a photo."""

    aesthetic: float
    quality: float
    subnets: Sequence[float]
    scenes: Sequence[float]
    strictness: float = 1.0  # how much technical faults count; only a personal taste lowers it


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))


def eyes_closed(faces: Sequence[Face] | None) -> float | None:
    return max((face.closed for face in faces or () if face.closed is not None), default=None)
