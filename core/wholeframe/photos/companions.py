"""The files that go wherever a photo goes: its clip, its voice note, and editors' sidecars and versions."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from wholeframe.photos import formats

_MEDIA = formats.PHOTO | formats.VIDEO


def _owner(name: str, names: set[str]) -> str:
    """The name without an editor's additions: IMG.CR2 for IMG.CR2.pp3, and for darktable's duplicate IMG_01.CR2.xmp."""
    inner, suffix = os.path.splitext(name)
    if suffix.lower() not in formats.SIDECAR or formats.suffix(inner) not in _MEDIA:
        return name
    original = re.sub(r"_\d{2,}(?=\.\w+$)", "", inner)
    return original if inner.casefold() not in names and original.casefold() in names else inner


def by_stem(names: Iterable[str]) -> dict[str, list[str]]:
    """One folder's files, under the stem that they share, as it is spelled in the first of them."""
    names = sorted(names, key=lambda name: (formats.suffix(name) not in formats.PHOTO, name))
    present, spellings = {name.casefold() for name in names}, dict[str, str]()
    groups = defaultdict(list)
    for name in names:
        stem = os.path.splitext(_owner(name, present))[0]
        groups[spellings.setdefault(stem.lower(), stem)].append(name)
    return groups


class Companions:
    """Lists each folder once."""

    def __init__(self) -> None:
        self._folders: dict[str, dict[str, list[str]]] = {}

    def of(self, files: Sequence[str]) -> list[str]:
        """Of one photo's files; without the XMP sidecars that have its own name, whose owner takes more to tell."""
        return list(dict.fromkeys(path for file in files for path in self._beside(file, files)))

    def _beside(self, file: str, own: Sequence[str]) -> list[str]:
        folder, name = os.path.split(file)
        if folder not in self._folders:
            self._folders[folder] = {stem.lower(): names for stem, names in by_stem(os.listdir(folder)).items()}
        stem = os.path.splitext(name)[0]
        found = []
        for other in self._folders[folder].get(stem.lower(), ()):
            inner, suffix = os.path.splitext(other.lower())
            is_anothers = formats.suffix(inner) in formats.PHOTO - {formats.suffix(path) for path in own}
            is_plain_xmp = suffix == ".xmp" and stem.lower() in (inner, os.path.splitext(inner)[0])
            if suffix in formats.SIDECAR | formats.CLIP and not (is_anothers or is_plain_xmp):
                found.append(os.path.join(folder, other))
        return found
