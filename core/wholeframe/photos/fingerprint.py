"""Finds a file's coded pixels, and knows a photo again by them."""

import hashlib
import re
import struct
from contextlib import suppress

import xxhash

from wholeframe.photos.container import Container
from wholeframe.photos.heif_items import boxes, picture_spans

_SAMPLE = 16_384
_IMAGE_GROUPS = ("Image", "Image2", "Image3", "SubImage1", "SubImage2", "SubImage3", "SubImage4")


def _strips(container: Container) -> list[list[tuple[int, int]]]:
    """For each image in a TIFF, the start and end of each of its strips or tiles."""
    images = []
    for group in _IMAGE_GROUPS:
        for unit in ("Strip", "Tile"):
            if starts := container.text(f"{group}.{unit}Offsets").split():
                counts = container.text(f"{group}.{unit}ByteCounts").split()
                with suppress(ValueError):
                    images.append([(int(at), int(at) + int(count)) for at, count in zip(starts, counts, strict=True)])
    return images


def _declared_span(container: Container) -> tuple[int, int] | None:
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
    spans = picture_spans(data) or [(strips[0][0], strips[-1][1]) for strips in _strips(container)]
    return max(spans, key=lambda span: span[1] - span[0], default=None)


def _tail(container: Container) -> tuple[int, int]:
    length = len(container.data)
    return max(0, length - 64 * _SAMPLE, length // 2 if length < 4 * _SAMPLE else 0), length


def pixel_span(container: Container) -> tuple[int, int]:
    """Where the coded pixels start and end; the end lies past a file that was cut short."""
    return _declared_span(container) or _tail(container)


def reaches_its_end(container: Container, span: tuple[int, int]) -> bool:
    """False for a file that is still being copied, or never finished."""
    data, (start, end) = container.data, span
    if data[:2] == b"\xff\xd8":
        return data.rfind(b"\xff\xd9", start) > 0 or data[-4:] == b"SEFT"  # a Samsung panorama has no end marker
    if data[:4] == b"\x89PNG":
        return data.rfind(b"IEND", start) > 0
    if data[4:8] == b"ftyp":
        end = max([end, *(to for kind, _, to in boxes(data, 0, len(data)) if kind == b"mdat")])
    return end <= len(data)


def is_uncompressed(container: Container) -> bool:
    """A retouch leaves such a file's length alone, and can miss every sample of its fingerprint."""
    magic = container.data[:2]
    return magic == b"BM" or (magic in (b"II", b"MM") and container.number("Image.Compression") in (1, None))


def digest(container: Container) -> str:
    """Of every coded pixel; of the whole file where the pixels cannot be told from the rest."""
    is_tiff = container.data[:2] in (b"II", b"MM")
    strips = [strip for image in _strips(container) for strip in image] if is_tiff else picture_spans(container.data)
    found = xxhash.xxh3_128()
    with memoryview(container.data) as data:
        for start, end in strips or [_declared_span(container) or (0, len(data))]:
            found.update(data[start:end])
    return found.hexdigest()


def fingerprint(container: Container, span: tuple[int, int] | None = None) -> str:
    """A few samples of the coded pixels, so that an edit of the metadata does not change it."""
    start, end = span or pixel_span(container)
    if start >= len(container.data):
        start, end = 0, len(container.data)
    samples = hashlib.sha256(str(end - start).encode())
    for at in (start, (start + end) // 2, max(start, end - _SAMPLE)):
        samples.update(container.data[at : min(at + _SAMPLE, end)])
    return samples.hexdigest()[:24]


def former_fingerprint(container: Container) -> str | None:
    """What catalog format 1 knew a HEIF or AVIF file by."""
    return fingerprint(container, _tail(container)) if picture_spans(container.data) else None
