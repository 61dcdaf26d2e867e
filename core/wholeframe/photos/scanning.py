"""Reads what can be known of a family of files without decoding them, and pairs RAW with JPEG."""

import os
from contextlib import suppress

from wholeframe.errors import UnreadablePhoto
from wholeframe.geometry import upright_size
from wholeframe.photos import formats, raw
from wholeframe.photos.container import Container, opened
from wholeframe.photos.credits import with_credits
from wholeframe.photos.decoding import upright_size_of
from wholeframe.photos.editors import Placement, read_marks
from wholeframe.photos.facts import ScannedFile, ScannedSidecar, Shot, is_precise
from wholeframe.photos.finding import Family, status_of
from wholeframe.photos.fingerprint import (
    digest,
    fingerprint,
    former_fingerprint,
    is_uncompressed,
    pixel_span,
    reaches_its_end,
)
from wholeframe.photos.marks import Statement
from wholeframe.photos.metadata import read_metadata
from wholeframe.photos.orientation import editors_orientation
from wholeframe.photos.sidecars import existing_sidecars, read_owner, read_sidecar
from wholeframe.photos.times import time_in
from wholeframe.photos.xmp import BadXmp, Packet

PAIR_TOLERANCE_S = 1.0  # some cameras give only one file of a pair its sub-seconds
FRAME_GAP_S = 0.02  # where both have them, so much apart is another frame of a burst


def _embedded_marks(container: Container, placement: Placement) -> Statement:
    said: Statement = {}
    if (stars := container.number("Image.Rating")) in range(1, 6):
        said["stars"] = int(stars or 0)
    if xmp := container.xmp:
        with suppress(BadXmp):
            said |= read_marks(Packet(xmp), placement)
    return with_credits(container, said)


def _read(path: str) -> ScannedFile:
    file = ScannedFile(path, status_of(path))  # first, so that a change while it is read shows at the next scan
    with suppress(OSError, UnreadablePhoto), opened(path) as container:  # decoding will name the cause
        file.metadata = read_metadata(container)
        if formats.is_raw(path):
            stored, file.metadata.orientation = raw.sensor(container)
            file.frame = raw.shown_frame(stored, container.preview_size())
            size = round(stored[0] * file.frame.width), round(stored[1] * file.frame.height)
            file.size = upright_size(size, file.metadata.orientation)
        else:
            file.size = upright_size_of(path, container)
            file.digest = digest(container) if all(file.size) and is_uncompressed(container) else None
        span = pixel_span(container)
        file.whole = all(file.size) and reaches_its_end(container, span)
        if all(file.size) or file.metadata.taken is not None:  # else its bytes may be those of any damaged file
            file.fingerprint, file.former_fingerprint = fingerprint(container, span), former_fingerprint(container)
        file.said = _embedded_marks(container, Placement(file.metadata.orientation, file.frame))
    return file


def _are_a_pair(first: ScannedFile, second: ScannedFile) -> bool:
    one, other = first.metadata.taken, second.metadata.taken
    tolerance = FRAME_GAP_S if is_precise(one) and is_precise(other) else PAIR_TOLERANCE_S
    if one is None or other is None or abs(one - other) >= tolerance:
        return False
    return formats.is_raw(first.path) and formats.suffix(second.path) in formats.JPEG | formats.HEIF


def _paired(files: list[ScannedFile]) -> list[Shot]:
    shots: list[Shot] = []
    for file in sorted(files, key=lambda file: not formats.is_raw(file.path)):
        if partner := next((one for one in shots if len(one.files) == 1 and _are_a_pair(one.files[0], file)), None):
            partner.files.append(file)
        else:
            shots.append(Shot([file]))
    return shots


def _read_sidecars(shot: Shot, family: Family) -> None:
    placement = Placement(shot.files[0].metadata.orientation, shot.files[0].frame)
    for path in filter(os.path.exists, existing_sidecars(shot.paths, family)):
        try:
            status, packet = status_of(path), read_sidecar(path)
        except (BadXmp, OSError) as error:
            shot.notes.append(f"The marks in {path} were not read: {error}.")
        else:
            facts = read_marks(packet, placement), read_owner(packet), time_in(packet), editors_orientation(packet)
            shot.sidecars.append(ScannedSidecar(path, status, *facts))
    shot.sidecars.sort(key=lambda sidecar: sidecar.status.modified)


def scan(families: list[Family]) -> list[list[Shot]]:
    found = []
    for family in families:
        found.append(_paired([_read(path) for path in family.photos]))
        for shot in found[-1]:
            _read_sidecars(shot, family)
    return found


def read_files(paths: list[str]) -> list[ScannedFile]:
    return [_read(path) for path in paths]


def read_cameras(paths: list[str]) -> list[tuple[float | None, str]]:
    """From the headers alone: each one's capture time and camera."""
    found: list[tuple[float | None, str]] = []
    for path in paths:
        found.append((None, ""))
        with suppress(OSError, UnreadablePhoto), opened(path) as container:
            metadata = read_metadata(container)
            found[-1] = metadata.taken, metadata.camera
    return found


def read_digests(paths: list[str]) -> list[str | None]:
    digests: list[str | None] = []
    for path in paths:
        digests.append(None)
        with suppress(OSError, UnreadablePhoto), opened(path) as container:
            digests[-1] = digest(container)
    return digests
