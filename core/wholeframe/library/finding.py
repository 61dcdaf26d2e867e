"""Finds photos by what is written: file names, the words among their marks, and people's names."""

import re
import unicodedata

from wholeframe.fields import Kind
from wholeframe.library.table import PhotoTable
from wholeframe.photos.marks import MARKS

_WRITTEN = {name: field.kind for name, field in MARKS.items() if field.kind in (Kind.TEXT, Kind.WORDS)}


def _words(text: str) -> set[str]:
    """Without case or accents. A number stands apart from letters, and without its leading zeros."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return {word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", plain)}


def is_a_file_name(text: str) -> bool:
    """Such as IMG_0086 or 0086.jpg, which says nothing of what a photo shows."""
    return bool(re.fullmatch(r"[\w-]*\d{3,}[\w-]*(\.\w+)?", text.strip()))


def written_matches(table: PhotoTable, text: str) -> list[int]:
    """Rows of the photos that have every word of `text`, in order of capture."""
    wanted, found = _words(text), []
    for row in table["time_rank"].argsort().tolist() if wanted else ():
        photo = table.photos[row]
        texts = [photo.name, (photo.companion or "").rpartition(".")[2]]
        texts += [table.person(one).name or "" for one in photo.persons if one]
        for name, kind in _WRITTEN.items():
            texts += getattr(photo, name) if kind is Kind.WORDS else [getattr(photo, name) or ""]
        if wanted <= _words(" ".join(texts)):
            found.append(row)
    return found
