"""JPEG XL. Pillow's plug-in decodes everything on opening, so the size is read here, before its decoder runs."""

import io
import re

import pillow_jxl
from PIL import Image

from wholeframe.photos.container import Container
from wholeframe.photos.pixels import check_size

_RATIOS = (1, 12 / 10, 4 / 3, 3 / 2, 16 / 9, 5 / 4, 2)


def is_jpeg_xl(container: Container) -> bool:
    return container.data[:2] == b"\xff\x0a" or container.data[4:8] == b"JXL "


def stored_size(container: Container) -> tuple[int, int]:
    """From the code stream's size header (ISO 18181-1), whose fields are packed from the lowest bit."""
    start = re.search(rb"(?s)(?:^|jxlc(?:.{8})??|jxlp.{4})\xff\x0a", container.data)
    if start is None:
        raise EOFError("unexpected end of file")
    bits = int.from_bytes(container.data[start.end() : start.end() + 10], "little")

    def take(count: int) -> int:
        nonlocal bits
        bits, value = divmod(bits, 1 << count)
        return value

    def side(small: int) -> int:
        return 8 * (take(5) + 1) if small else take((9, 13, 18, 30)[take(2)]) + 1

    height, ratio = side(small := take(1)), take(3)
    return int(height * _RATIOS[ratio - 1]) if ratio else side(small), height


def open_jpeg_xl(container: Container) -> Image.Image:
    """Upright, unless it is a recompressed JPEG, which comes back as that JPEG."""
    check_size(*stored_size(container))
    is_jpeg, info, data, profile, _ = pillow_jxl.Decoder(num_threads=1)(container.data[:])
    if is_jpeg:
        return Image.open(io.BytesIO(data), formats=["JPEG"])
    image = Image.frombytes(info.mode.replace("F;16", "F"), (info.width, info.height), bytes(data))
    image.info["icc_profile"] = profile
    return image
