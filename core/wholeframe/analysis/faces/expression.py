"""Reads closed eyes and a smile, with MediaPipe's 478-point mesh and its blendshape network."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from wholeframe.analysis.faces.close_up import CloseUp, Sighting
from wholeframe.analysis.faces.networks import face_network
from wholeframe.signals import logit, sigmoid

SIDE, MARGIN = 256, 1.5
DROP, SHRINK = 0.046, 0.937  # from the detector's box to the mesh's own
MISFRAMED = 0.1  # of the face's side
# The three signs of closed eyes, and how far their sum must rise to be an even chance.
GAP_WEIGHT, SMILE_WEIGHT, CLOSED_FROM, CLOSED_SPREAD = 3.0, 0.25, 0.07, 0.12
WORTH_A_SECOND_LOOK = -0.25
SMILE_FROM, SMILE_SPREAD = -1.2, 1.6  # in logits of the blendshape

_BLINKS, _SMILES = [9, 10], [44, 45]
_EYE_CORNERS = np.array([[33, 133], [362, 263]])
_UPPER_LIDS, _LOWER_LIDS = np.array([[160, 159, 158], [385, 386, 387]]), np.array([[144, 145, 153], [380, 374, 373]])
_READ_BY_BLENDSHAPES = np.array(
    "0 1 4 5 6 7 8 10 13 14 17 21 33 37 39 40 46 52 53 54 55 58 61 63 65 66 67 70 78 80 81 82 84 87 88 91 93 95 103 "
    "105 107 109 127 132 133 136 144 145 146 148 149 150 152 153 154 155 157 158 159 160 161 162 163 168 172 173 176 "
    "178 181 185 191 195 197 234 246 249 251 263 267 269 270 276 282 283 284 285 288 291 293 295 296 297 300 308 310 "
    "311 312 314 317 318 321 323 324 332 334 336 338 356 361 362 365 373 374 375 377 378 379 380 381 382 384 385 386 "
    "387 388 389 390 397 398 400 402 405 409 415 454 466 468 469 470 471 472 473 474 475 476 477".split(),
    int,
)


class Expression(NamedTuple):
    """Each from 0 to 1, where one half is an even chance."""

    closed: float
    smile: float


class _Frame(NamedTuple):
    """A square around a face. Points and directions are complex numbers."""

    centre: complex
    side: float
    across: complex  # of unit length, from eye to eye


class _Look(NamedTuple):
    """One pass of both networks."""

    is_face: bool
    closure: float
    smile: float
    better_frame: _Frame


def _look(folder: Path, close_up: CloseUp, frame: _Frame) -> _Look:
    task, step = folder / "face_landmarker.task", frame.across * MARGIN * frame.side / SIDE
    corner = frame.centre - step * SIDE / 2 * (1 + 1j)
    patch = close_up.warped(step, corner, SIDE)[None].astype(np.float32) / 255
    found = face_network(task, "face_landmarks_detector.tflite", exact=True).infer(patch)
    mesh = found[0].reshape(-1, 3)
    shapes = face_network(task, "face_blendshapes.tflite", exact=True).infer(mesh[None, _READ_BY_BLENDSHAPES, :2])[0]

    points = mesh[:, :2] @ (1, 1j)
    eye_widths = np.linalg.norm(np.diff(mesh[_EYE_CORNERS], axis=1), axis=2)
    gap, smile = (abs(points[_UPPER_LIDS] - points[_LOWER_LIDS]) / eye_widths).mean(), shapes[_SMILES].mean()
    closure = shapes[_BLINKS].mean() - GAP_WEIGHT * gap - SMILE_WEIGHT * smile  # a smile narrows open eyes

    low, high = mesh[:, :2].min(0), mesh[:, :2].max(0)
    across = (points[263] - points[33]) * step
    better = _Frame(corner + step * complex(*(low + high) / 2), abs(step) * (high - low).max(), across / abs(across))
    return _Look(found[1].item() >= 0, float(closure), logit(float(smile)), better)


def expression(folder: Path, close_up: CloseUp, face: Sighting) -> Expression | None:
    """None for a face that the mesh cannot read, such as a profile or one mostly hidden."""
    side, across = face.size.max(), np.exp(1j * np.angle(complex(*face.points[1] - face.points[0])))
    frame = _Frame(complex(*face.centre) + 1j * across * DROP * side, SHRINK * side, across)
    looks = [first := _look(folder, close_up, frame)]
    if not first.is_face or abs(first.better_frame.centre - frame.centre) > MISFRAMED * side:
        looks = [_look(folder, close_up, first.better_frame)]
    elif first.closure > WORTH_A_SECOND_LOOK:
        looks.append(_look(folder, close_up, first.better_frame))
    if not looks[-1].is_face:
        return None
    closure, smile = np.mean([(look.closure, look.smile) for look in looks], 0)
    return Expression(sigmoid((closure - CLOSED_FROM) / CLOSED_SPREAD), sigmoid((smile - SMILE_FROM) / SMILE_SPREAD))
