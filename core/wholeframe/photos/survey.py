"""Reads what can be known of a family of files without decoding them, and pairs RAW with JPEG."""

import os
from contextlib import suppress

from wholeframe.errors import UnreadablePhoto
from wholeframe.geometry import upright_size
from wholeframe.photos import formats, raw
from wholeframe.photos.container import opened
from wholeframe.photos.decoding import upright_size_of
from wholeframe.photos.editors import Placement, read_marks
from wholeframe.photos.facts import Survey
from wholeframe.photos.finding import Family, stamp
from wholeframe.photos.fingerprint import fingerprint
from wholeframe.photos.marks import Statement
from wholeframe.photos.metadata import read_metadata
from wholeframe.photos.sidecars import existing_sidecars, read_sidecar, sidecar_kind
from wholeframe.photos.xmp import BadXmp, Packet

PAIR_TOLERANCE_S = 1.0  # some cameras give only one file of a pair its sub-seconds


def _read(path: str) -> Survey:
    found = Survey([path])
    with suppress(OSError, UnreadablePhoto), opened(path) as container:  # decoding will name the cause
        found.metadata = read_metadata(container)
        found.fingerprint = fingerprint(container)
        if formats.is_raw(path):
            stored, found.metadata.orientation = raw.sensor(container)
            found.frame = raw.shown_frame(stored, container.preview_size())
            size = round(stored[0] * found.frame.width), round(stored[1] * found.frame.height)
            found.size = upright_size(size, found.metadata.orientation)
        else:
            found.size = upright_size_of(path, container)
        said: Statement = {}
        if (stars := container.number("Image.Rating")) in range(1, 6):
            said["stars"] = int(stars or 0)
        with suppress(BadXmp):
            packet = Packet(container.xmp)
            said |= read_marks(packet, Placement(found.metadata.orientation, found.frame))
            if (packet.get("crs:AlreadyApplied") or "").lower() == "true":  # an editor's export
                said.pop("crop", None)
        found.statements[formats.suffix(path)] = said
    return found


def _same_moment(first: Survey, second: Survey) -> bool:
    one, other = first.metadata.taken, second.metadata.taken
    return one is not None and other is not None and abs(one - other) < PAIR_TOLERANCE_S


def _paired(singles: list[Survey]) -> list[Survey]:
    photos = [found for found in singles if formats.is_raw(found.files[0])]
    raws = photos[:]
    for found in singles:
        if found in raws:
            continue
        partner = next((one for one in raws if len(one.files) == 1 and _same_moment(one, found)), None)
        if partner and formats.suffix(found.files[0]) in formats.JPEG | formats.HEIF:
            partner.files += found.files
            partner.statements = found.statements | partner.statements
        else:
            photos.append(found)
    return photos


def survey(family: Family) -> list[Survey]:
    photos = _paired([_read(path) for path in family.photos])
    for found in photos:
        found.stamp = stamp(found.files)
        placement = Placement(found.metadata.orientation, found.frame)
        sidecars = [path for path in existing_sidecars(found.files, family) if os.path.exists(path)]
        for path in sorted(sidecars, key=os.path.getmtime):
            try:
                found.statements[sidecar_kind(path)] = read_marks(read_sidecar(path), placement)
            except (BadXmp, OSError) as error:
                found.notes.append(f"The marks in {path} were not read: {error}.")
    return photos


def survey_all(families: list[Family]) -> list[list[Survey]]:
    return [survey(family) for family in families]


def fingerprint_of(path: str) -> str | None:
    return _read(path).fingerprint
