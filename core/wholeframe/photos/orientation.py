"""Which way up a photo is, where its XMP or a sidecar has a say."""

from collections.abc import Sequence

from wholeframe.geometry import turn_between, upright_size
from wholeframe.photos import formats
from wholeframe.photos.facts import ScannedFile, ScannedSidecar, Turns
from wholeframe.photos.xmp import Packet

NAME, OUR_ECHO = "tiff:Orientation", "wholeframe:Orientation"
COPIED_WITHIN_NS = 60 * 10**9  # a copy gives a file and its sidecar new times, in either order
_TURNED_BY_CONTAINER = formats.HEIF | {".avif", ".jxl"}  # editors differ on whether their XMP counts that turn in


def orientation_in(packet: Packet) -> int | None:
    return {str(value): value for value in range(1, 9)}.get((packet.get(NAME) or "").strip())


def editors_orientation(sidecar: Packet) -> int | None:
    return None if sidecar.get(NAME) == sidecar.get(OUR_ECHO) else orientation_in(sidecar)


def echo_orientation(packet: Packet, orientation: int) -> None:
    """It only repeats the file's, and is noted as ours so that it never undoes a later turn of the file."""
    for name in (NAME, OUR_ECHO):
        packet.set(name, str(orientation))


def align_orientation(sidecar: Packet, path: str, orientation: int) -> None:
    """For a sidecar that is being written, since its new time would bring an outdated orientation back into force."""
    if orientation_in(sidecar) not in (None, orientation) and formats.suffix(path) not in _TURNED_BY_CONTAINER:
        echo_orientation(sidecar, orientation)


def _is_turned_already(companion: ScannedFile, raw: ScannedFile, said: int, turn: int) -> bool:
    """An editor may write the turn into a pair's JPEG as well: into its EXIF, or into its pixels."""
    if upright_size((0, 1), turn) != (0, 1) and all(raw.size + companion.size):
        return (companion.size[0] > companion.size[1]) != (raw.size[0] > raw.size[1])
    return companion.metadata.orientation == said


def turns_of(files: Sequence[ScannedFile], sidecars: Sequence[ScannedSidecar], was_turned: bool) -> Turns:
    """`sidecars` has the newest last. With `was_turned`, one has turned this very picture before."""
    first, newest = files[0], next((one for one in sidecars[::-1] if one.orientation), None)
    if newest is None or newest.orientation is None or formats.suffix(first.path) in _TURNED_BY_CONTAINER:
        return Turns()
    may_be_rewritten = formats.holds_own_xmp(first.path) or not formats.is_raw(first.path)
    if may_be_rewritten and not was_turned and first.status.modified > newest.status.modified + COPIED_WITHIN_NS:
        return Turns()  # the file itself may have been turned since
    turn = turn_between(first.metadata.orientation, newest.orientation)
    return Turns(turn, 1 if len(files) < 2 or _is_turned_already(files[1], first, newest.orientation, turn) else turn)
