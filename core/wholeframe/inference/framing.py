"""How a photo is presented to a trunk."""

import math

import numpy as np
from PIL import Image, ImageOps

from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.presets import Framing
from wholeframe.nets.trunk_config import VitConfig

# Every network reads the photo from a copy this large, as AVA's photos are.
WORKING_SIDE = 640
FIXED_SIDE = 224  # the fixed-input baselines
TRAINING_CROPS, TEST_CROPS = 5, 50


def patch_grid(width: int, height: int, budget: int) -> tuple[int, int]:
    """Columns and rows: about `budget` patches in the photo's own shape."""
    columns, rows = (round(math.sqrt(budget * ratio)) for ratio in (width / height, height / width))
    return min(budget, max(1, columns)), min(budget, max(1, rows))


def whole_frame(image: Image.Image, trunk: VitConfig = DEFAULT_TRUNK) -> np.ndarray:
    columns, rows = patch_grid(*image.size, trunk.patch_budget)
    return np.array(image.resize((columns * trunk.patch_size, rows * trunk.patch_size), Image.Resampling.BICUBIC))


def centre_cropped(image: Image.Image) -> Image.Image:
    return ImageOps.fit(image, (min(image.size),) * 2)


def squashed(image: Image.Image) -> Image.Image:
    return image.resize((min(image.size),) * 2, Image.Resampling.BICUBIC)


def padded(image: Image.Image) -> Image.Image:
    return ImageOps.pad(image, (max(image.size),) * 2, color="black")


def framed(image: Image.Image, framing: Framing, crops: int, seed: int, cropped_from: int = 0) -> list[Image.Image]:
    """The views that a preset takes of a photo."""
    if framing == Framing.WHOLE:
        return [image]
    if framing == Framing.PAD:
        image = padded(image)
    if framing != Framing.CROP:
        return [image.resize((FIXED_SIDE,) * 2, Image.Resampling.BICUBIC)]
    image = ImageOps.cover(image, (cropped_from or max(FIXED_SIDE, min(image.size)),) * 2)
    corners = np.random.default_rng(seed).integers(np.array(image.size) - FIXED_SIDE + 1, size=(crops, 2))
    return [image.crop((left, top, left + FIXED_SIDE, top + FIXED_SIDE)) for left, top in corners.tolist()]
