"""RAW files: the camera's own preview where it is large enough, else LibRaw's development."""

import io
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import rawpy
from PIL import Image

from wholeframe.errors import UnreadablePhoto
from wholeframe.geometry import WHOLE, Box, centred
from wholeframe.photos.container import Container
from wholeframe.photos.fingerprint import pixel_span
from wholeframe.photos.formats import FULL_SIZE_FROM
from wholeframe.photos.metadata import read_orientation, read_space
from wholeframe.photos.pixels import CUT_SHORT, Decoded, check_size, cut, fitted

USABLE_PREVIEW = 1000  # pixels on the long side
SMALLEST_PREVIEW = 320
_ORIENTATION_BY_FLIP = {0: 1, 1: 2, 2: 4, 3: 3, 4: 5, 5: 8, 6: 6, 7: 7}


def _libraw(container: Container) -> Any:
    raw = rawpy.RawPy()
    if container.path.isascii():  # then it need not read the whole file, and no encoding can go wrong
        raw.open_file(container.path)
    else:
        container.data.seek(0)
        raw.open_buffer(container.data)
    return raw


def _picture_area(sizes: Any) -> Box:
    """Of what LibRaw develops, the part that is not the border or the padding of tiles."""
    left, top = sizes.crop_left_margin - sizes.left_margin, sizes.crop_top_margin - sizes.top_margin
    right, bottom = left + sizes.crop_width, top + sizes.crop_height
    if 0 <= left < right <= sizes.width and 0 <= top < bottom <= sizes.height:
        return Box(left / sizes.width, top / sizes.height, right / sizes.width, bottom / sizes.height)
    return WHOLE


def sensor(container: Container) -> tuple[tuple[int, int], int]:
    """The size of the stored picture, and its orientation. exiv2's size, which counts padding, is the last resort."""
    size, orientation = container.size, read_orientation(container)
    with suppress(rawpy.LibRawError, OSError), _libraw(container) as raw:
        sizes, area = raw.sizes, _picture_area(raw.sizes)
        size = round(sizes.width * area.width), round(sizes.height * area.height)
        orientation = orientation or _ORIENTATION_BY_FLIP.get(sizes.flip)
    return size, orientation or 1


def shown_frame(sensor_size: tuple[int, int], shown: tuple[int, int] | None) -> Box:
    """The part of the sensor in a camera's JPEG, which may be set to another shape."""
    if not shown or not all(sensor_size) or max(shown) < USABLE_PREVIEW:
        return WHOLE
    aspect = sensor_size[0] / sensor_size[1]
    target = max(shown) / min(shown)
    target = target if aspect >= 1 else 1 / target
    return WHOLE if abs(target / aspect - 1) < 0.03 else centred(aspect, target)


def _is_cut_short(container: Container, size: tuple[int, int]) -> bool:
    # LibRaw develops such a file into noise without complaint. No RAW gets by on a quarter bit a pixel.
    return pixel_span(container)[1] > len(container.data) or len(container.data) * 32 < size[0] * size[1]


def _previews(container: Container) -> Iterator[bytes]:
    yield from container.previews()
    with suppress(rawpy.LibRawError, OSError), _libraw(container) as raw:
        if (thumb := raw.extract_thumb()).format == rawpy.ThumbFormat.JPEG:
            yield thumb.data


def _preview(container: Container, long_side: int | None, wanted: float) -> tuple[Image.Image | None, tuple[int, int]]:
    """A whole preview with the `wanted` side or else the largest, and its size before it was scaled down."""
    best: tuple[Image.Image | None, tuple[int, int]] = None, (0, 0)
    for data in _previews(container):
        with suppress(OSError, SyntaxError):
            image = Image.open(io.BytesIO(data), formats=["JPEG"])
            size = image.size
            if max(size) <= max(best[1]):
                continue
            check_size(*size)
            image.draft(None, fitted(size, long_side))
            image.load()
            best = image, size
        if max(best[1]) >= wanted:
            break
    return best


def _develop(container: Container, long_side: int | None) -> tuple[Image.Image, tuple[int, int]]:
    with _libraw(container) as raw:
        size, area = (raw.sizes.width, raw.sizes.height), _picture_area(raw.sizes)
        check_size(*size)
        half = long_side is not None and max(size) >= 2 * long_side
        # Automatic brightening would make the frames of a bracket alike; a fixed lift keeps them apart.
        pixels = raw.postprocess(
            use_camera_wb=True, no_auto_bright=True, bright=1.5, gamma=(2.4, 12.92), half_size=half, user_flip=0
        )
    image = cut(Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels), area)  # a monochrome camera's
    return image, (round(size[0] * area.width), round(size[1] * area.height)) if half else image.size


def decode_raw(container: Container, long_side: int | None) -> Decoded:
    sensor_size, orientation = sensor(container)
    wanted = max(USABLE_PREVIEW, min(long_side or math.inf, FULL_SIZE_FROM * max(sensor_size)))
    image, preview_size = _preview(container, long_side, wanted)
    frame = shown_frame(sensor_size, preview_size)
    left, top, right, bottom = frame.pixels(*sensor_size)
    size = max((right - left, bottom - top), preview_size, key=max)
    enough = USABLE_PREVIEW if long_side else max(USABLE_PREVIEW, FULL_SIZE_FROM * max(size))

    problem = CUT_SHORT if _is_cut_short(container, sensor_size) else None
    if max(preview_size) < enough and not problem:
        try:
            developed, (width, height) = _develop(container, long_side)
        except (rawpy.LibRawIOError, rawpy.LibRawDataError, OSError):
            problem = CUT_SHORT
        except rawpy.LibRawError:
            problem = "The RAW data cannot be read: the file is cut short or damaged, or the camera is too new."
        else:
            size = round(width * frame.width), round(height * frame.height)
            return Decoded(cut(developed, frame), size, orientation)
    if image is None or max(preview_size) < SMALLEST_PREVIEW:
        raise UnreadablePhoto(problem)
    if max(preview_size) >= FULL_SIZE_FROM * max(size):
        size = preview_size
    return Decoded(
        image, size, orientation, read_space(container), problem and f"{problem} This is its embedded preview."
    )
