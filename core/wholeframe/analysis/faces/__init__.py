"""Faces: where they are, how sharp, their eyes and smile, and who they are."""

from typing import Any

from wholeframe.analysis.faces.reading import read_faces
from wholeframe.analysis.views import Views


def analyse(views: Views) -> dict[str, Any]:
    views.faces, views.identities = read_faces(views)
    closed = [face.closed for face in views.faces if face.subject and face.closed is not None]
    return {"face_count": len(views.faces), "eyes_closed": max(closed, default=None)}
