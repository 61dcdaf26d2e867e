"""The client's page of exported photos. It works offline from its folder, and shows no score or mark."""

import base64
import os
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import wholeframe_resources
from wholeframe.catalog.records import Photo
from wholeframe.errors import WholeframeError
from wholeframe.files import write_new
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.photos import formats
from wholeframe.photos.facts import Source
from wholeframe.photos.finding import GALLERY_FOLDER
from wholeframe.progress import Progress
from wholeframe.workers import Urgency, WorkerFault

PAGE = "wholeframe.html"
THUMBNAIL_SIDE, PREVIEW_SIDE = 480, 2048
_IN_ANY_BROWSER = {".jpg", ".jpeg", ".png", ".webp"}


class Figure(NamedTuple):
    """One photo on the page. Its pictures are addresses."""

    name: str
    caption: str
    thumbnail: str
    large: str


def _figure(library: Library, folder: Path, copy: Source, photo: Photo) -> Figure:
    """It is drawn from the delivered files, so it has their crop and watermark."""

    def jpeg(long_side: int) -> bytes:
        source = copy._replace(files=[str(folder / name) for name in copy.files])
        return library.decoders.submit(remote.web_copy, source, long_side, urgency=Urgency.SOON).result()

    names, thumbnail = copy.files, b""
    upright = (name for name, turn in zip(names, copy.turns, strict=False) if turn == 1)
    large = next((name for name in upright if formats.suffix(name) in _IN_ANY_BROWSER), None)
    with suppress(WholeframeError, WorkerFault):  # its name is still worth showing
        thumbnail = jpeg(THUMBNAIL_SIDE)
        if large is None:
            (folder / GALLERY_FOLDER).mkdir(exist_ok=True)
            data = jpeg(PREVIEW_SIDE)
            large = f"{GALLERY_FOLDER}/{write_new(folder / GALLERY_FOLDER / f'{zlib.crc32(data):08x}.jpg', data).name}"
    inline = f"data:image/jpeg;base64,{base64.b64encode(thumbnail).decode()}"
    return Figure(names[0], photo.caption or "", inline, quote(os.fsencode(large or names[0])))


def write_gallery(
    library: Library, folder: Path, title: str, delivered: Sequence[tuple[Source, Photo]], progress: Progress
) -> Path:
    """`delivered` holds each photo with the names of its copies."""
    import jinja2

    with ThreadPoolExecutor(library.decoders.size, "gallery") as threads:
        making = [threads.submit(_figure, library, folder, *one) for one in delivered]
        try:
            figures = [figure.result() for figure in progress.over("Making the gallery", making)]
        finally:
            threads.shutdown(cancel_futures=True)
    template = jinja2.Template((wholeframe_resources.FOLDER / "gallery.html").read_text("utf-8"), autoescape=True)
    return write_new(folder / PAGE, template.render(title=title, figures=figures).encode(errors="replace"))
