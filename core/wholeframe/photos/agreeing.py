"""Writes a copy's metadata so that its EXIF, IPTC and XMP tell one story."""

from contextlib import suppress

import exiv2

from wholeframe.photos.container import Container
from wholeframe.photos.credits import align_credits
from wholeframe.photos.facts import Resolved
from wholeframe.photos.places import aligned_place
from wholeframe.photos.sidecars import read_sidecar
from wholeframe.photos.tags import remove_tag, set_tags
from wholeframe.photos.times import align_time
from wholeframe.photos.xmp import BadXmp, Packet

_PERCENT = (0, 1, 25, 50, 75, 99)  # Windows' spelling of the stars


def readable(sidecars: list[str]) -> list[Packet]:
    """The scan has told of any that is not."""
    packets = []
    for path in sidecars:
        with suppress(BadXmp):
            packets.append(read_sidecar(path))
    return packets


def with_facts(
    image: exiv2.Image, packet: Packet, source: Container, sidecars: list[str], facts: Resolved, place: bool = True
) -> bytes:
    """The whole file. `sidecars` has the newest last."""
    exif, stars = image.exifData(), facts.marks.stars
    for tag, value in {"Rating": stars, "RatingPercent": _PERCENT[stars]}.items():
        if remove_tag(exif, f"Exif.Image.{tag}"):
            exif[f"Exif.Image.{tag}"] = value
    if packet.get("MicrosoftPhoto:Rating") is not None:
        packet.set("MicrosoftPhoto:Rating", str(_PERCENT[stars]))
    align_credits(image, source, facts.marks)
    align_time(image, packet, source, facts.taken)
    if place:
        packets = readable(sidecars)[::-1]
        with suppress(BadXmp):
            packets += [] if source.text("GPSInfo.GPSLatitude") else [Packet(source.xmp)]
        set_tags(exif, aligned_place(packet, packets))
    image.setXmpPacket(packet.to_bytes(wrapped=True).decode())
    image.writeXmpFromPacket(True)
    image.writeMetadata()
    return bytes(image.data())
