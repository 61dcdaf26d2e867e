"""Makes export copies that carry their marks. The source is only ever read."""

import io
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import exiv2

from wholeframe.geometry import WHOLE, Box
from wholeframe.photos import formats
from wholeframe.photos.colour import SRGB_PROFILE
from wholeframe.photos.container import opened
from wholeframe.photos.credits import align_credits
from wholeframe.photos.decoding import decode
from wholeframe.photos.editors import Editor, Placement, write_marks
from wholeframe.photos.facts import Rendition
from wholeframe.photos.fingerprint import fingerprint
from wholeframe.photos.marks import Marks
from wholeframe.photos.sidecars import read_sidecar
from wholeframe.photos.watermark import stamped
from wholeframe.photos.xmp import BadXmp, Packet

_CREDITS = ("dc:creator", "dc:rights", "dc:title", "dc:description", "dc:subject")
# Only these leave with a resized copy: the credits, the time and how the photo was taken. Other tags name the
# camera's owner or serial numbers, hold a place, or describe the old pixels.
_ALLOWED_TAGS = {
    "Image": "Make Model Artist Copyright ImageDescription DateTime DateTimeOriginal".split(),
    "Photo": (
        "ExifVersion DateTimeOriginal DateTimeDigitized SubSecTime SubSecTimeOriginal SubSecTimeDigitized OffsetTime "
        "OffsetTimeOriginal OffsetTimeDigitized ExposureTime FNumber ShutterSpeedValue ApertureValue MaxApertureValue "
        "BrightnessValue ExposureBiasValue ExposureProgram ExposureMode ISOSpeedRatings ISOSpeed SensitivityType "
        "StandardOutputSensitivity RecommendedExposureIndex MeteringMode LightSource Flash WhiteBalance "
        "SceneCaptureType SubjectDistance FocalLength FocalLengthIn35mmFilm DigitalZoomRatio LensMake LensModel "
        "LensSpecification"
    ).split(),
}


def _with_packet(image: exiv2.Image, packet: Packet) -> bytes:
    image.setXmpPacket(packet.to_bytes(wrapped=True).decode())
    image.writeXmpFromPacket(True)
    image.writeMetadata()
    return bytes(image.data())


def write_embedded(path: str, draft: Path, marks: Marks, editor: Editor, placement: Placement) -> bool:
    """False where the format cannot safely hold the marks, which then need a sidecar."""
    if not formats.holds_own_xmp(path):
        return False
    try:
        with opened(path) as source:
            pixels, packet, data = fingerprint(source), Packet(source.xmp), source.data[:]
            write_marks(packet, marks, editor, placement, {"stars"})
            image = exiv2.ImageFactory.open(data)
            image.readMetadata()
            align_credits(image, source, marks)
        draft.write_bytes(_with_packet(image, packet))
    except (BadXmp, exiv2.Exiv2Error):
        return False
    with opened(str(draft)) as copy:
        return fingerprint(copy) == pixels


def _is_allowed(key: str, keep_location: bool) -> bool:
    _, group, tag = key.split(".")
    if group == "GPSInfo":
        return keep_location
    return tag in _ALLOWED_TAGS.get(group, ())


def _jpeg(files: list[str], rendition: Rendition, box: Box = WHOLE) -> bytes:
    needed = round(rendition.long_side / min(box.width, box.height))
    decoded = decode(files, needed)
    if max(decoded.image.size) < min(needed, max(decoded.size)):  # a RAW's preview is too small
        decoded = decode(files)
    picture = decoded.render(rendition.long_side, box).copy()  # plain pixels, no longer tied to their file's decoder
    picture.info.clear()
    if rendition.watermark.strip():
        picture = stamped(picture, rendition.watermark)
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=rendition.quality, icc_profile=SRGB_PROFILE)
    return buffer.getvalue()


def web_copy(files: list[str], long_side: int, watermark: str = "") -> bytes:
    """With no metadata."""
    return _jpeg(files, Rendition(long_side, 80, watermark))


def write_resized(
    files: list[str], sidecars: list[str], draft: Path, rendition: Rendition, marks: Marks, editor: Editor
) -> None:
    data = _jpeg(files, rendition, marks.crop or WHOLE)
    copy = exiv2.ImageFactory.open(data)
    copy.readMetadata()
    tags, packet = copy.exifData(), Packet()
    with opened(files[0]) as source:
        for datum in source.tags():
            if _is_allowed(datum.key(), rendition.keep_location) and datum.size() < 8000:
                tags.add(datum)
        with suppress(BadXmp):
            packet.copy(Packet(source.xmp), _CREDITS)
        align_credits(copy, source, marks)
    for path in sidecars:
        with suppress(BadXmp):
            packet.copy(read_sidecar(path), _CREDITS)
    tags["Exif.Image.Orientation"] = 1
    tags["Exif.Photo.ColorSpace"] = 1
    write_marks(packet, replace(marks, crop=None), editor, Placement())
    draft.write_bytes(_with_packet(copy, packet))
