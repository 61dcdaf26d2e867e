"""A photo file as exiv2 sees it: tags, previews, and where its pixels lie."""

import hashlib
import mmap
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import exiv2

from wholeframe.errors import UnreadablePhoto

exiv2.LogMsg.setLevel(exiv2.LogMsg.Level.mute)
_SAMPLE = 16_384
_IMAGE_GROUPS = ("Image", "Image2", "Image3", "SubImage1", "SubImage2", "SubImage3", "SubImage4")


class Container:
    def __init__(self, data: mmap.mmap) -> None:
        self.data = data
        self._image: Any = None
        with suppress(exiv2.Exiv2Error):  # an unknown or damaged header may still decode
            image = exiv2.ImageFactory.open(data)
            image.readMetadata()
            self._image = image

    def close(self) -> None:
        self._image = None

    def tags(self) -> Any:
        return self._image.exifData() if self._image else ()

    def _datum(self, key: str) -> Any:
        if self._image is None:
            return None
        tags = self._image.exifData()
        found = tags.findKey(exiv2.ExifKey(f"Exif.{key}"))
        return found if found != tags.end() and found.count() else None

    def text(self, *keys: str) -> str:
        for key in keys:
            if (datum := self._datum(key)) is not None and (text := datum.toString().strip(" \0")):
                return text.encode(errors="replace").decode()
        return ""

    def number(self, *keys: str) -> float | None:
        for key in keys:
            with suppress(ValueError, ZeroDivisionError, IndexError):
                top, _, bottom = self.text(key).split()[0].partition("/")
                return int(top) / int(bottom or 1)
        return None

    @property
    def size(self) -> tuple[int, int]:
        return (self._image.pixelWidth(), self._image.pixelHeight()) if self._image else (0, 0)

    @property
    def xmp(self) -> bytes:
        return self._image.xmpPacket().encode(errors="replace").rstrip(b"\0") if self._image else b""

    def _previews(self) -> tuple[Any, list[Any]]:
        with suppress(exiv2.Exiv2Error):
            if self._image:
                manager = exiv2.PreviewManager(self._image)
                found = manager.getPreviewProperties()
                return manager, [entry for entry in reversed(found) if entry.mimeType_ == "image/jpeg"]
        return None, []

    def preview_size(self) -> tuple[int, int] | None:
        return next(((entry.width_, entry.height_) for entry in self._previews()[1]), None)

    def previews(self) -> Iterator[bytes]:
        """Embedded JPEGs, the largest first."""
        manager, entries = self._previews()
        for entry in entries:
            with suppress(exiv2.Exiv2Error):
                yield bytes(manager.getPreviewImage(entry).data())

    def _tiff_spans(self) -> list[tuple[int, int]]:
        spans = []
        for group in _IMAGE_GROUPS:
            for unit in ("Strip", "Tile"):
                starts, counts = (self.text(f"{group}.{unit}{tag}").split() for tag in ("Offsets", "ByteCounts"))
                with suppress(ValueError, IndexError):
                    spans.append((int(starts[0]), int(starts[-1]) + int(counts[-1])))
        return spans

    def pixel_span(self) -> tuple[int, int]:
        """Where the coded pixels start and end; the end lies past a file that was cut short."""
        data, length = self.data, len(self.data)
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
        if spans := self._tiff_spans():
            return max(spans, key=lambda span: span[1] - span[0])
        return max(0, length - 64 * _SAMPLE, length // 2 if length < 4 * _SAMPLE else 0), length

    def fingerprint(self) -> str:
        """A few samples of the coded pixels, so that an edit of the metadata does not change it."""
        start, end = self.pixel_span()
        if start >= len(self.data):
            start, end = 0, len(self.data)
        digest = hashlib.sha256(str(end - start).encode())
        for at in (start, (start + end) // 2, max(start, end - _SAMPLE)):
            digest.update(self.data[at : min(at + _SAMPLE, end)])
        return digest.hexdigest()[:24]


@contextmanager
def opened(path: str) -> Iterator[Container]:
    # Handed a buffer, exiv2 can neither write to the file nor mistake its name for an address.
    with open(path, "rb") as stream:
        try:
            data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        except ValueError:
            raise UnreadablePhoto("The file is empty.") from None
    container = Container(data)
    try:
        yield container
    finally:
        container.close()
