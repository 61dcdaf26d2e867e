"""Faces, and whether their eyes are open."""

from typing import Any

from wholeframe.analysis.faces.detection import find_faces
from wholeframe.analysis.views import Views


def analyse(views: Views) -> dict[str, Any]:
    assert views.face_models is not None
    views.faces = find_faces(views.face_models, views.decoded, views.overview, lambda: views.full_size)
    closed = [face.closed for face in views.faces if face.closed is not None]
    return {"face_count": len(views.faces), "eyes_closed": max(closed, default=None)}
