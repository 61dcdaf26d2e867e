"""A photo file as exiv2 sees it: its tags and its previews."""

import mmap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import exiv2

from wholeframe.errors import UnreadablePhoto

exiv2.LogMsg.setLevel(exiv2.LogMsg.Level.mute)


class Container:
    """An open file's bytes, with its EXIF tags, XMP and embedded previews."""

    def __init__(self, path: str, data: mmap.mmap) -> None:
        self.path, self.data = path, data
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

    def iptc_text(self, datum: Any) -> str:
        encoding = self._image.iptcData().detectCharset() or "cp1252"
        return datum.toString().encode(errors="surrogateescape").decode(encoding, "replace")

    def iptc(self, key: str) -> list[str]:
        return [
            self.iptc_text(datum) for datum in (self._image.iptcData() if self._image else ()) if datum.key() == key
        ]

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


@contextmanager
def opened(path: str) -> Iterator[Container]:
    # Handed a buffer, exiv2 can neither write to the file nor mistake its name for an address.
    with open(path, "rb") as stream:
        try:
            data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        except ValueError:
            raise UnreadablePhoto("The file is empty.") from None
    container = Container(path, data)
    try:
        yield container
    finally:
        container.close()
