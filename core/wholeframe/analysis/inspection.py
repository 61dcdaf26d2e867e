"""All that one decode yields. Runs in worker processes, which import neither torch nor Qt."""

import io
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
from PIL import Image

from wholeframe.analysis.faces.detection import find_faces
from wholeframe.analysis.results import Inspection
from wholeframe.analysis.sharpness import measure_detail
from wholeframe.files import replace_with
from wholeframe.inference.framing import WORKING_SIDE, whole_frame
from wholeframe.photos.decoding import decode
from wholeframe.photos.pixels import THUMBNAIL_SIDE, Decoded, shrunk

DETAIL_SIDE = 1800  # a camera's photo is read at half its size, which still shows a slight miss of focus
cv2.setNumThreads(1)


def _halved(decoded: Decoded, down_to: int) -> Decoded:
    """Halved as often as stays above `down_to`, as a JPEG decoder would, so that formats agree."""
    factor = 1
    while max(decoded.image.size) >= 2 * factor * down_to:
        factor *= 2
    return replace(decoded, image=decoded.image.reduce(factor)) if factor > 1 else decoded


def _scales(files: list[str]) -> tuple[Decoded, Decoded, Image.Image]:
    decoded = _halved(decode(files, DETAIL_SIDE), DETAIL_SIDE)
    overview = _halved(decoded, DETAIL_SIDE // 2)
    return decoded, overview, overview.render(WORKING_SIDE)


def working_copy(files: list[str]) -> Image.Image:
    """The pixels that the networks read."""
    return _scales(files)[2]


def save_thumbnail(image: Image.Image, target: Path) -> bytes:
    buffer = io.BytesIO()
    shrunk(image, THUMBNAIL_SIDE, quickly=True).save(buffer, "JPEG", quality=78, comment=b"")
    with suppress(OSError):  # on a full disk, a photo can still be shown
        target.parent.mkdir(parents=True, exist_ok=True)
        replace_with(target, buffer.getvalue(), durable=False)
    return buffer.getvalue()


def inspect(files: list[str], thumbnail: Path | None, face_models: Path | None, keep_copy: bool) -> Inspection:
    decoded, overview, working = _scales(files)
    if thumbnail and not thumbnail.exists():
        save_thumbnail(working, thumbnail)
    full_size = cache(lambda: decode(files, max(decoded.size)))
    faces = find_faces(face_models, decoded, overview, full_size) if face_models else None
    detail = measure_detail(decoded, overview, faces or ())
    copy = working if keep_copy else None
    return Inspection(decoded.size, whole_frame(working), copy, detail, faces, decoded.warning)
