"""Captions, keywords, creators and copyright, for one photo or many."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from wholeframe.catalog.records import Photo
from wholeframe.errors import UsageError
from wholeframe.photos.marks import plain_text, plain_words

TEXTS = ("caption", "creator", "copyright")
LONGEST_TEXT = 2000  # IPTC's limit for a caption


@dataclass(frozen=True)
class Description:
    """A change to photos' words. A text that is None stays as it is, and an empty one is cleared."""

    caption: str | None = None
    creator: str | None = None
    copyright: str | None = None
    add_keywords: Sequence[str] = ()
    remove_keywords: Sequence[str] = ()

    def __post_init__(self) -> None:
        texts = [*(getattr(self, name) or "" for name in TEXTS), *self.add_keywords]
        if max(map(len, texts)) > LONGEST_TEXT:
            raise UsageError(f"A caption, credit or keyword can have at most {LONGEST_TEXT:,} letters.")

    def __bool__(self) -> bool:
        return bool(self.add_keywords or self.remove_keywords or any(getattr(self, one) is not None for one in TEXTS))

    def marks_for(self, photo: Photo) -> dict[str, Any]:
        marks: dict[str, Any] = {name: plain_text(text) for name in TEXTS if (text := getattr(self, name)) is not None}
        if self.add_keywords or self.remove_keywords:
            unwanted = {word.casefold() for word in plain_words(self.remove_keywords)}
            kept = [word for word in photo.keywords if word.casefold() not in unwanted]
            known = {word.casefold() for word in kept}
            marks["keywords"] = (
                *kept,
                *(word for word in plain_words(self.add_keywords) if word.casefold() not in known),
            )
        return marks


def split_keywords(text: str) -> tuple[str, ...]:
    return plain_words(text.split(","))


def shared_keywords(photos: Sequence[Photo]) -> list[str]:
    return [word for word in photos[0].keywords if all(word in photo.keywords for photo in photos)]


def in_use(photos: Iterable[Photo], name: str) -> list[str]:
    """For completion, the commonest first."""
    values = (getattr(photo, name) for photo in photos)
    counts = Counter(text for value in values if value for text in ([value] if isinstance(value, str) else value))
    return [text for text, _ in counts.most_common()]
