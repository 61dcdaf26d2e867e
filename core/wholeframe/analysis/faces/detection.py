"""Finds faces with YuNet."""

from pathlib import Path
from typing import Any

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
TINY, LARGE = 16, 20  # pixels across, in the fine copy and in the coarse one
SMALL_SHARE = 0.04  # of the long side; beside such a face there may be others that the glance misses
PATCH, MAX_HINTS = 96, 8
MAX_CANDIDATES, MAX_DOUBTFUL = 200, 4


def detector(folder: Path) -> Any:
    return face_network(folder / "yunet_n_dynamic.onnx")


def _detect(folder: Path, pixels: np.ndarray, threshold: float) -> list[Sighting]:
    height, width = (-(-side // 32) * 32 for side in pixels.shape[:2])
    batch = np.zeros((1, 3, height, width), np.float32)
    batch[0, :, : pixels.shape[0], : pixels.shape[1]] = pixels.transpose(2, 0, 1)[::-1]
    output = detector(folder).infer(batch, share_inputs=True, share_outputs=True)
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


def _worth_confirming(found: list[Sighting]) -> list[Sighting]:
    """Of those found at the fine scale."""
    return [face for face in found if face.confidence >= CANDIDATE or face.width < TINY]


def _around(folder: Path, pixels: np.ndarray, hints: list[Sighting]) -> list[Sighting]:
    """The fine search on a patch around each hint, all in one pass."""
    patches, corners = np.zeros((MAX_HINTS * PATCH, PATCH, 3), np.uint8), np.zeros((MAX_HINTS, 2), int)
    for place, hint in enumerate(hints):
        left, top = corners[place] = np.maximum(hint.centre - PATCH / 2, 0).astype(int)
        patch = pixels[top : top + PATCH, left : left + PATCH]
        patches[place * PATCH :][: len(patch), : patch.shape[1]] = patch
    found = _worth_confirming(_detect(folder, patches, TINY_CANDIDATE)) if hints else []
    places = (int(np.clip(face.centre[1] // PATCH, 0, MAX_HINTS - 1)) for face in found)
    return [face.moved(1, corners[place] - (0, place * PATCH)) for face, place in zip(found, places, strict=True)]


class _Search:
    """A look at a small copy proposes faces, and the real pixels confirm each."""

    def __init__(self, folder: Path, decoded: Decoded) -> None:
        self._folder, self._decoded = folder, decoded
        self.found: list[tuple[Sighting, CloseUp]] = []

    def confirm(self, candidates: list[Sighting], copy: np.ndarray) -> int:
        """`candidates` are in the pixels of `copy`. Returns how many were new faces."""
        decoded, before, doubtful = self._decoded, len(self.found), 0
        for seen in _distinct(candidates)[:MAX_CANDIDATES]:
            candidate = seen.moved(decoded.size[0] / copy.shape[1])
            is_inside = ((candidate.centre > 0) & (candidate.centre < decoded.size)).all()
            if not is_inside or self._has(candidate):
                continue
            if face := _confirmed(self._folder, close_up := CloseUp.of(decoded, candidate), candidate):
                self.found += [] if self._has(face) else [(face, close_up)]
            elif (doubtful := doubtful + 1) >= MAX_DOUBTFUL + 2 * len(self.found):  # faces come in crowds
                break
        return len(self.found) - before

    def _has(self, candidate: Sighting) -> bool:
        return any((abs(candidate.centre - face.centre) < 0.4 * face.size).all() for face, _ in self.found)

    def unexplained(self, hints: list[Sighting], copy: np.ndarray) -> list[Sighting]:
        return [hint for hint in _distinct(hints) if not self._has(hint.moved(self._decoded.size[0] / copy.shape[1]))]


def _copies(overview: Decoded) -> list[np.ndarray]:
    copies = [np.asarray(overview.upright(to_srgb(overview.image, None)))]
    for side, method in ((FINE, cv2.INTER_LINEAR), (GLANCE, cv2.INTER_AREA), (COARSE, cv2.INTER_AREA)):
        height, width, _ = copies[-1].shape
        copies.append(cv2.resize(copies[-1], fitted((width, height), side), interpolation=method))
    return copies[1:]


def find_faces(folder: Path, decoded: Decoded, overview: Decoded) -> list[tuple[Sighting, CloseUp]]:
    """The largest first. The fine search costs the most, so it covers the whole frame only where faces are small."""
    search, (fine, glance, coarse) = _Search(folder, decoded), _copies(overview)
    glimpsed, scale = _detect(folder, glance, HINT), fine.shape[1] / glance.shape[1]
    search.confirm([face for face in glimpsed if face.confidence >= CANDIDATE], glance)
    search.confirm([face for face in _detect(folder, coarse, CANDIDATE) if face.width > LARGE], coarse)
    hints = [hint.moved(scale) for hint in search.unexplained(glimpsed, glance)]
    has_small_faces = any(face.width < SMALL_SHARE * max(decoded.size) for face, _ in search.found)
    if has_small_faces or len(hints) > MAX_HINTS or search.confirm(_around(folder, fine, hints), fine):
        search.confirm(_worth_confirming(_detect(folder, fine, TINY_CANDIDATE)), fine)
    return sorted(search.found, key=lambda pair: -pair[0].width)
