"""What passes to and from the worker processes. Apart from their code, so that using it imports no decoder."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from wholeframe.geometry import WHOLE, Box
from wholeframe.signals import Detail, Face


class Inspection(NamedTuple):
    """What a worker sends back from one decode."""

    size: tuple[int, int]
    frame: np.ndarray  # for the default trunk
    working_copy: Image.Image | None  # for any other
    detail: Detail
    faces: list[Face] | None  # None without the face models
    warning: str | None


class PictureRequest(NamedTuple):
    long_side: int | None  # None for the sensor's own pixels
    box: Box = WHOLE
    clipping: bool = False
    peaking: bool = False


class Picture(NamedTuple):
    rgb: bytes
    size: tuple[int, int]
    histogram: np.ndarray | None = None
    decoded_size: tuple[int, int] = (0, 0)  # of the whole upright photo that this is part of
    true_scale: float = 1.0  # below 1 where only a smaller preview of a RAW could be had
