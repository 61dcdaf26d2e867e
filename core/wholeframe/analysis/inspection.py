"""Runs the analysers on one decode. In worker processes, which import neither torch nor Qt."""

import io
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import cv2
from PIL import Image

from wholeframe.analysis.faces.detection import detector
from wholeframe.analysis.results import Inspection
from wholeframe.analysis.views import Views
from wholeframe.fields import Analyser
from wholeframe.files import replace_with
from wholeframe.inference.framing import whole_frame
from wholeframe.photos.facts import Source
from wholeframe.photos.pixels import THUMBNAIL_SIDE, shrunk
from wholeframe.signals import ANALYSERS, FACES, TRUNK, Face

cv2.setNumThreads(1)
# Each is the module of its name in this package. The others may look at the faces, so those are found first.
_ON_PIXELS = {
    analyser: import_module(f"wholeframe.analysis.{analyser.name}").analyse
    for analyser in sorted(ANALYSERS, key=lambda analyser: analyser != FACES)
    if analyser != TRUNK
}


def warm_up(face_models: Path | None) -> None:
    import_module("wholeframe.photos.scanning")
    if face_models:
        detector(face_models)


def working_copy(source: Source) -> Image.Image:
    return Views(source).working_copy


def save_thumbnail(image: Image.Image, target: Path | None) -> bytes:
    buffer = io.BytesIO()
    shrunk(image, THUMBNAIL_SIDE, quickly=True).save(buffer, "JPEG", quality=78, comment=b"")
    if target:
        with suppress(OSError):  # on a full disk, a photo can still be shown
            target.parent.mkdir(parents=True, exist_ok=True)
            replace_with(target, buffer.getvalue(), durable=False)
    return buffer.getvalue()


def inspect(
    source: Source,
    analysers: Collection[Analyser],
    face_models: Path | None = None,
    known_faces: Sequence[Face] = (),
    thumbnail: Path | None = None,
    keep_copy: bool = False,
) -> Inspection:
    """The trunk runs in the calling process, so for it this only prepares the frame."""
    views = Views(source, face_models, known_faces)
    if thumbnail and not thumbnail.exists():
        save_thumbnail(views.working_copy, thumbnail)
    signals = {analyser: analyse(views) for analyser, analyse in _ON_PIXELS.items() if analyser in analysers}
    frame = whole_frame(views.working_copy) if TRUNK in analysers else None
    copy = views.working_copy if keep_copy else None
    return Inspection(views.decoded.size, frame, copy, signals, views.faces, views.identities, views.decoded.warning)
