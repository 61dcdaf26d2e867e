"""TIFFs of floating-point samples, as editors export for HDR. Pillow reads only grey ones."""

import numpy as np
from PIL import Image

from wholeframe.photos.colour import Space, from_floats
from wholeframe.photos.container import Container

_FLOAT = 3


def is_float_tiff(container: Container) -> bool:
    return container.data[:2] in (b"II", b"MM") and container.number("Image.SampleFormat") == _FLOAT


def open_float_tiff(container: Container) -> tuple[Image.Image, Space]:
    """Upright."""
    import cv2

    try:
        samples = cv2.imdecode(np.frombuffer(container.data[:], np.uint8), cv2.IMREAD_UNCHANGED)
    except cv2.error:
        samples = None
    if samples is None:
        raise ValueError("of floating-point TIFFs, only whole ones of 32 or 64 bits can be read")
    profile = bytes(map(int, container.text("Image.InterColorProfile").split()))
    return from_floats(samples[..., 2::-1] if samples.ndim == 3 else samples, profile)
