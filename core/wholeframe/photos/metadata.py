"""What the camera recorded."""

from contextlib import suppress

from wholeframe.photos.colour import ADOBE_RGB, Space
from wholeframe.photos.container import Container
from wholeframe.photos.facts import Metadata
from wholeframe.photos.orientation import orientation_in
from wholeframe.photos.times import read_time
from wholeframe.photos.xmp import BadXmp, Packet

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


def _camera(container: Container) -> str:
    maker = container.text("Image.Make").partition(" ")[0]
    model = container.text("Image.Model")
    name = model if maker.lower() in model.lower() else f"{maker} {model}".strip()
    serial = container.text(*_SERIALS)
    return f"{name} #{serial}" if name and serial else name


def read_orientation(container: Container) -> int | None:
    value = container.number("Image.Orientation")
    if value is None and b"Orientation" in (xmp := container.xmp):
        with suppress(BadXmp):
            value = orientation_in(Packet(xmp))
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
    return Metadata(read_orientation(container) or 1, read_time(container), _camera(container), known)
