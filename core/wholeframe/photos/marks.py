"""What a person says about a photo."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from wholeframe.fields import IS_SET, Between, Field, Kind, OneOf, Order, declare, declared
from wholeframe.geometry import Box


class Flag(StrEnum):
    """Whether a photo is kept."""

    PICK = "pick"
    REJECT = "reject"


class Label(StrEnum):
    """A colour label."""

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"


@dataclass
class Marks:
    """Every mark of a photo. One that was not given is blank: None, 0 or empty."""

    stars: int = declare(
        Field(
            "Stars",
            Kind.COUNT,
            sort=Order.HIGH_FIRST,
            filters={"No stars": OneOf(0)}
            | {"★" * stars + (" or more" if stars < 5 else ""): Between(stars) for stars in range(1, 6)},
        ),
        blank=0,
    )
    flag: Flag | None = declare(
        Field(
            "Flag",
            Kind.CHOICE,
            (Flag.REJECT, None, Flag.PICK),
            sort=Order.HIGH_FIRST,
            filters={
                "Picks": OneOf(Flag.PICK),
                "Unflagged": OneOf(None),
                "Not rejected": OneOf(None, Flag.PICK),
                "Rejects": OneOf(Flag.REJECT),
            },
        )
    )
    label: Label | None = declare(
        Field(
            "Colour label",
            Kind.CHOICE,
            (None, *Label),
            sort=Order.HIGH_FIRST,
            filters={label.title(): OneOf(label) for label in Label},
            group="Label",
        )
    )
    # Of the upright photo.
    crop: Box | None = declare(Field("Crop", Kind.BOX, filters={"Cropped": IS_SET}, group="State"))
    caption: str | None = declare(
        Field("Caption", Kind.TEXT, filters={"With a caption": IS_SET}, group="State", xmp="dc:description")
    )
    keywords: tuple[str, ...] = declare(Field("Keywords", Kind.WORDS, xmp="dc:subject"), blank=())
    creator: str | None = declare(Field("Creator", Kind.TEXT, xmp="dc:creator"))
    copyright: str | None = declare(Field("Copyright", Kind.TEXT, xmp="dc:rights"))


MARKS = declared(Marks)
BLANK: dict[str, Any] = vars(Marks())
# What one file says, by the name of the mark. A mark it is silent on is left out, which is not the same as 0.
Statement = dict[str, Any]


def plain_text(text: str) -> str | None:
    """Without what XML cannot hold, so that it comes back from a sidecar as it went."""
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "", re.sub("\r\n?", "\n", text)).strip() or None


def plain_words(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(plain_text, words))))


def parsed(statement: Statement) -> Statement:
    """From JSON, or from a statement that may say "none" in any way."""
    return {name: MARKS[name].parsed(value) if value else BLANK[name] for name, value in statement.items()}


def same(first: Any, second: Any) -> bool:
    """Compare two values of one mark. A crop comes back from a sidecar rounded, and words in any order."""
    if not (first and second):
        return not (first or second)
    if not isinstance(first, tuple | list):
        return first == second
    if isinstance(first[0], str):
        return set(first) == set(second)
    return all(abs(one - other) < 1e-4 for one, other in zip(first, second, strict=True))
