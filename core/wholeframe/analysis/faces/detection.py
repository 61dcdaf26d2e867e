"""Finds faces with YuNet, and tells the subjects from the bystanders."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from wholeframe.analysis.faces.eyes import chance_closed
from wholeframe.analysis.faces.networks import face_network
from wholeframe.geometry import Box
from wholeframe.photos.colour import to_srgb
from wholeframe.photos.pixels import Decoded, fitted
from wholeframe.signals import Face

FINE, GLANCE, COARSE = 1024, 512, 256  # long sides; YuNet sees faces of about 10 to 300 px
HINT = 0.08  # a face too small for the glance to find still raises its confidence so far
TINY_CANDIDATE, CANDIDATE, CERTAIN = 0.1, 0.45, 0.8  # confidences; it is never sure of a face of a few pixels
TINY = 16
MAX_CANDIDATES, MAX_DOUBTFUL, MAX_SUBJECTS = 200, 4, 40
SUBJECT_SHARE = 0.55  # of the largest face's width
SMALLEST_READABLE = 35  # pixels across a face; below it, smiling eyes read as closed


def _detect(folder: Path, pixels: np.ndarray, threshold: float) -> np.ndarray:
    """Rows of confidence, centre, size and both eyes, in pixels."""
    height, width = (-(-side // 32) * 32 for side in pixels.shape[:2])
    batch = np.zeros((1, 3, height, width), np.float32)
    batch[0, :, : pixels.shape[0], : pixels.shape[1]] = pixels.transpose(2, 0, 1)[::-1]
    output = face_network(folder / "yunet_n_dynamic.onnx").infer(batch, share_inputs=True, share_outputs=True)
    found = []
    for stride in (8, 16, 32):
        confidence = np.sqrt((output[f"cls_{stride}"] * output[f"obj_{stride}"]).clip(0, 1)).ravel()
        hits = np.flatnonzero(confidence >= threshold)
        cell = np.stack([hits % (width // stride), hits // (width // stride)], 1)
        box = output[f"bbox_{stride}"][0, hits]
        eyes = output[f"kps_{stride}"][0, hits, :4]
        geometry = np.hstack([cell + box[:, :2], np.exp(box[:, 2:]), np.tile(cell, 2) + eyes]) * stride
        found.append(np.column_stack([confidence[hits], geometry]))
    return np.vstack(found)


def _distinct(found: np.ndarray) -> np.ndarray:
    boxes = np.hstack([found[:, 1:3] - found[:, 3:5] / 2, found[:, 3:5]])
    return found[np.array(cv2.dnn.NMSBoxes(boxes.tolist(), found[:, 0].tolist(), 0, 0.25), int)]


def _close_up(decoded: Decoded, face: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray, float]:
    """The face and its surroundings at `side` pixels, their origin in the photo, and their scale."""
    reach = max(face[3:5]) * 1.1
    size = np.array(decoded.size)
    low = np.maximum(face[1:3] - reach, 0)
    high = np.minimum(face[1:3] + reach, size)
    scale = side / (2 * reach)
    image = decoded.render(side, Box(*(low / size), *(high / size)), quickly=True)
    shape = max(1, round((high - low)[0] * scale)), max(1, round((high - low)[1] * scale))
    pixels = np.zeros((side, side, 3), np.uint8)  # one shape, since each new one costs the network a setup
    pixels[: shape[1], : shape[0]] = np.asarray(image.resize(shape, Image.Resampling.BICUBIC))
    return pixels, low, scale


def _moved(found: np.ndarray, scale: float, shift: np.ndarray) -> np.ndarray:
    return found * np.array([1, *[scale] * 8]) + np.array([0, *shift, 0, 0, *shift, *shift])


def _confirmed(folder: Path, decoded: Decoded, candidate: np.ndarray) -> np.ndarray | None:
    pixels, origin, scale = _close_up(decoded, candidate, 128)
    found = _moved(_detect(folder, pixels, CERTAIN), 1 / scale, origin)
    found = found[np.hypot(*(found[:, 1:3] - candidate[1:3]).T) < 0.4 * candidate[3]]
    return found[found[:, 0].argmax()] if len(found) else None


def _candidates(folder: Path, overview: Decoded) -> np.ndarray:
    """The fine search costs the most, and is left out where a glance sees no hint of a face."""
    pixels, sized = np.asarray(overview.upright(to_srgb(overview.image, None))), {}
    for side in (FINE, GLANCE, COARSE):
        size = fitted((pixels.shape[1], pixels.shape[0]), side)
        method = cv2.INTER_LINEAR if side == FINE else cv2.INTER_AREA
        pixels = sized[side] = cv2.resize(pixels, size, interpolation=method)
    worth_a_search = sized[FINE].shape == sized[GLANCE].shape or len(_detect(folder, sized[GLANCE], HINT))
    found = []
    for side in (FINE, COARSE) if worth_a_search else (COARSE,):
        seen = _detect(folder, sized[side], TINY_CANDIDATE)
        seen = seen[(seen[:, 0] >= CANDIDATE) | ((seen[:, 3] < TINY) & (side == FINE))]
        found.append(_moved(seen, overview.size[0] / sized[side].shape[1], np.zeros(2)))
    return _distinct(np.vstack(found))[:MAX_CANDIDATES]


def _search(folder: Path, decoded: Decoded, overview: Decoded) -> list[np.ndarray]:
    """A quick look at the whole frame proposes faces; a look at the real pixels confirms each."""
    faces, doubtful = [], 0
    for candidate in _candidates(folder, overview):
        if not ((candidate[1:3] > 0) & (candidate[1:3] < decoded.size)).all():
            continue
        if (face := _confirmed(folder, decoded, candidate)) is not None:
            faces.append(face)
        elif (doubtful := doubtful + 1) >= MAX_DOUBTFUL + 2 * len(faces):  # faces come in crowds
            break
    return sorted(_distinct(np.array(faces)), key=lambda face: -face[3]) if faces else []


def _eyes_closed(folder: Path, face: np.ndarray, decoded: Decoded, full_size: Callable[[], Decoded]) -> float | None:
    if face[3] < SMALLEST_READABLE:
        return None
    source = decoded if face[3] * decoded.scale >= SMALLEST_READABLE else full_size()
    if face[3] * source.scale < SMALLEST_READABLE:  # a RAW with a small preview
        return None
    pixels, origin, scale = _close_up(source, face, 320)
    return chance_closed(folder, pixels, _moved(face, scale, -origin * scale))


def find_faces(folder: Path, decoded: Decoded, overview: Decoded, full_size: Callable[[], Decoded]) -> list[Face]:
    """The largest first. `overview` is a smaller copy of `decoded`; `full_size` is called only for small faces."""
    found, faces = _search(folder, decoded, overview), []
    size = np.array(decoded.size)
    for rank, face in enumerate(found):
        subject = bool(rank < MAX_SUBJECTS and face[3] >= SUBJECT_SHARE * found[0][3])
        closed = _eyes_closed(folder, face, decoded, full_size) if subject else None
        corners = np.concatenate([face[1:3] - face[3:5] / 2, face[1:3] + face[3:5] / 2]) / np.tile(size, 2)
        eyes = face[5:9] / np.tile(size, 2)
        faces.append(Face(Box(*corners.clip(0, 1).round(5).tolist()), eyes.round(5).tolist(), subject, closed))
    return faces
