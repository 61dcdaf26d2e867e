"""Tells a retouch of a picture from another picture, where no capture time does."""

from pathlib import Path

import numpy as np
from PIL import Image

from wholeframe.errors import UnreadablePhoto
from wholeframe.photos.decoding import decode
from wholeframe.photos.facts import Source, Turns
from wholeframe.photos.pixels import THUMBNAIL_SIDE

SIDE = 96
ALIKE_FROM = 0.85


def _edges(image: Image.Image) -> np.ndarray:
    """A change of tone or colour leaves edges where they are. A new frame, even of one burst, moves them."""
    grey = np.asarray(image.convert("L").resize((SIDE, SIDE), Image.Resampling.BOX), float)
    edges = np.concatenate([np.diff(grey, axis=axis).ravel() for axis in (0, 1)])
    return edges / (np.linalg.norm(edges) or 1)


def likeness(first: Image.Image, second: Image.Image) -> float:
    return float(_edges(first) @ _edges(second))


def looks_alike(thumbnail: Path, path: str, turn: int) -> bool | None:
    """None where either cannot be read. The thumbnail has `turn` in it, which a retouch may have baked in."""
    try:
        with Image.open(thumbnail) as before:
            views = (decode(Source([path], Turns(one)), THUMBNAIL_SIDE).render(THUMBNAIL_SIDE) for one in {1, turn})
            return any(likeness(before, view) >= ALIKE_FROM for view in views)
    except (OSError, UnreadablePhoto):
        return None
