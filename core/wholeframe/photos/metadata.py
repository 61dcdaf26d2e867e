"""What the camera recorded."""

import re
from datetime import datetime

from wholeframe.photos.colour import ADOBE_RGB, Space
from wholeframe.photos.container import Container
from wholeframe.photos.facts import Metadata

_SERIALS = (
    "Photo.BodySerialNumber",
    "Image.CameraSerialNumber",
    "Canon.SerialNumber",
    "Nikon3.SerialNumber",
    "Fujifilm.SerialNumber",
    "OlympusEq.SerialNumber",
    "Pentax.SerialNumber",
)
_AUTO_BRACKET = 2


def _taken(container: Container) -> float | None:
    for stamp_key, fraction_key in (
        ("Photo.DateTimeOriginal", "Photo.SubSecTimeOriginal"),
        ("Image.DateTimeOriginal", "Photo.SubSecTimeOriginal"),
        ("Photo.DateTimeDigitized", "Photo.SubSecTimeDigitized"),
    ):
        try:
            year, month, day, hour, minute, second = map(int, re.findall(r"\d+", container.text(stamp_key))[:6])
            moment = datetime(year, month, day, hour, minute, second)
        except (ValueError, OverflowError):
            continue
        digits = re.sub(r"[^0-9]", "", container.text(fraction_key, "Photo.SubSecTime"))
        return (moment - datetime(1970, 1, 1)).total_seconds() + float(f"0.{digits}0")
    return None


def _camera(container: Container) -> str:
    maker = container.text("Image.Make").partition(" ")[0]
    model = container.text("Image.Model")
    name = model if maker.lower() in model.lower() else f"{maker} {model}".strip()
    serial = container.text(*_SERIALS)
    return f"{name} #{serial}" if name and serial else name


def read_orientation(container: Container) -> int | None:
    value = container.number("Image.Orientation")
    return int(value) if value and value in range(1, 9) else None


def read_space(container: Container) -> Space:
    """A camera set to Adobe RGB says so here, and embeds no profile."""
    return ADOBE_RGB if container.text("Iop.InteroperabilityIndex") == "R03" else None


def read_metadata(container: Container) -> Metadata:
    def setting(tag: str) -> float | None:
        return container.number(f"Photo.{tag}", f"Image.{tag}")

    exif = {
        "lens": container.text("Photo.LensModel") or None,
        "shutter": setting("ExposureTime"),
        "aperture": setting("FNumber"),
        "iso": setting("ISOSpeedRatings"),
        "focal": setting("FocalLength"),
        "bias": setting("ExposureBiasValue"),
        "bracketed": container.number("Photo.ExposureMode") == _AUTO_BRACKET or None,
    }
    known = {name: value for name, value in exif.items() if value is not None}
    return Metadata(read_orientation(container) or 1, _taken(container), _camera(container), known)
