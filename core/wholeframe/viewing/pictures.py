"""What a view asks a worker for, and gets. Apart from the rendering, so that using it imports no decoder."""

from typing import NamedTuple

import numpy as np

from wholeframe.geometry import WHOLE, Box


class PictureRequest(NamedTuple):
    """Which part of a photo to render, how large, and with which overlays."""

    long_side: int | None  # None for the sensor's own pixels
    box: Box = WHOLE
    clipping: bool = False
    peaking: bool = False


class Picture(NamedTuple):
    """Rendered pixels, upright and in sRGB."""

    rgb: bytes
    size: tuple[int, int]
    histogram: np.ndarray | None = None
    decoded_size: tuple[int, int] = (0, 0)  # of the whole upright photo that this is part of
    true_scale: float = 1.0  # below 1 where only a smaller preview of a RAW could be had
