"""A JPEG's parts, what follows its picture, and whether its picture is sound."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import simplejpeg
from PIL import Image

from wholeframe.errors import UnreadablePhoto
from wholeframe.photos.pixels import CUT_SHORT

START, END = b"\xff\xd8", b"\xff\xd9"
DAMAGED = "The file is damaged: part of its picture is missing or garbled."
_SCAN, _APP2 = 0xDA, 0xE2
_PADDING = 64  # bytes; many a sound file has a few too many


def segments(data: Any) -> Iterator[tuple[int, int]]:
    """The marker and start of each, up to and with the first scan."""
    at = 2
    while len(head := data[at : at + 4]) == 4 and head[0] == 0xFF:
        if head[1] == 0xFF:
            at += 1
            continue
        yield head[1], at
        if head[1] == _SCAN:
            return
        at += 2 + int.from_bytes(head[2:])


def scan_start(data: Any) -> int:
    return next((at for marker, at in segments(data) if marker == _SCAN), len(data))


def samsung_trailer(data: Any) -> int | None:
    """Where it starts. A panorama's picture may end there, with no marker of its own."""
    with suppress(struct.error):
        directory = len(data) - 8 - int.from_bytes(data[-8:-4], "little")
        if data[-4:] == b"SEFT" and directory > 0 and data[directory : directory + 4] == b"SEFH":
            entries = struct.iter_unpack("<4xI4x", data[directory + 12 : -8])
            return max(0, directory - max((back for (back,) in entries), default=0))
    return None


def _picture(data: Any) -> tuple[bytes, bool]:
    """Without what follows it, and whether it had its own end."""
    limit = samsung_trailer(data) or len(data)
    end = data.find(END, scan_start(data), limit)
    return (data[: end + 2], True) if end > 0 else (data[:limit] + END, False)


def _shows_damage(complaint: str, picture: bytes) -> bool:
    if extra := re.search(r"(\d+) extraneous bytes before marker 0x(d.)", complaint):
        count = int(extra[1])
        is_padding = count < _PADDING or (extra[2] == "d9" and len(set(picture[-count:-2])) == 1)
        return not is_padding or bytes(4096) in picture[scan_start(picture) : -count - 4096]
    return bool(re.search("(?i)premature end|bad huffman|bad arithmetic|instead of RST", complaint))


def decoded(data: Any, header: Image.Image) -> Image.Image:
    """At the size that `header` was drafted to. Pillow would pass a garbled picture without a word."""
    picture, has_its_end = _picture(data)
    if not has_its_end and header.info.get("progressive") and samsung_trailer(data) is None:
        raise UnreadablePhoto(CUT_SHORT)
    space, size = {"L": "GRAY", "CMYK": "CMYK"}.get(header.mode, "RGB"), header.size
    try:
        pixels = simplejpeg.decode_jpeg(picture, space, min_width=size[0], min_height=size[1], strict=True)
        if pixels.shape[1::-1] == size and space != "CMYK":
            return Image.fromarray(pixels[..., 0] if space == "GRAY" else pixels)
    except ValueError as complaint:
        if _shows_damage(str(complaint), picture):
            raise UnreadablePhoto(DAMAGED if has_its_end else CUT_SHORT) from None
    image = Image.open(io.BytesIO(picture), formats=["JPEG"])
    image.draft(None, size)
    image.load()
    return image


def _index_at(data: Any) -> int | None:
    """Of the Multi-Picture index, from where its offsets count."""
    return next((at + 8 for marker, at in segments(data) if (marker, data[at + 4 : at + 8]) == (_APP2, b"MPF\0")), None)


def with_its_index_mended(copy: bytes, original: Any) -> bytes:
    """The index finds a gain map or a second view by its distance, which new metadata in between changes."""
    base, former_base = _index_at(copy), _index_at(original)
    if base is None or former_base is None:
        return copy
    growth, mended = scan_start(copy) - scan_start(original), bytearray(copy)
    order = "<" if copy[base : base + 2] == b"II" else ">"
    directory = base + struct.unpack_from(f"{order}I", copy, base + 4)[0]
    for number in range(struct.unpack_from(f"{order}H", copy, directory)[0]):
        tag, _, length, entries = struct.unpack_from(f"{order}HHII", copy, directory + 2 + 12 * number)
        for at in range(base + entries + 4, base + entries + length, 16) if tag == 0xB002 else ():
            size, offset = struct.unpack_from(f"{order}II", copy, at)
            moved = (size, offset + growth - (base - former_base)) if offset else (size and size + growth, 0)
            struct.pack_into(f"{order}II", mended, at, *moved)
    return bytes(mended)
