"""Tells closed eyes from open by the gap between the lids, with MediaPipe's mesh and iris models."""

import math
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from wholeframe.analysis.faces.networks import face_network

CLOSED_GAP, GAP_SPREAD = 0.19, 0.025  # eyelid gap over eye width
_EYE_CORNERS = ((33, 133), (362, 263))


def _patch(pixels: np.ndarray, centre: np.ndarray, side: float, axis: np.ndarray, size: int) -> tuple[Any, Any]:
    """A square turned to lie along `axis`, and the matrix that takes its points back."""
    x, y = axis / (np.hypot(*axis) + 1e-9) * side / size
    turn = np.array([[x, -y], [y, x]])
    back = np.column_stack([turn, centre - turn @ (size / 2, size / 2)])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return cv2.warpAffine(pixels, back, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE), back


def _eyelid_gap(folder: Path, pixels: np.ndarray, face: np.ndarray) -> float | None:
    """The mean of both eyes."""
    centre = face[1:3]
    side = max(face[3:5])
    axis = face[7:9] - face[5:7]
    for _ in range(2):  # the mesh is made to be framed by its own last answer
        patch, back = _patch(pixels, centre, 1.5 * side, axis, 192)
        mesh = face_network(folder / "face_landmark.tflite").infer(patch[None].astype(np.float32) / 255)
        points = mesh[0].reshape(-1, 3)[:, :2] @ back[:, :2].T + back[:, 2]
        centre = (points.min(0) + points.max(0)) / 2
        side = np.ptp(points, axis=0).max()
        axis = points[263] - points[33]
    if mesh[1].item() < 0:  # no face that it can read: a profile, or one mostly hidden
        return None
    gaps = []
    for mirrored, corners in enumerate(_EYE_CORNERS):
        start, end = points[list(corners)]
        patch, _ = _patch(pixels, (start + end) / 2, 2.3 * math.dist(start, end), end - start, 64)
        patch = (patch[:, ::-1] if mirrored else patch)[None].astype(np.float32) / 255
        lids = face_network(folder / "iris_landmark.tflite").infer(patch)[0].reshape(-1, 3)[:16, :2]
        gaps.append(np.hypot(*(lids[3:6] - lids[11:14]).T).mean() / math.dist(lids[0], lids[8]))
    return float(np.mean(gaps))


def chance_closed(folder: Path, pixels: np.ndarray, face: np.ndarray) -> float | None:
    """`face` is a row of the detector's, in the coordinates of `pixels`."""
    gap = _eyelid_gap(folder, pixels, face)
    return None if gap is None else 1 / (1 + math.exp(min(50, (gap - CLOSED_GAP) / GAP_SPREAD)))
