"""Which way up a photo is, where its XMP or a sidecar has a say."""

from collections.abc import Sequence

from wholeframe.geometry import turn_between
from wholeframe.photos import formats
from wholeframe.photos.facts import ScannedFile, ScannedSidecar
from wholeframe.photos.xmp import Packet

NAME = "tiff:Orientation"
COPIED_WITHIN_NS = 60 * 10**9  # a copy gives a file and its sidecar new times, in either order
_TURNED_BY_CONTAINER = formats.HEIF | {".avif", ".jxl"}  # editors differ on whether their XMP counts that turn in


def orientation_in(packet: Packet) -> int | None:
    return {str(value): value for value in range(1, 9)}.get((packet.get(NAME) or "").strip())


def turn_of(file: ScannedFile, sidecars: Sequence[ScannedSidecar]) -> int:
    """What an editor has turned the photo by, in a sidecar alone. `sidecars` has the newest last."""
    newest = next((one for one in sidecars[::-1] if one.orientation), None)
    if newest is None or newest.orientation is None or formats.suffix(file.path) in _TURNED_BY_CONTAINER:
        return 1
    may_be_rewritten = formats.holds_own_xmp(file.path) or not formats.is_raw(file.path)
    if may_be_rewritten and file.status.modified > newest.status.modified + COPIED_WITHIN_NS:
        return 1  # the file itself may have been turned since
    return turn_between(file.metadata.orientation, newest.orientation)


def align_orientation(sidecar: Packet, path: str, orientation: int) -> None:
    """For a sidecar that is being written, since its new time would bring an outdated orientation back into force."""
    if orientation_in(sidecar) not in (None, orientation) and formats.suffix(path) not in _TURNED_BY_CONTAINER:
        sidecar.set(NAME, str(orientation))
