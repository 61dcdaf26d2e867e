"""Brings pixels of any depth and gamut to 8-bit sRGB."""

import io
import struct
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageCms

BACKDROP = (255, 255, 255)  # behind transparent pixels
_SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
# With a fixed date in its header, so that exporting a photo twice gives the same bytes.
SRGB_PROFILE = _SRGB.tobytes()[:24] + struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + _SRGB.tobytes()[36:]
# Linear light in other primaries to linear sRGB, by the code of ITU-T H.273 or, for Adobe RGB, by name.
_TO_SRGB: dict[int | str, list[list[float]]] = {
    9: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    12: [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]],
    "adobe": [[1.3983, -0.3983, 0], [0, 1, 0], [0, -0.0429, 1.0429]],
}
_PQ, _HLG = 16, 18
# An ICC profile, or (primaries, transfer), or None for sRGB.
Space = bytes | tuple[int | str, int | str] | None
ADOBE_RGB: Space = ("adobe", "adobe")


def space_of(info: dict[Any, Any]) -> Space:
    if info.get("icc_profile"):
        return bytes(info["icc_profile"])
    coded = info.get("nclx_profile") or {}
    primaries = coded.get("color_primaries", 1)
    transfer = coded.get("transfer_characteristics", 13)
    return (primaries, transfer) if primaries in _TO_SRGB or transfer in (_PQ, _HLG) else None


def eight_bit(image: Image.Image) -> Image.Image:
    """In L, RGB or CMYK, the modes that resample well, with any transparency flattened."""
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips these to white
        levels = np.asarray(image)
        levels = np.nan_to_num(levels).clip(0, 1) ** (1 / 2.2) * 255 if image.mode == "F" else levels >> 8
        return Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        flat = Image.new("RGB", image.size, BACKDROP)
        flat.paste(image, mask=image)
        return flat
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


@lru_cache(8)
def _icc_transform(profile: bytes, mode: str) -> tuple[str, ImageCms.ImageCmsTransform] | None:
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "srgb" in (source.profile.profile_description or "").lower().split():
            return None
        mode = "L" if source.profile.xcolor_space.strip() == "GRAY" else mode
        return mode, ImageCms.buildTransform(source, _SRGB, mode, "RGB")
    except (OSError, ImageCms.PyCMSError):  # a damaged or mismatched profile: viewers assume sRGB too
        return None


def _linear_levels(transfer: int | str) -> np.ndarray:
    """Light for each of the 256 codes, with diffuse white at 1."""
    code = np.linspace(0, 1, 256)
    if transfer == _PQ:
        power = code ** (1 / 78.84375)
        return (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** 6.27739 * 10_000 / 203
    if transfer == _HLG:
        scene = np.where(code <= 0.5, code**2 / 3, (np.exp((code - 0.55991) / 0.17883) + 0.28467) / 12)
        return scene / 0.265
    if transfer == "adobe":
        return code**2.19921875
    return np.where(code <= 0.04045, code / 12.92, ((code + 0.055) / 1.055) ** 2.4)


def _from_coded(image: Image.Image, primaries: int | str, transfer: int | str) -> Image.Image:
    light = _linear_levels(transfer).astype(np.float32)[np.asarray(image.convert("RGB"))]
    if primaries in _TO_SRGB:
        light = light @ np.array(_TO_SRGB[primaries], np.float32).T
    if transfer in (_PQ, _HLG):  # roll the highlights off rather than clip them
        light = np.where(light < 0.5, light, 1 - 0.25 / np.maximum(light, 0.5))
    steps = np.linspace(0, 1, 4096)
    codes = np.where(steps <= 0.0031308, steps * 12.92, 1.055 * steps ** (1 / 2.4) - 0.055) * 255
    return Image.fromarray(codes.round().astype(np.uint8)[(light.clip(0, 1) * 4095 + 0.5).astype(np.uint16)])


def to_srgb(image: Image.Image, space: Space) -> Image.Image:
    if isinstance(space, tuple):
        return _from_coded(image, *space)
    if space and (found := _icc_transform(space, image.mode)):
        return found[1].apply(image.convert(found[0]))
    return image if image.mode == "RGB" else image.convert("RGB")
