"""One face and its surroundings, which is all that the readers of focus, expression and identity see."""

from typing import NamedTuple

import cv2
import numpy as np

from wholeframe.geometry import Box
from wholeframe.photos.pixels import Decoded

REACH = 1.1  # from the middle of a face, in its longer sides
LARGEST_SIDE = 512


class Sighting(NamedTuple):
    """Where the detector saw a face, in pixels."""

    confidence: float
    centre: np.ndarray
    size: np.ndarray
    points: np.ndarray  # from the viewer's left: the eyes, the tip of the nose, the corners of the mouth

    @property
    def width(self) -> float:
        return float(self.size[0])

    def moved(self, scale: float, shift: np.ndarray | float = 0) -> "Sighting":
        return Sighting(self.confidence, self.centre * scale + shift, self.size * scale, self.points * scale + shift)


class CloseUp(NamedTuple):
    """Upright sRGB pixels, never enlarged. A point of the photo is at `point * scale + shift` in them."""

    pixels: np.ndarray
    scale: float
    shift: np.ndarray

    @classmethod
    def of(cls, decoded: Decoded, face: Sighting) -> "CloseUp":
        size, reach = np.array(decoded.size), REACH * face.size.max()
        # On whole pixels of the decode, so that nothing is resampled unless it must shrink.
        low = np.floor(np.maximum(face.centre - reach, 0) * decoded.scale) / decoded.scale
        high = np.minimum(np.ceil((face.centre + reach) * decoded.scale) / decoded.scale, size)
        side = max(1, round(LARGEST_SIDE * (high - low).max() / (2 * reach)))
        image = decoded.render(side, Box(*(low / size), *(high / size)), quickly=True)
        scale = max(image.size) / (high - low).max()
        return cls(np.asarray(image), scale, -low * scale)

    def locate(self, face: Sighting) -> Sighting:
        return face.moved(self.scale, self.shift)

    def in_photo(self, face: Sighting) -> Sighting:
        return face.moved(1 / self.scale, -self.shift / self.scale)

    def warped(self, step: complex, corner: complex, side: int) -> np.ndarray:
        """A square patch, turned and scaled. Its point z = x + iy is `corner + step * z` in these pixels."""
        back = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        return cv2.warpAffine(self.pixels, back, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
