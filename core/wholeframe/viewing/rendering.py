"""Pixels for the screen. Runs in worker processes."""

import math
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from wholeframe.analysis.inspection import save_thumbnail
from wholeframe.geometry import Box, upright_size
from wholeframe.photos.decoding import decode
from wholeframe.photos.facts import Source
from wholeframe.photos.pixels import THUMBNAIL_SIDE, Decoded
from wholeframe.viewing.pictures import Picture, PictureRequest

KEPT_BYTES = 420_000_000  # of full-size decodes, so that panning four 24 MP frames in step decodes none twice
CLOSE_UP_SIDE = 256
_kept: OrderedDict[tuple, Decoded] = OrderedDict()


def warm_up() -> None:
    """Importing this module is the work, done before the first photo is asked for."""


def thumbnail(source: Source, target: Path | None) -> bytes:
    return save_thumbnail(decode(source, THUMBNAIL_SIDE).render(THUMBNAIL_SIDE, quickly=True), target)


def _full_size(source: Source, stamp: int) -> Decoded:
    key = (*source.files, stamp)
    _kept[key] = _kept.pop(key) if key in _kept else decode(source)
    while len(_kept) > 1 and sum(4 * math.prod(kept.image.size) for kept in _kept.values()) > KEPT_BYTES:
        _kept.popitem(last=False)
    return _kept[key]


def _in_focus(pixels: np.ndarray) -> np.ndarray:
    """Where an edge is both strong and narrow."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
    fine, coarse = (cv2.GaussianBlur(grey, (0, 0), deviation) for deviation in (0.7, 1.6))
    strong, broad = (cv2.magnitude(cv2.Sobel(plane, -1, 1, 0), cv2.Sobel(plane, -1, 0, 1)) for plane in (fine, coarse))
    return (strong > 60) & (strong > 1.65 * broad)


def picture(source: Source, stamp: int, request: PictureRequest) -> Picture:
    decoded = decode(source, request.long_side) if request.long_side else _full_size(source, stamp)
    image = decoded.render(request.long_side, request.box)
    histogram = np.array(image.histogram()).reshape(3, 256)
    if request.peaking or request.clipping:
        clean, pixels = np.asarray(image), np.array(image)
        if request.peaking:
            pixels[_in_focus(clean)] = 60, 255, 60
        if request.clipping:
            pixels[clean.max(2) >= 254] = 255, 30, 30
            pixels[clean.max(2) <= 1] = 40, 90, 255
        image = Image.fromarray(pixels)
    decoded_size = upright_size(decoded.image.size, decoded.orientation)
    return Picture(image.tobytes(), image.size, histogram, decoded_size, decoded.scale)


def close_ups(source: Source, boxes: Sequence[Box]) -> Picture:
    """A square around each face, one below another."""
    smallest = min(max(box.width, box.height) for box in boxes)
    decoded = decode(source, round(CLOSE_UP_SIDE / smallest))
    strip, size = Image.new("RGB", (CLOSE_UP_SIDE, CLOSE_UP_SIDE * len(boxes))), np.array(decoded.size)
    for place, box in enumerate(boxes):
        reach = min(0.65 * max(size * (box.width, box.height)), size.min() / 2) / size
        centre = np.clip(box.centre, reach, 1 - reach)
        image = decoded.render(CLOSE_UP_SIDE, Box(*(centre - reach), *(centre + reach)))
        strip.paste(image.resize((CLOSE_UP_SIDE,) * 2, Image.Resampling.BICUBIC), (0, CLOSE_UP_SIDE * place))
    return Picture(strip.tobytes(), strip.size)
