"""Folders that share a shoot's pairs between them, such as RAW beside JPG, or RAW inside the JPEGs' folder."""

import os
import re
from contextlib import suppress

from wholeframe.photos import formats

_RAW = {"raws", *(suffix[1:] for suffix in formats.RAW)} - {"bay", "cap", "ari", "sti"}
_RENDERED = {"jpg", "jpgs", "jpeg", "jpegs", "heic", "heif", "hif"}


def _kind(name: str) -> tuple[bool, str] | None:
    """Whether it is for RAWs, and the rest of its name, which its sister's must have too."""
    words = re.findall(r"[^\W_]+", name.casefold())
    for is_raw, kinds in ((True, _RAW), (False, _RENDERED)):
        if kinds.intersection(words):
            return is_raw, " ".join(word for word in words if word not in kinds)
    return None


def _inner(folder: str) -> dict[tuple[bool, str], str]:
    with suppress(OSError), os.scandir(folder) as entries:
        named = sorted(
            (entry.path, kind)
            for entry in entries
            if (kind := entry.is_dir(follow_symlinks=False) and _kind(entry.name))
        )
        return {kind: path for path, kind in named}
    return {}


def sister_of(folder: str) -> str | None:
    """Each is the other's."""
    parent, name = os.path.split(folder)
    if (kind := _kind(name)) and (inner := _inner(parent)).get(kind) == folder:
        return inner.get((not kind[0], kind[1])) or (
            parent if len(inner) == 1 and not _kind(os.path.basename(parent)) else None
        )
    inner = {} if kind else _inner(folder)
    return inner.popitem()[1] if len(inner) == 1 else None
