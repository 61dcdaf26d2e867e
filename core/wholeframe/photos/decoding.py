"""Opens any supported file. Runs in worker processes, since decoders can crash."""

import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from wholeframe.errors import UnreadablePhoto
from wholeframe.geometry import turned, upright_size
from wholeframe.photos import formats, jpeg, jpeg_xl
from wholeframe.photos.colour import Space, coded, eight_bit, space_of
from wholeframe.photos.container import Container, opened
from wholeframe.photos.facts import Source
from wholeframe.photos.float_tiff import is_float_tiff, open_float_tiff
from wholeframe.photos.formats import FULL_SIZE_FROM
from wholeframe.photos.heif_items import primary_properties
from wholeframe.photos.metadata import read_orientation, read_space
from wholeframe.photos.pixels import CUT_SHORT, Decoded, check_size, fitted
from wholeframe.photos.raw import decode_raw

pillow_heif.register_heif_opener(decode_threads=1)
warnings.filterwarnings("ignore", module="PIL")
_FORMATS = ["JPEG", "PNG", "BMP", "TIFF", "WEBP", "AVIF", "HEIF"]
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)


@contextmanager
def _open(path: str) -> Iterator[Image.Image]:
    """Given a name, Pillow may keep the file open or mapped for as long as its pixels, and a card cannot be ejected."""
    with open(path, "rb") as stream:
        try:
            image = Image.open(stream, formats=_FORMATS)
        except UnidentifiedImageError:
            raise UnreadablePhoto("The file is not a photo, or its start is damaged or cut short.") from None
        check_size(*image.size)
        yield image


def _pending_orientation(image: Image.Image, container: Container) -> int:
    """What is left to do once the format's own decoder has turned the pixels."""
    if image.format == "HEIF":
        turned = any(
            kind == b"imir" or (kind == b"irot" and any(value)) for kind, value in primary_properties(container.data)
        )
        return 1 if turned else read_orientation(container) or 1
    if image.format in ("TIFF", None):
        return 1
    if image.format == "AVIF" or jpeg_xl.is_jpeg_xl(container):
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    return read_orientation(container) or 1


def _space(image: Image.Image, container: Container) -> Space:
    """Pillow passes over the codes in an AVIF and in a PNG."""
    data, named = container.data, None
    for kind, value in primary_properties(data):
        if kind == b"colr" and value.startswith(b"nclx"):
            named = coded(int.from_bytes(value[4:6]), int.from_bytes(value[6:8]))
    if image.format == "PNG" and (chunk := re.search(rb"(?s)\0\0\0\x04cICP(.)(.)", data[: data.find(b"IDAT")])):
        return coded(ord(chunk[1]), ord(chunk[2]))
    return (named if named and named.is_hdr else space_of(image.info)) or named or read_space(container)


def upright_size_of(path: str, container: Container) -> tuple[int, int]:
    """From the header alone."""
    try:
        if jpeg_xl.is_jpeg_xl(container):
            return upright_size(jpeg_xl.stored_size(container), read_orientation(container) or 1)
        if is_float_tiff(container):
            return upright_size(container.size, read_orientation(container) or 1)
        with _open(path) as image:
            return upright_size(image.size, _pending_orientation(image, container))
    except (UnreadablePhoto, *_DAMAGE):
        return container.size


def _decode_rendered(path: str, container: Container, long_side: int | None) -> Decoded:
    try:
        check_size(*container.size)
        if is_float_tiff(container):
            image, space = open_float_tiff(container)
            return Decoded(image, image.size, 1, space)
        with jpeg_xl.open_jpeg_xl(container) if jpeg_xl.is_jpeg_xl(container) else _open(path) as header:
            size, orientation, space = header.size, _pending_orientation(header, container), _space(header, container)
            if long_side:
                header.draft(None, fitted(size, long_side))
            image = jpeg.decoded(container.data, header) if container.data[:2] == jpeg.START else header
            image.load()
    except _DAMAGE as error:
        if getattr(error, "errno", None):
            raise
        ends_early = re.search("truncated|end of|not enough|not large enough|eof", str(error), re.IGNORECASE)
        raise UnreadablePhoto(
            CUT_SHORT if ends_early else f"The file is damaged or cut short ({str(error).strip()})."
        ) from error
    return Decoded(eight_bit(image), size, orientation, space)


def _decode_file(path: str, turn: int, long_side: int | None) -> Decoded:
    with opened(path) as container:
        is_raw = formats.is_raw(path) and container.data[:2] != jpeg.START
        decoded = decode_raw(container, long_side) if is_raw else _decode_rendered(path, container, long_side)
    return replace(decoded, orientation=turned(decoded.orientation, turn))


def decode(source: Source, long_side: int | None = None) -> Decoded:
    """At least `long_side` pixels where the file has them; None asks for the sensor's own.

    Of a RAW+JPEG pair the JPEG is read, being quicker, unless it is damaged or too small.
    """
    files, turns = source
    if len(files) > 1:
        try:
            rendered = _decode_file(files[1], turns.companion, long_side)
            with opened(files[0]) as container:
                if long_side or max(rendered.size) >= FULL_SIZE_FROM * max(container.size):
                    return rendered
        except (UnreadablePhoto, FileNotFoundError):
            pass
    return _decode_file(files[0], turns.first, long_side)


def check(path: str) -> None:
    """Raises UnreadablePhoto for a damaged file."""
    decode(Source([path]), 1)
