"""Tells the subjects from the bystanders, and reads as much of each face as its size and focus allow."""

import numpy as np

from wholeframe.analysis.faces.close_up import CloseUp, Sighting
from wholeframe.analysis.faces.detection import find_faces
from wholeframe.analysis.faces.expression import expression
from wholeframe.analysis.faces.focus import sharpness
from wholeframe.analysis.faces.identity import embedding
from wholeframe.analysis.views import Views
from wholeframe.geometry import Box
from wholeframe.signals import EYES_CLOSED_FROM, SOFT_BELOW, Face

MOST_READ = 60
# Shares of the largest face's size. Faces a little under a subject's are read too, since the next frame may make
# them one.
SUBJECT_SHARE, READ_SHARE, SAME_DEPTH_SHARE = 0.55, 0.45, 0.7
SMALLEST_FOCUS, SMALLEST_IDENTITY, SMALLEST_EXPRESSION = 16, 28, 30  # pixels across a face


def _is_background(face: Sighting, focus: float | None, largest_sharp: float) -> bool:
    """Soft because it stands behind those in focus."""
    return focus is not None and focus < SOFT_BELOW and face.size.max() < SAME_DEPTH_SHARE * largest_sharp


def _in_most_detail(views: Views, face: Sighting, close_up: CloseUp) -> CloseUp:
    """A second decode is paid for only where it makes a face readable."""
    is_worth_it = face.width * close_up.scale < SMALLEST_EXPRESSION <= face.width
    return CloseUp.of(views.full_size, face) if is_worth_it else close_up


def read_faces(views: Views) -> tuple[list[Face], list[np.ndarray | None]]:
    """The largest first, and each one's embedding."""
    folder, size = views.face_models, np.array(views.decoded.size)
    assert folder is not None
    found = find_faces(folder, views.decoded, views.overview)
    largest = max((sighting.size.max() for sighting, _ in found), default=0)
    faces, identities = [], []
    for rank, (sighting, close_up) in enumerate(found):
        corners = np.array([sighting.centre - sighting.size / 2, sighting.centre + sighting.size / 2]) / size
        box, eyes = (points.ravel().round(5).tolist() for points in (corners.clip(0, 1), sighting.points[:2] / size))
        share = sighting.size.max() / largest if rank < MOST_READ else 0
        face = Face(Box(*box), eyes, subject=bool(share >= SUBJECT_SHARE))
        if share >= READ_SHARE:
            close_up = _in_most_detail(views, sighting, close_up)
        near = close_up.locate(sighting)
        if near.width >= SMALLEST_FOCUS:
            face = face._replace(sharpness=sharpness(close_up, near))
        if share >= READ_SHARE and near.width >= SMALLEST_EXPRESSION and (read := expression(folder, close_up, near)):
            unsure = read.closed < EYES_CLOSED_FROM and (face.sharpness or 0) < SOFT_BELOW
            face = face._replace(closed=None if unsure else read.closed, smile=read.smile)
        faces.append(face)
        identities.append(embedding(folder, close_up, near) if share and near.width >= SMALLEST_IDENTITY else None)

    pairs = [(face, sighting) for face, (sighting, _) in zip(faces, found, strict=True)]
    in_focus = max((sighting.size.max() for face, sighting in pairs if (face.sharpness or 0) >= SOFT_BELOW), default=0)
    return [
        face._replace(subject=False) if _is_background(sighting, face.sharpness, in_focus) else face
        for face, sighting in pairs
    ], identities
