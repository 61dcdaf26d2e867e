"""The capture time, which a photo may hold in EXIF, in XMP, in IPTC and in a sidecar at once.

A file's own is read by the Metadata Working Group's rules: EXIF, else XMP, else IPTC. A sidecar corrects it.
"""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from wholeframe.photos.container import Container
from wholeframe.photos.tags import set_tags
from wholeframe.photos.xmp import BadXmp, Packet

_EPOCH = datetime(1970, 1, 1)
_IN_XMP = ("exif:DateTimeOriginal", "photoshop:DateCreated")
_IN_IPTC = ("Iptc.Application2.DateCreated", "Iptc.Application2.TimeCreated")
_MOMENT = re.compile(r"\s*(\d{4})\D(\d\d?)\D(\d\d?)\D+(\d\d?)\D(\d\d?)(?:[:.](\d\d?)(?:[.,](\d+))?)?", re.ASCII)


def _seconds(text: str | None, fraction: str = "") -> float | None:
    """The clock's own reading, whatever zone follows. A date alone says nothing of the order of frames."""
    if found := _MOMENT.match(text or ""):
        with suppress(ValueError, OverflowError):
            year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
            digits = found[7] or re.sub("[^0-9]", "", fraction)
            return (datetime(year, month, day, hour, minute, second) - _EPOCH).total_seconds() + float(f"0.{digits}0")
    return None


def _first(*times: float | None) -> float | None:
    return next((time for time in times if time is not None), None)


def time_in(packet: Packet) -> float | None:
    return _first(*(_seconds(packet.get(name)) for name in _IN_XMP))


def _time_in_iptc(container: Container) -> float | None:
    return _seconds(" ".join(text for key in _IN_IPTC for text in container.iptc(key)[:1]))


def read_time(container: Container) -> float | None:
    def in_exif(key: str, fraction: str) -> float | None:
        return _seconds(container.text(key), container.text(fraction, "Photo.SubSecTime"))

    original = _first(
        *(in_exif(f"{group}.DateTimeOriginal", "Photo.SubSecTimeOriginal") for group in ("Photo", "Image"))
    )
    if original is not None:
        return original
    in_xmp = None
    with suppress(BadXmp):
        in_xmp = time_in(Packet(container.xmp))
    in_iptc = _time_in_iptc(container)
    return _first(in_xmp, in_iptc, in_exif("Photo.DateTimeDigitized", "Photo.SubSecTimeDigitized"))


def align_time(image: Any, packet: Packet, source: Container, taken: float | None) -> None:
    """Makes a copy say `taken` in its EXIF, and wherever else it gives a capture time."""
    if taken is None:
        return
    moment, exif, iptc = _EPOCH + timedelta(seconds=round(taken, 6)), image.exifData(), image.iptcData()
    if _seconds(source.text("Photo.DateTimeOriginal", "Image.DateTimeOriginal")) != taken // 1:
        for group in ("Photo", *["Image"] * bool(source.text("Image.DateTimeOriginal"))):
            set_tags(exif, {f"Exif.{group}.DateTimeOriginal": f"{moment:%Y:%m:%d %H:%M:%S}"})
        if moment.microsecond or source.text("Photo.SubSecTimeOriginal"):
            set_tags(exif, {"Exif.Photo.SubSecTimeOriginal": f"{moment:%f}".rstrip("0") or "0"})
    for name in _IN_XMP:
        if (there := _seconds(packet.get(name))) is not None and abs(there - taken) >= 1:
            packet.set(name, moment.isoformat())
    there = _time_in_iptc(source)
    if len(iptc) and there is not None and abs(there - taken) >= 1:
        set_tags(iptc, {_IN_IPTC[0]: f"{moment:%Y-%m-%d}", _IN_IPTC[1]: f"{moment:%H:%M:%S}+00:00"})
