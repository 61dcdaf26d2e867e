"""One self-contained HTML page of exported photos. It is for the client, so it shows only what was delivered."""

import base64
import os
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from wholeframe.catalog.records import Photo
from wholeframe.errors import WholeframeError
from wholeframe.jobs import remote
from wholeframe.jobs.thumbnails import thumbnail_jpeg
from wholeframe.library.library import Library
from wholeframe.progress import Progress
from wholeframe.workers import Urgency

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Contact sheet</title>
<meta name="viewport" content="width=device-width">
<style>
body { display: grid; grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)); gap: 20px; margin: 20px;
  background: #232323; color: #ddd; font: 14px system-ui, sans-serif }
figure { margin: 0; overflow-wrap: anywhere } img { width: 100%; height: 240px; object-fit: contain }
figcaption { text-align: center } small { display: block; color: #aaa }
</style>
"""


def contact_sheet(library: Library, files: Sequence[tuple[Path, Photo]], cropped: bool, progress: Progress) -> str:
    """With `cropped`, the exported files have had their photos' crops applied."""
    figures = []
    for file, photo in progress.over("Making the contact sheet", files):
        data = b""
        with suppress(WholeframeError, OSError):  # its name and marks are still worth showing
            if cropped and photo.crop:
                data = library.decoders.submit(remote.thumbnail, [str(file)], None, urgency=Urgency.SOON).result()
            else:
                data = thumbnail_jpeg(library, photo, library.decoders)
        marks = " · ".join(filter(None, ["★" * photo.stars, photo.flag, photo.label]))
        figures.append(
            f'<figure><a href="{quote(os.fsencode(file.name))}"><img alt="{escape(file.name)}" '
            f'src="data:image/jpeg;base64,{base64.b64encode(data).decode()}"></a>'
            f"<figcaption>{escape(file.name)}<small>{marks}</small></figcaption></figure>\n"
        )
    return f"{_HEAD}{''.join(figures)}</html>\n"
