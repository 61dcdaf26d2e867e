"""Resized JPEGs that carry their marks and credits. The source is only ever read."""

import io
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import exiv2

from wholeframe.geometry import WHOLE, Box
from wholeframe.photos.agreeing import readable, with_facts
from wholeframe.photos.colour import SRGB_PROFILE
from wholeframe.photos.container import opened
from wholeframe.photos.credits import UTF_8
from wholeframe.photos.decoding import decode
from wholeframe.photos.editors import Editor, Placement, write_marks
from wholeframe.photos.facts import Rendition, Resolved, Source
from wholeframe.photos.marks import plain_text, plain_words
from wholeframe.photos.watermark import stamped
from wholeframe.photos.xmp import BadXmp, Packet

_CREDITS = (
    "dc:creator dc:rights dc:title dc:description dc:subject photoshop:Credit photoshop:Source photoshop:Headline "
    "photoshop:AuthorsPosition photoshop:Instructions xmpRights:UsageTerms xmpRights:WebStatement xmpRights:Marked "
    "Iptc4xmpCore:CreatorContactInfo Iptc4xmpCore:AltTextAccessibility plus:Licensor"
).split()
_CREDITS_IN_IPTC = {
    "ObjectName": "dc:title",
    "Credit": "photoshop:Credit",
    "Source": "photoshop:Source",
    "Headline": "photoshop:Headline",
    "BylineTitle": "photoshop:AuthorsPosition",
    "SpecialInstructions": "photoshop:Instructions",
}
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


def _is_allowed(key: str, keep_location: bool) -> bool:
    _, group, tag = key.split(".")
    if group == "GPSInfo":
        return keep_location
    return tag in _ALLOWED_TAGS.get(group, ())


def _jpeg(source: Source, rendition: Rendition, box: Box = WHOLE) -> bytes:
    needed = round(rendition.long_side / min(box.width, box.height))
    decoded = decode(source, needed)
    if max(decoded.image.size) < min(needed, max(decoded.size)):  # a RAW's preview is too small
        decoded = decode(source)
    picture = decoded.render(rendition.long_side, box).copy()  # plain pixels, no longer tied to their file's decoder
    picture.info.clear()
    if rendition.watermark.strip():
        picture = stamped(picture, rendition.watermark)
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=rendition.quality, icc_profile=SRGB_PROFILE)
    return buffer.getvalue()


def web_copy(source: Source, long_side: int, watermark: str = "") -> bytes:
    """With no metadata."""
    return _jpeg(source, Rendition(long_side, 80, watermark))


def write_resized(
    source: Source, sidecars: list[str], draft: Path, rendition: Rendition, facts: Resolved, editor: Editor
) -> None:
    data = _jpeg(source, rendition, facts.marks.crop or WHOLE)
    copy = exiv2.ImageFactory.open(data)
    copy.readMetadata()
    tags, packet = copy.exifData(), Packet()
    with opened(source.files[0]) as original:
        for datum in original.tags():
            if _is_allowed(datum.key(), rendition.keep_location) and datum.size() < 8000:
                tags.add(datum)
        tags["Exif.Image.Orientation"] = 1
        tags["Exif.Photo.ColorSpace"] = 1
        for key, name in _CREDITS_IN_IPTC.items():
            packet.set(name, plain_text(" ".join(original.iptc(f"Iptc.Application2.{key}"))))
        packet.set_items("dc:creator", list(plain_words(original.iptc("Iptc.Application2.Byline"))))
        for contact in original.iptc("Iptc.Application2.Contact"):  # XMP has no one field for it
            copy.iptcData()["Iptc.Envelope.CharacterSet"] = UTF_8
            copy.iptcData().add(exiv2.IptcKey("Iptc.Application2.Contact"), exiv2.StringValue(contact))
        with suppress(BadXmp):
            packet.copy(Packet(original.xmp), _CREDITS)
        for sidecar in readable(sidecars):
            packet.copy(sidecar, _CREDITS)
        write_marks(packet, replace(facts.marks, crop=None), editor, Placement())
        draft.write_bytes(with_facts(copy, packet, original, sidecars, facts, rendition.keep_location))
