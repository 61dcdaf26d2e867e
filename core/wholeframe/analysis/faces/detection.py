"""Finds faces with YuNet."""

from pathlib import Path

import cv2
import numpy as np

from wholeframe.analysis.faces.close_up import REACH, CloseUp, Sighting
from wholeframe.analysis.faces.networks import face_network
from wholeframe.photos.colour import to_srgb
from wholeframe.photos.pixels import Decoded, fitted

FINE, GLANCE, COARSE = 1024, 512, 256  # long sides; YuNet sees faces of about 10 to 300 px
CONFIRMING_SIDE = 128
HINT = 0.08  # a face too small for the glance to find still raises its confidence so far
TINY_CANDIDATE, CANDIDATE, CERTAIN = 0.1, 0.45, 0.8  # confidences; it is never sure of a face of a few pixels
SECONDED = 0.55  # enough at the second look, if the first was certain
TINY = 16
MAX_CANDIDATES, MAX_DOUBTFUL = 200, 4


def _detect(folder: Path, pixels: np.ndarray, threshold: float) -> list[Sighting]:
    height, width = (-(-side // 32) * 32 for side in pixels.shape[:2])
    batch = np.zeros((1, 3, height, width), np.float32)
    batch[0, :, : pixels.shape[0], : pixels.shape[1]] = pixels.transpose(2, 0, 1)[::-1]
    output = face_network(folder / "yunet_n_dynamic.onnx").infer(batch, share_inputs=True, share_outputs=True)
    found: list[Sighting] = []
    for stride in (8, 16, 32):
        confidence = np.sqrt((output[f"cls_{stride}"] * output[f"obj_{stride}"]).clip(0, 1)).ravel()
        hits = np.flatnonzero(confidence >= threshold)
        cell = np.stack([hits % (width // stride), hits // (width // stride)], 1)
        box, points = output[f"bbox_{stride}"][0, hits], output[f"kps_{stride}"][0, hits].reshape(-1, 5, 2)
        geometry = cell + box[:, :2], np.exp(box[:, 2:].astype(float)), cell[:, None] + points
        found += map(Sighting, confidence[hits].tolist(), *(part * stride for part in geometry))
    return found


def _distinct(found: list[Sighting]) -> list[Sighting]:
    boxes = [[*(face.centre - face.size / 2), *face.size] for face in found]
    return [found[index] for index in cv2.dnn.NMSBoxes(boxes, [face.confidence for face in found], 0, 0.25)]


def _confirmed(folder: Path, close_up: CloseUp, candidate: Sighting) -> Sighting | None:
    scale = CONFIRMING_SIDE / (2 * REACH * close_up.locate(candidate).size.max())
    size = [min(CONFIRMING_SIDE, max(1, round(side * scale))) for side in close_up.pixels.shape[1::-1]]
    pixels = np.zeros((CONFIRMING_SIDE, CONFIRMING_SIDE, 3), np.uint8)  # one shape, since each new one costs a setup
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    pixels[: size[1], : size[0]] = cv2.resize(close_up.pixels, size, interpolation=method)
    seen = _detect(folder, pixels, SECONDED if candidate.confidence >= CERTAIN else CERTAIN)
    found = (close_up.in_photo(face.moved(close_up.pixels.shape[1] / size[0])) for face in seen)
    near = [face for face in found if np.hypot(*(face.centre - candidate.centre)) < 0.4 * candidate.width]
    return max(near, key=lambda face: face.confidence, default=None)


def _candidates(folder: Path, overview: Decoded) -> list[Sighting]:
    """The fine search costs the most, and is left out where a glance sees no hint of a face."""
    pixels, sized = np.asarray(overview.upright(to_srgb(overview.image, None))), {}
    for side in (FINE, GLANCE, COARSE):
        size = fitted((pixels.shape[1], pixels.shape[0]), side)
        method = cv2.INTER_LINEAR if side == FINE else cv2.INTER_AREA
        pixels = sized[side] = cv2.resize(pixels, size, interpolation=method)
    worth_a_search = sized[FINE].shape == sized[GLANCE].shape or _detect(folder, sized[GLANCE], HINT)
    found = []
    for side in (FINE, COARSE) if worth_a_search else (COARSE,):
        for face in _detect(folder, sized[side], TINY_CANDIDATE):
            if face.confidence >= CANDIDATE or (face.width < TINY and side == FINE):
                found.append(face.moved(overview.size[0] / sized[side].shape[1]))
    return _distinct(found)[:MAX_CANDIDATES]


def find_faces(folder: Path, decoded: Decoded, overview: Decoded) -> list[tuple[Sighting, CloseUp]]:
    """The largest first. A look at `overview`, a smaller copy, proposes faces; the real pixels confirm each."""
    faces, close_ups, doubtful = [], {}, 0
    for candidate in _candidates(folder, overview):
        if not ((candidate.centre > 0) & (candidate.centre < decoded.size)).all():
            continue
        if face := _confirmed(folder, close_up := CloseUp.of(decoded, candidate), candidate):
            faces.append(face)
            close_ups[id(face)] = close_up
        elif (doubtful := doubtful + 1) >= MAX_DOUBTFUL + 2 * len(faces):  # faces come in crowds
            break
    return [(face, close_ups[id(face)]) for face in sorted(_distinct(faces), key=lambda face: -face.width)]
