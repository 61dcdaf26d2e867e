"""Finds the faces in training photos, and windows that keep a head or cut through it."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wholeframe.analysis.inspection import inspect
from wholeframe.geometry import Box
from wholeframe.inference.downloads import fetch_face_models
from wholeframe.photos.facts import Source
from wholeframe.progress import Progress
from wholeframe.signals import FACES

SMALLEST_HEIGHT = 0.07  # of the frame; the trunk would hardly see a smaller face


def largest_faces(files: Sequence[str], photos: Path, cache: Path, progress: Progress) -> dict[str, Box]:
    store = cache / "faces.json"
    found = json.loads(store.read_text()) if store.exists() else {}
    models = fetch_face_models(progress)
    for file in progress.over("Finding faces", [file for file in files if file not in found]):
        found[file] = [face.box for face in inspect(Source([str(photos / file)]), [FACES], models).faces[:1]]
    store.write_text(json.dumps(found))
    return {file: box for file in files for box in (Box(*box) for box in found[file]) if box.height > SMALLEST_HEIGHT}


def kept_and_cut(face: Box, random: np.random.Generator) -> tuple[Box, Box] | None:
    """Two windows of one size: one has room around the head, and an edge of the other runs through or under it."""
    for _ in range(50):
        size = random.uniform(0.5, 0.9, 2)
        corners = random.uniform(0, 1, (60, 2)) * (1 - size)
        room = np.array([0.4 * face.width, 0.35 * face.height])
        before, after = face[:2] - corners, corners + size - face[2:]
        keeps = (before > room).all(1) & (after > room).all(1)
        depth = -np.hstack([before, after]) / np.tile([face.width, face.height], 2)
        cuts = (depth.max(1) > 0.25) & (depth[:, [0, 2, 3]].max(1) < 0.7) & (depth[:, 1] < 1.3)
        if keeps.any() and cuts.any():
            kept, cut = (corners[which.argmax()] for which in (keeps, cuts))
            return Box(*kept.tolist(), *(kept + size).tolist()), Box(*cut.tolist(), *(cut + size).tolist())
    return None
