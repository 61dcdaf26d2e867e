"""One self-contained HTML page of exported photos."""

import base64
import os
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from urllib.parse import quote

from wholeframe.catalog.records import Photo
from wholeframe.errors import WholeframeError
from wholeframe.jobs.thumbnails import thumbnail_jpeg
from wholeframe.library.library import Library
from wholeframe.progress import Progress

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


def contact_sheet(library: Library, named: Sequence[tuple[str, Photo]], progress: Progress) -> str:
    figures = []
    for name, photo in progress.over("Making the contact sheet", named):
        data = b""
        with suppress(WholeframeError, OSError):  # its name and marks are still worth showing
            data = thumbnail_jpeg(library, photo, library.decoders)
        facts = [
            None if photo.score is None else f"Score {photo.score:.0f}",
            "★" * photo.stars,
            photo.flag,
            photo.label,
        ]
        figures.append(
            f'<figure><a href="{quote(os.fsencode(name))}"><img alt="{escape(name)}" '
            f'src="data:image/jpeg;base64,{base64.b64encode(data).decode()}"></a>'
            f"<figcaption>{escape(name)}<small>{' · '.join(filter(None, facts))}</small></figcaption></figure>\n"
        )
    return f"{_HEAD}{''.join(figures)}</html>\n"
