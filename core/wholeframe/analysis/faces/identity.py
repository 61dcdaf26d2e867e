"""Describes a face by 256 numbers that stay alike for one person, with Intel's re-identification network."""

from pathlib import Path

import numpy as np

from wholeframe.analysis.faces.close_up import CloseUp, Sighting
from wholeframe.analysis.faces.networks import face_network

SIDE = 128
# Where the network wants the detector's five points, as x + iy.
_PLACES = SIDE * np.array([0.3156 + 0.4616j, 0.6826 + 0.4616j, 0.5003 + 0.6405j, 0.3495 + 0.8247j, 0.6534 + 0.8247j])


def embedding(folder: Path, close_up: CloseUp, face: Sighting) -> np.ndarray:
    """Of unit length, in half precision."""
    step, corner = np.polyfit(_PLACES, face.points @ (1, 1j), 1)
    pixels = close_up.warped(step, corner, SIDE).transpose(2, 0, 1)[None, ::-1].astype(np.float32)
    found = face_network(folder / "face-reidentification-retail-0095.xml").infer(pixels)[0].ravel()
    return (found / np.linalg.norm(found)).astype(np.float16)
