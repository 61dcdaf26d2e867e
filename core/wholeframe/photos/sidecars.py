"""Which sidecar belongs to which photo."""

import os
from contextlib import suppress
from pathlib import Path

from wholeframe.photos import formats
from wholeframe.photos.editors import Editor
from wholeframe.photos.facts import Owner
from wholeframe.photos.finding import Family
from wholeframe.photos.xmp import MAX_BYTES, BadXmp, Packet


def read_sidecar(path: str) -> Packet:
    if not os.path.isfile(path) or os.path.getsize(path) > MAX_BYTES:
        raise BadXmp(f"it is not a file of at most {MAX_BYTES // 10**6} MB")
    return Packet(Path(path).read_bytes())


def _number(text: str | None) -> float | None:
    try:
        return float(text or "")
    except ValueError:
        return None


def read_owner(packet: Packet) -> Owner | None:
    if not (fingerprints := packet.get("wholeframe:Pictures")):
        return None
    taken, aspect = (_number(packet.get(f"wholeframe:{name}")) for name in ("Taken", "Aspect"))
    return Owner(packet.get("wholeframe:Extension") or "", tuple(fingerprints.split()), taken, aspect)


def write_owner(packet: Packet, owner: Owner) -> None:
    """So that the marks are never taken for those of a photo that later gets the name."""
    packet.set("wholeframe:Pictures", " ".join(owner.fingerprints) or None)
    packet.set("wholeframe:Extension", owner.extension)
    packet.set("wholeframe:Taken", None if owner.taken is None else repr(owner.taken))
    packet.set("wholeframe:Aspect", f"{owner.aspect:.4f}" if owner.aspect else None)


def extension_of(path: str) -> str:
    """In the case that it has."""
    return os.path.splitext(path)[1][1:]


def sidecar_kind(path: str) -> str:
    """What follows the stem: the same after a rename."""
    inner = formats.suffix(os.path.splitext(path)[0])
    return f"{inner if inner in formats.PHOTO else ''}.xmp"


def _stem(path: str) -> str:
    return os.path.splitext(path)[0]


def _named(family: Family, base: str) -> str:
    """The sidecar called `base`.xmp. One in another case counts, unless it is spelled as another photo is."""
    others = {name for photo in family.photos for name in (photo, _stem(photo))} - {base}
    alike = [path for path in family.sidecars if _stem(path).casefold() == base.casefold()]
    usable = [path for path in alike if _stem(path) not in others]
    return min(usable, key=lambda path: _stem(path) != base, default=f"{base}.xmp")


def _claimed_extension(path: str) -> str:
    with suppress(BadXmp, OSError):
        packet = read_sidecar(path)
        return packet.get("wholeframe:Extension") or packet.get("photoshop:SidecarForExtension") or ""
    return ""


def _short_name(files: list[str], family: Family) -> str | None:
    """IMG.xmp, if it is this photo's and not that of an unrelated photo with the same stem."""
    stem = _stem(files[0])
    if formats.suffix(stem) in formats.PHOTO:  # IMG.dng.xmp is the sidecar of IMG.dng, never of IMG.dng.jpg
        return None
    path = _named(family, stem)
    rivals = [photo for photo in family.photos if photo not in files and _named(family, _stem(photo)) == path]
    claimed = _claimed_extension(path) if rivals and path in family.sidecars else ""

    def claim(file: str) -> tuple[bool, bool, bool, str]:
        extension = extension_of(file)
        return extension != claimed, extension.lower() != claimed.lower(), not formats.is_raw(file), file

    return path if min(files + rivals, key=claim) in files else None


def existing_sidecars(files: list[str], family: Family) -> list[str]:
    if not family.sidecars:
        return []
    shorts = (_short_name(files[index:] + files[:index], family) for index in range(len(files)))  # one a folder
    names = [
        next((name for name in shorts if name in family.sidecars), None),
        *(_named(family, file) for file in files),
    ]
    return [name for name in names if name is not None and name in family.sidecars]


def sidecar_for(files: list[str], family: Family, editor: Editor) -> str:
    short = None if editor.keeps_extension else _short_name(files, family)
    return short or _named(family, files[0])
