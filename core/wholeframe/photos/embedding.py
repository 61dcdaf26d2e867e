"""Full-size copies with their marks inside, and all else in them as it was. The source is only ever read."""

import io
import logging
import re
import struct
from pathlib import Path

import exiv2
import tifffile
import xxhash

from wholeframe.geometry import turned
from wholeframe.photos import formats, jpeg
from wholeframe.photos.agreeing import with_facts
from wholeframe.photos.container import Container, opened
from wholeframe.photos.editors import Editor, Placement, write_marks
from wholeframe.photos.facts import Resolved
from wholeframe.photos.fingerprint import digest
from wholeframe.photos.metadata import read_orientation
from wholeframe.photos.orientation import align_orientation
from wholeframe.photos.xmp import BadXmp, Packet

logging.getLogger("tifffile").disabled = True


def _tiff_images(data: bytes) -> str:
    found = xxhash.xxh3_128()
    try:
        with tifffile.TiffFile(io.BytesIO(data)) as tiff:
            waiting = list(tiff.pages)
            for page in waiting:
                waiting += list(getattr(page, "pages", None) or ()) if len(waiting) < 10_000 else []
                for start, length in zip(page.dataoffsets, page.databytecounts, strict=False):
                    found.update(data[start : start + length])
    except Exception as error:  # tifffile raises many kinds for a damaged tag
        raise ValueError("its pages cannot be listed") from error
    return found.hexdigest()


def _pictures(container: Container) -> list[object]:
    """All that a copy must keep: its pixels, its other pages and previews, and whatever follows them."""
    data, kept = container.data, [digest(container), *container.previews()]
    if data[:2] in (b"II", b"MM"):
        return [*kept, _tiff_images(data[:])]
    return [*kept, data[data.find(b"IEND", data.rfind(b"IDAT")) :]] if data[:4] == b"\x89PNG" else [*kept]


def _counts_from_the_start(data: bytes) -> bool:
    """These trailers find their parts by the distance from the file's start, which new metadata changes."""
    return bool(re.search(rb"AXS[!*].{8}\Z", data[-12:], re.S)) or (
        data[-4:] == b"SEFT" and b"MotionPhoto_Datampv2" in data
    )


def write_embedded(
    path: str, sidecars: list[str], draft: Path, facts: Resolved, editor: Editor, placement: Placement, turn: int
) -> bool:
    """False where the file cannot safely hold the marks, which then need a sidecar."""
    if not formats.holds_own_xmp(path):
        return False
    try:
        with opened(path) as source:
            pictures, packet, data = _pictures(source), Packet(source.xmp), source.data[:]
            if _counts_from_the_start(data):
                return False
            orientation = turned(read_orientation(source) or 1, turn)
            own = placement if formats.is_raw(path) else Placement(orientation)  # a pair's JPEG may be stored otherwise
            write_marks(packet, facts.marks, editor, own, {"stars"})
            align_orientation(packet, path, orientation)
            image = exiv2.ImageFactory.open(data)
            image.readMetadata()
            if turn != 1:
                image.exifData()["Exif.Image.Orientation"] = orientation
            copy = with_facts(image, packet, source, sidecars, facts)
        draft.write_bytes(jpeg.with_its_index_mended(copy, data) if data[:2] == jpeg.START else copy)
        with opened(str(draft)) as written:
            return _pictures(written) == pictures
    except (BadXmp, exiv2.Exiv2Error, ValueError, struct.error):
        return False
