"""Which sidecar belongs to which photo."""

import os
from contextlib import suppress
from pathlib import Path

from wholeframe.photos import formats
from wholeframe.photos.editors import Editor
from wholeframe.photos.finding import Family
from wholeframe.photos.xmp import MAX_BYTES, BadXmp, Packet


def read_sidecar(path: str) -> Packet:
    if not os.path.isfile(path) or os.path.getsize(path) > MAX_BYTES:
        raise BadXmp(f"it is not a file of at most {MAX_BYTES // 10**6} MB")
    return Packet(Path(path).read_bytes())


def sidecar_kind(path: str) -> str:
    """What follows the stem: the same after a rename."""
    inner = formats.suffix(os.path.splitext(path)[0])
    return f"{inner if inner in formats.PHOTO else ''}.xmp"


def _named(family: Family, wanted: str) -> str:
    return next((path for path in family.sidecars if path.casefold() == wanted.casefold()), wanted)


def _short_name(files: list[str], family: Family) -> str | None:
    """IMG.xmp, if it is this photo's and not that of an unrelated photo with the same stem."""
    path = _named(family, os.path.splitext(files[0])[0] + ".xmp")
    claimed = None
    if path in family.sidecars and len(family.photos) > len(files):
        with suppress(BadXmp, OSError):
            claimed = "." + (read_sidecar(path).get("photoshop:SidecarForExtension") or "").lower()
    owner = min(family.photos, key=lambda file: (formats.suffix(file) != claimed, not formats.is_raw(file)))
    return path if owner in files else None


def existing_sidecars(files: list[str], family: Family) -> list[str]:
    if not family.sidecars:
        return []
    names = [_short_name(files, family), *(_named(family, f"{file}.xmp") for file in files)]
    return [name for name in names if name is not None and name in family.sidecars]


def sidecar_for(files: list[str], family: Family, editor: Editor) -> str:
    short = None if editor.keeps_extension else _short_name(files, family)
    return short or _named(family, f"{files[0]}.xmp")
