"""Where a photo was taken, which a copy holds in EXIF though an editor may have put it in XMP."""

import re
from collections.abc import Sequence

from wholeframe.photos.xmp import Packet

_AXES = {"GPSLatitude": "NS", "GPSLongitude": "EW"}


def _coordinate(packet: Packet, axis: str) -> tuple[str, str] | None:
    """From XMP's "53,32.5N" or "53,32,30N" to EXIF's fractions and side."""
    number = r"(\d{1,3}(?:\.\d{1,20})?)"
    if not (
        found := re.fullmatch(rf"{number},{number}(?:,{number})?([{_AXES[axis]}])", packet.get(f"exif:{axis}") or "")
    ):
        return None
    minutes, rest = divmod(
        round((float(found[1]) * 3600 + float(found[2]) * 60 + float(found[3] or 0)) * 10_000), 600_000
    )
    return f"{minutes // 60}/1 {minutes % 60}/1 {rest}/10000", found[4]


def aligned_place(packet: Packet, newest_first: Sequence[Packet]) -> dict[str, str]:
    """The EXIF tags for the place in the first of these that has one. The copy's `packet` is made to agree."""
    for source in newest_first:
        found = {axis: coordinate for axis in _AXES if (coordinate := _coordinate(source, axis))}
        if len(found) == len(_AXES):
            tags = {"Exif.GPSInfo.GPSVersionID": "2 3 0 0"}
            for axis, (fractions, side) in found.items():
                tags |= {f"Exif.GPSInfo.{axis}": fractions, f"Exif.GPSInfo.{axis}Ref": side}
                if packet.get(f"exif:{axis}") is not None:
                    packet.set(f"exif:{axis}", source.get(f"exif:{axis}"))
            return tags
    return {}
