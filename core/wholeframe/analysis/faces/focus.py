"""How sharp one face is, for its size.

The wider an edge, the less of its gradient it loses to more smoothing. That loss, at the strongest edges of the eyes
and mouth, gives their width whatever the contrast, and smooth skin and grain have no say in it.
"""

import cv2
import numpy as np

from wholeframe.analysis.faces.close_up import CloseUp, Sighting
from wholeframe.signals import SOFT_BELOW, logit, sigmoid

FINE, COARSE = 0.4, 1.2  # deviations of the two smoothings, in pixels
LARGEST_WIDTH = 160  # a face is measured at no more pixels than this
STRONGEST_SHARE = 0.15
PIXEL_BLUR = 0.55  # what the pixel grid adds to any edge, which keeps the crispest faces comparable
SOFT_PIXELS, SOFT_SHARE = 0.65, 1 / 100  # a face is soft once its edges are so many pixels plus this share of it wide


def _features(close_up: CloseUp, face: Sighting) -> tuple[np.ndarray, float]:
    """The grey pixels around the eyes, nose and mouth, and the face's width in such pixels."""
    margin = 0.13 * face.size.max()
    left, top = np.maximum(face.points.min(0) - margin, 0).astype(int)
    right, bottom = np.maximum(face.points.max(0) + margin, 0).astype(int) + 1
    grey = close_up.pixels[top:bottom, left:right] @ np.array([0.3, 0.59, 0.11], np.float32)
    width = 0.78 * face.size.max()  # which a turn of the head does not narrow
    if width <= LARGEST_WIDTH or min(grey.shape) < 8:
        return grey, width
    scale = LARGEST_WIDTH / width
    return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), LARGEST_WIDTH


def _slopes(grey: np.ndarray, deviation: float) -> np.ndarray:
    """(4, pixels): the squared gradient across, down and along both diagonals."""
    smooth = cv2.GaussianBlur(grey, (0, 0), deviation)
    falling, rising = smooth[1:, 1:] - smooth[:-1, :-1], smooth[:-1, 1:] - smooth[1:, :-1]
    return np.square([(falling + rising) / 2**0.5, (falling - rising) / 2**0.5, falling, rising]).reshape(4, -1)


def _edge_widths(grey: np.ndarray) -> np.ndarray:
    fine, coarse = _slopes(grey, FINE), _slopes(grey, COARSE)
    count = max(4, int(STRONGEST_SHARE * fine.shape[1]))
    strongest = np.argpartition(-(fine * coarse), count, axis=1)[:, :count]
    kept, whole = (np.take_along_axis(slopes, strongest, 1).sum(1) for slopes in (coarse, fine))
    share = np.minimum(kept / (whole + 1e-3), 0.98)
    return np.sqrt(np.maximum(share * COARSE**2 - FINE**2, 0) / (1 - share))


def sharpness(close_up: CloseUp, face: Sighting) -> float | None:
    """From 0 to 1. None where the frame's edge leaves too little of the face."""
    grey, width = _features(close_up, face)
    if min(grey.shape) < 8:
        return None
    widths = _edge_widths(grey)
    edge = np.hypot((widths.max() + widths.mean()) / 2, PIXEL_BLUR)  # shake blurs one direction only
    return sigmoid(logit(SOFT_BELOW) - 2 * np.log(edge / (SOFT_PIXELS + SOFT_SHARE * width)))
