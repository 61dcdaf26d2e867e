"""Sharpness of the subject, and grain.

An edge loses more of its gradient to a little extra smoothing the sharper it was, whatever its contrast. That
loss is measured in the most detailed tiles, or at the eyes, after taking away what the grain contributes.
"""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from PIL import Image

from wholeframe.analysis.views import Views
from wholeframe.geometry import Box, to_stored
from wholeframe.photos.pixels import Decoded
from wholeframe.signals import Face

TILE = 48
DETAILED_TILES, FLAT_TILES = 48, 48
FINE, COARSE = 0.5, 1.0  # deviations of the two smoothings
MARGIN = 3
UNIT_GRAIN = 0.26  # the energy that white noise of one level leaves
GRAIN_ALLOWANCE = 1.4  # over-subtract, so that grain errs towards soft


def _gradient_energy(tiles: np.ndarray, deviation: float) -> np.ndarray:
    """(tiles, 4): the mean squared gradient across, down and along both diagonals."""
    strip = cv2.GaussianBlur(tiles.reshape(-1, TILE), (0, 0), deviation).reshape(tiles.shape)
    inner = strip[:, MARGIN:-MARGIN, MARGIN:-MARGIN]
    falling = inner[:, 1:, 1:] - inner[:, :-1, :-1]
    rising = inner[:, :-1, 1:] - inner[:, 1:, :-1]
    slopes = (falling + rising) / 2, (falling - rising) / 2, falling / 2**0.5, rising / 2**0.5
    return np.stack([np.square(slope).mean((1, 2)) for slope in slopes], 1)


def _tiles(image: Image.Image, corners: Sequence[Sequence[int]]) -> np.ndarray:
    strip = Image.new(image.mode, (TILE, TILE * len(corners)))
    for index, (left, top) in enumerate(corners):
        strip.paste(image.crop((left, top, left + TILE, top + TILE)), (0, TILE * index))
    return np.asarray(strip.convert("L"), np.float32).reshape(-1, TILE, TILE)


def _survey(image: Image.Image, overview: Image.Image) -> tuple[np.ndarray, np.ndarray]:
    """Corners of the most detailed tiles and of the flattest."""
    columns, rows = image.width // TILE, image.height // TILE
    scale = overview.width / image.width
    grey = np.asarray(overview.convert("L"))[: round(rows * TILE * scale), : round(columns * TILE * scale)]
    edges = cv2.convertScaleAbs(cv2.Laplacian(grey, cv2.CV_16S, ksize=3), alpha=0.5)
    detail, level = (
        cv2.resize(plane.astype(np.float32), (columns, rows), interpolation=cv2.INTER_AREA).ravel()
        for plane in (edges, grey)
    )
    corners = np.stack(np.meshgrid(range(columns), range(rows)), 2).reshape(-1, 2) * TILE
    off_centre = np.square((corners + TILE / 2) / image.size - 0.5).sum(1)
    count = max(3, len(corners) // 8)
    detailed = np.argsort(-(detail - np.quantile(detail, 0.1)) * (1 - off_centre))[: min(count, DETAILED_TILES)]
    clipped = (level < min(20, np.median(level[detailed]))) | (level > 235)  # where grain cannot show
    flat = np.lexsort((detail, clipped))[: min(count, FLAT_TILES)]
    return corners[detailed], corners[flat]


def _eye_corners(decoded: Decoded, faces: Sequence[Face]) -> list[tuple[int, int]]:
    width, height = decoded.image.size
    corners = []
    for face in [face for face in faces if face.subject][:6]:
        across = face.box.width * decoded.size[0] / max(decoded.size) * max(width, height)
        if across < TILE:
            continue
        steps = [-across / 16, across / 16] if across > 5 * TILE else [0]
        for x, y in (face.eyes[:2], face.eyes[2:]):
            eye = to_stored(Box(x, y, x, y), decoded.orientation)
            for left in (eye.left * width + step - TILE / 2 for step in steps):
                for top in (eye.top * height + step - TILE / 2 for step in steps):
                    corners.append((int(np.clip(left, 0, width - TILE)), int(np.clip(top, 0, height - TILE))))
    return corners


def analyse(views: Views) -> dict[str, Any]:
    """Sharpness runs from 0 to 1, and is None with no edges to judge by. Noise is the grain's deviation in levels."""
    image = views.decoded.image
    if min(image.size) < TILE:
        return {"sharpness": None, "noise": 0.0}
    detailed, flat = _survey(image, views.overview.image)
    subject = _eye_corners(views.decoded, views.faces) or detailed.tolist()
    tiles = _tiles(image, subject + flat.tolist())
    fine = _gradient_energy(tiles, FINE)
    coarse = _gradient_energy(tiles, COARSE)

    # Grain is what the flattest tiles have at the fine scale beyond what their own shading explains. It is
    # the same in every direction and every tile, which the texture of planks or sand is not.
    count, trusted = len(subject), 0.5 * len(flat) / FLAT_TILES  # of few tiles, only the flattest can be trusted
    grain = max(0.0, float(np.quantile((fine - coarse)[count:].min(1), trusted)))
    fine, coarse = fine[:count], coarse[:count]
    noise = (grain / UNIT_GRAIN) ** 0.5
    if coarse.max() < 0.02:
        return {"sharpness": None, "noise": noise}
    lost = np.maximum(fine - coarse - GRAIN_ALLOWANCE * grain, 0)
    kept = coarse + grain + 0.25
    # The sharper half of the tiles is the subject, so a blurred background or a pan costs nothing.
    best = np.argsort(-lost.sum(1) / kept.sum(1))[: (count + 1) // 2]
    weight = 1 / kept[best].sum(1, keepdims=True)
    by_direction = (lost[best] * weight).sum(0) / (kept[best] * weight).sum(0)
    worst = 0.85 * by_direction.min() + 0.15 * by_direction.mean()  # shake blurs one direction only
    ratio = (worst * by_direction.mean()) ** 0.5
    return {"sharpness": float(ratio / (ratio + 0.5)), "noise": noise}
