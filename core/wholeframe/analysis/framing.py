"""How a photo is presented to a trunk."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from wholeframe.photos.signals import Detail, Face

PATCH = 16
PATCH_BUDGET = 196
# Every network reads the photo from a copy this large, as AVA's photos are.
WORKING_SIDE = 640


class Inspection(NamedTuple):
    """What a worker sends back from one decode."""

    size: tuple[int, int]
    frame: np.ndarray  # for the default trunk
    working_copy: np.ndarray | None  # for any other
    detail: Detail
    faces: list[Face] | None  # None without the face models
    warning: str | None


def patch_grid(width: int, height: int) -> tuple[int, int]:
    """Columns and rows: about 196 patches in the photo's own shape."""
    columns, rows = (math.sqrt(PATCH_BUDGET * ratio) for ratio in (width / height, height / width))
    return min(PATCH_BUDGET, max(1, round(columns))), min(PATCH_BUDGET, max(1, round(rows)))


def whole_frame(image: Image.Image) -> np.ndarray:
    columns, rows = patch_grid(*image.size)
    return np.array(image.resize((columns * PATCH, rows * PATCH), Image.Resampling.BICUBIC))


def centre_cropped(image: Image.Image) -> Image.Image:
    return ImageOps.fit(image, (min(image.size),) * 2)


def squashed(image: Image.Image) -> Image.Image:
    return image.resize((min(image.size),) * 2, Image.Resampling.BICUBIC)


def padded(image: Image.Image) -> Image.Image:
    return ImageOps.pad(image, (max(image.size),) * 2, color="black")
