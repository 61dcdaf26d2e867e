"""A view is a training photo cut, reshaped or damaged in a reproducible way."""

import io
import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageFilter, ImageOps

from wholeframe.geometry import WHOLE, Box
from wholeframe.inference.framing import padded
from wholeframe.photos.pixels import cut


class View(NamedTuple):
    """A file, and all that is done to it before the trunk sees it."""

    file: str  # relative to the photos folder
    box: Box = WHOLE
    mirror: bool = False
    stretch: float = 1.0  # multiplies the frame's aspect ratio
    edit: str = ""
    seed: int = 0  # 0 leaves the file's own resampling and compression alone


def _tilt(image: Image.Image, random: np.random.Generator) -> Image.Image:
    angle = random.uniform(6, 18) * random.choice([-1, 1])
    turn = math.radians(abs(angle))
    keep = 1 / (math.cos(turn) + math.sin(turn) * max(image.size) / min(image.size))
    edge = (1 - keep) / 2
    turned = image.rotate(angle, Image.Resampling.BICUBIC)
    return cut(turned, Box(edge, edge, 1 - edge, 1 - edge))


def _blur(image: Image.Image, random: np.random.Generator) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(random.uniform(1.0, 4.0)))


def shaken(image: Image.Image, length: int, angle: float) -> Image.Image:
    kernel = np.zeros((length, length), np.float32)
    kernel[length // 2] = 1
    kernel = cv2.warpAffine(kernel, cv2.getRotationMatrix2D(((length - 1) / 2,) * 2, angle, 1), kernel.shape)
    return Image.fromarray(cv2.filter2D(np.asarray(image), -1, kernel / kernel.sum()))


def _shake(image: Image.Image, random: np.random.Generator) -> Image.Image:
    return shaken(image, int(random.choice([5, 7, 9, 13, 17])), random.uniform(0, 180))


def noisy(image: Image.Image, deviation: float, random: np.random.Generator, channels: int = 3) -> Image.Image:
    grain = random.normal(0, deviation, (image.height, image.width, channels))
    return Image.fromarray(np.clip(np.asarray(image) + grain, 0, 255).round().astype(np.uint8))


def _noise(image: Image.Image, random: np.random.Generator) -> Image.Image:
    return noisy(image, random.uniform(7, 28), random, int(random.choice([1, 3])))


def _exposed(image: Image.Image, stops: float) -> Image.Image:
    gain = 2 ** (stops / 2.2)
    return image.point(lambda level: min(255, round(level * gain)))


def background_blurred(image: Image.Image, radius: float) -> Image.Image:
    """The middle stays sharp, as under a wide aperture."""
    outside = Image.radial_gradient("L").resize(image.size).point(lambda v: min(255, max(0, (v - 110) * 8)))
    return Image.composite(image.filter(ImageFilter.GaussianBlur(radius)), image, outside)


FAULTS = {
    "blur": _blur,
    "shake": _shake,
    "noise": _noise,
    "dark": lambda image, random: _exposed(image, -random.uniform(2.2, 4.5)),
    "bright": lambda image, random: _exposed(image, random.uniform(1.6, 3.2)),
}
MISFRAMINGS = {"tilt": _tilt, "pad": lambda image, random: padded(image)}
STYLES = {
    "mono": lambda image, random: ImageOps.grayscale(image).convert("RGB"),
    "bokeh": lambda image, random: background_blurred(image, random.uniform(2, 6)),
}
EDITS = FAULTS | MISFRAMINGS | STYLES


def resaved(image: Image.Image, quality: int) -> Image.Image:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=quality)
    return Image.open(buffer).convert("RGB")


@lru_cache(64)
def _opened(path: Path) -> Image.Image:
    return Image.open(path).convert("RGB")


def render(view: View, photos: Path) -> Image.Image:
    image = cut(_opened(photos / view.file), view.box)
    if view.mirror:
        image = ImageOps.mirror(image)
    if not view.seed:
        return image
    random = np.random.default_rng(view.seed)
    if view.edit:
        image = EDITS[view.edit](image, random)
    # Clean and damaged views alike are resampled and compressed at random, so that neither is a clue.
    scale = random.uniform(0.85, 1.4)
    size = round(image.width * scale * view.stretch**0.5), round(image.height * scale / view.stretch**0.5)
    image = image.resize(size, Image.Resampling(int(random.choice([1, 3]))))
    return resaved(image, int(random.integers(80, 99))) if random.random() < 0.7 else image
