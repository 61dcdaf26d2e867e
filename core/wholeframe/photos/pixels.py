"""Decoded pixels, and the one path by which they become upright sRGB."""

from dataclasses import dataclass

from PIL import Image

from wholeframe.errors import UnreadablePhoto
from wholeframe.geometry import WHOLE, Box, to_stored, upright_size
from wholeframe.photos.colour import Space, to_srgb
from wholeframe.photos.formats import MAX_PIXELS

CUT_SHORT = "The file is cut short: it may be half-copied."
THUMBNAIL_SIDE = 480
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
Image.MAX_IMAGE_PIXELS = None  # check_size() refuses instead, with a message


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise UnreadablePhoto(
            f"The photo has {width * height // 10**6} megapixels; the limit is {MAX_PIXELS // 10**6}."
        )


def fitted(size: tuple[int, int], long_side: int | None) -> tuple[int, int]:
    """Never larger than `size`."""
    scale = min(1, long_side / max(size)) if long_side else 1
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def cut(image: Image.Image, box: Box) -> Image.Image:
    return image.crop(box.pixels(*image.size))


def shrunk(image: Image.Image, long_side: int | None, quickly: bool = False) -> Image.Image:
    size = fitted(image.size, long_side)
    method = Image.Resampling.HAMMING if quickly else Image.Resampling.LANCZOS
    return image if size == image.size else image.resize(size, method, reducing_gap=1.9)


@dataclass
class Decoded:
    """A photo's pixels as its file stores them, and how to make them upright sRGB."""

    image: Image.Image  # as stored, perhaps at a fraction of its size
    stored_size: tuple[int, int]
    orientation: int = 1
    space: Space = None
    warning: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Of the upright photo at full size."""
        return upright_size(self.stored_size, self.orientation)

    @property
    def scale(self) -> float:
        """The pixels at hand, as a share of the full side."""
        return max(self.image.size) / max(self.stored_size)

    def upright(self, image: Image.Image) -> Image.Image:
        return image.transpose(_TURNS[self.orientation]) if self.orientation in _TURNS else image

    def render(self, long_side: int | None = None, box: Box = WHOLE, quickly: bool = False) -> Image.Image:
        image = self.image
        if box != WHOLE:
            image = cut(image, to_stored(box, self.orientation))
        return self.upright(to_srgb(shrunk(image, long_side, quickly), self.space))
