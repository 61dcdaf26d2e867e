"""Finds a file's coded pixels, and knows a photo again by them."""

import hashlib
import re
import struct
from contextlib import suppress

from wholeframe.photos.container import Container

_SAMPLE = 16_384
_IMAGE_GROUPS = ("Image", "Image2", "Image3", "SubImage1", "SubImage2", "SubImage3", "SubImage4")


def _tiff_spans(container: Container) -> list[tuple[int, int]]:
    spans = []
    for group in _IMAGE_GROUPS:
        for unit in ("Strip", "Tile"):
            starts, counts = (container.text(f"{group}.{unit}{tag}").split() for tag in ("Offsets", "ByteCounts"))
            with suppress(ValueError, IndexError):
                spans.append((int(starts[0]), int(starts[-1]) + int(counts[-1])))
    return spans


def pixel_span(container: Container) -> tuple[int, int]:
    """Where the coded pixels start and end; the end lies past a file that was cut short."""
    data, length = container.data, len(container.data)
    with suppress(struct.error, IndexError):
        if data[:2] == b"\xff\xd8":
            at = 2
            while data[at] == 0xFF and data[at + 1] != 0xDA:
                at += 2 + struct.unpack_from(">H", data, at + 2)[0]
            return at, length
        if data[:4] == b"\x89PNG" and (last := data.rfind(b"IDAT")) > 0:
            return data.find(b"IDAT"), last + struct.unpack_from(">I", data, last - 4)[0]
        if data[:4] == b"RIFF" and (chunk := re.search(rb"VP8[ L]", data)):
            return chunk.end(), chunk.end() + struct.unpack_from("<I", data, chunk.end())[0]
        if data[:8] == b"FUJIFILM":
            start, count = struct.unpack_from(">II", data, 100)
            return start, start + count
    if spans := _tiff_spans(container):
        return max(spans, key=lambda span: span[1] - span[0])
    return max(0, length - 64 * _SAMPLE, length // 2 if length < 4 * _SAMPLE else 0), length


def fingerprint(container: Container) -> str:
    """A few samples of the coded pixels, so that an edit of the metadata does not change it."""
    start, end = pixel_span(container)
    if start >= len(container.data):
        start, end = 0, len(container.data)
    digest = hashlib.sha256(str(end - start).encode())
    for at in (start, (start + end) // 2, max(start, end - _SAMPLE)):
        digest.update(container.data[at : min(at + _SAMPLE, end)])
    return digest.hexdigest()[:24]
