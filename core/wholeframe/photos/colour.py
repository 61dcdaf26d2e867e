"""Brings pixels of any depth and gamut to 8-bit sRGB."""

import io
import struct
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageCms

BACKDROP = (255, 255, 255)  # behind transparent pixels
_SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
# With a fixed date in its header, so that exporting a photo twice gives the same bytes.
SRGB_PROFILE = _SRGB.tobytes()[:24] + struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + _SRGB.tobytes()[36:]
# Linear light in other primaries to linear sRGB, by the code of ITU-T H.273 or, for Adobe RGB, by name.
_TO_SRGB: dict[int | str, list[list[float]]] = {
    9: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    11: [[1.1575, -0.1550, -0.0026], [-0.0415, 1.0457, -0.0042], [-0.0181, -0.0786, 1.0966]],
    12: [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]],
    "adobe": [[1.3983, -0.3983, 0], [0, 1, 0], [0, -0.0429, 1.0429]],
}
_LINEAR, _SRGB_CURVE, _PQ, _HLG = 8, 13, 16, 18
_GAMMAS = {4: 2.2, 5: 2.8, _LINEAR: 1.0, 17: 2.6}  # by the code of a transfer function
_PROBE = Image.fromarray(np.array(list(product(range(0, 256, 51), repeat=3)), np.uint8)[None])


class Coded(NamedTuple):
    """A colour space with no profile to apply."""

    primaries: int | str | bytes  # a key of _TO_SRGB, or the ICC profile that has them
    transfer: int = _SRGB_CURVE
    gamma: float | None = None  # in place of `transfer`

    @property
    def is_hdr(self) -> bool:
        return self.transfer in (_PQ, _HLG)


Space = bytes | Coded | None  # bytes are an ICC profile, and None is sRGB
ADOBE_RGB: Space = Coded("adobe", gamma=2.19921875)


def coded(primaries: int, transfer: int) -> Coded | None:
    is_plain = primaries not in _TO_SRGB and transfer not in (_PQ, _HLG, *_GAMMAS)
    return None if is_plain else Coded(primaries, transfer, _GAMMAS.get(transfer))


def _hdr_codes(profile: bytes) -> Space:
    """An ICC profile's own curves cannot hold HDR, so it names its codes as well."""
    table = profile[132 : 132 + 12 * min(int.from_bytes(profile[128:132]), 200)]
    for at in (at for at in range(0, len(table), 12) if table[at : at + 4] == b"cicp"):
        codes = profile[int.from_bytes(table[at + 4 : at + 8]) + 8 :][:2]
        if codes[1:] and codes[1] in (_PQ, _HLG):
            return Coded(codes[0], codes[1])
    return None


def space_of(info: dict[Any, Any]) -> Space:
    """From what Pillow has read of a file."""
    if profile := info.get("icc_profile"):
        return _hdr_codes(profile) or bytes(profile)
    if (gamma := info.get("gamma")) and "srgb" not in info and 0.5 < gamma < 2:  # a PNG's; 0.45 stands for sRGB
        return Coded(1, gamma=1 / gamma)
    codes = info.get("nclx_profile") or {}
    return coded(codes.get("color_primaries", 1), codes.get("transfer_characteristics", _SRGB_CURVE))


def _encoded(light: np.ndarray) -> Image.Image:
    steps = np.linspace(0, 1, 4096)
    codes = np.where(steps <= 0.0031308, steps * 12.92, 1.055 * steps ** (1 / 2.4) - 0.055) * 255
    return Image.fromarray(codes.round().astype(np.uint8)[(light.clip(0, 1) * 4095 + 0.5).astype(np.uint16)])


def from_floats(samples: np.ndarray, profile: bytes) -> tuple[Image.Image, Space]:
    """They are linear light unless the profile says otherwise. Eight bits of that would band, so it gets a curve."""
    samples = np.nan_to_num(samples.astype(np.float32), copy=False)
    grey = np.asarray(to_srgb(Image.new("RGB", (1, 1), (128,) * 3), profile))[0, 0, 1]
    if profile and abs(int(grey) - 188) > 3:
        return Image.fromarray((samples.clip(0, 1) * 255 + 0.5).astype(np.uint8)), space_of({"icc_profile": profile})
    return _encoded(samples), Coded(profile) if profile else None


def eight_bit(image: Image.Image) -> Image.Image:
    """In L, RGB or CMYK, the modes that resample well, with any transparency flattened."""
    if image.mode == "F":
        return from_floats(np.asarray(image), b"")[0]
    if image.mode.startswith("I"):  # Pillow's own conversion clips these to white
        return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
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
        mode = "L" if source.profile.xcolor_space.strip() == "GRAY" else "RGB" if mode == "L" else mode
        transform, probe = ImageCms.buildTransform(source, _SRGB, mode, "RGB"), _PROBE.convert(mode)
        change = np.asarray(transform.apply(probe), int) - np.asarray(probe.convert("RGB"))
        return None if abs(change).max() <= 3 else (mode, transform)  # most profiles are sRGB, whatever their name
    except (OSError, ImageCms.PyCMSError):  # a damaged or mismatched profile: viewers assume sRGB too
        return None


def _linear_levels(transfer: int, gamma: float | None) -> np.ndarray:
    """Light for each of the 256 codes, with diffuse white at 1."""
    code = np.linspace(0, 1, 256)
    if transfer == _PQ:
        power = code ** (1 / 78.84375)
        return (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** 6.27739 * 10_000 / 203
    if transfer == _HLG:
        scene = np.where(code <= 0.5, code**2 / 3, (np.exp((code - 0.55991) / 0.17883) + 0.28467) / 12)
        return scene / 0.265
    if gamma:
        return code**gamma
    return np.where(code <= 0.04045, code / 12.92, ((code + 0.055) / 1.055) ** 2.4)


def _matrix(primaries: int | str | bytes) -> Any:
    if not isinstance(primaries, bytes):
        return _TO_SRGB.get(primaries)
    profiles = _SRGB.profile, ImageCms.ImageCmsProfile(io.BytesIO(primaries)).profile
    sides = [[one.red_colorant, one.green_colorant, one.blue_colorant] for one in profiles]
    in_xyz = [np.array([colorant[0] for colorant in side if colorant]).T for side in sides]
    return np.linalg.solve(*in_xyz) if in_xyz[1].shape == (3, 3) else None


def _from_coded(image: Image.Image, space: Coded) -> Image.Image:
    light = _linear_levels(space.transfer, space.gamma).astype(np.float32)[np.asarray(image.convert("RGB"))]
    if (matrix := _matrix(space.primaries)) is not None:
        light = light @ np.array(matrix, np.float32).T
    if space.is_hdr:  # roll the highlights off rather than clip them
        light = np.where(light < 0.5, light, 1 - 0.25 / np.maximum(light, 0.5))
    return _encoded(light)


def to_srgb(image: Image.Image, space: Space) -> Image.Image:
    if isinstance(space, Coded):
        return _from_coded(image, space)
    if space and (found := _icc_transform(space, image.mode)):
        return found[1].apply(image.convert(found[0]))
    return image if image.mode == "RGB" else image.convert("RGB")
