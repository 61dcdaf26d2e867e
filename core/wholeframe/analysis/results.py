"""What a worker sends back. Apart from its code, so that receiving it imports no decoder."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from wholeframe.signals import Detail, Face


class Inspection(NamedTuple):
    """What a worker sends back from one decode."""

    size: tuple[int, int]
    frame: np.ndarray  # for the default trunk
    working_copy: Image.Image | None  # for any other
    detail: Detail
    faces: list[Face] | None  # None without the face models
    warning: str | None
