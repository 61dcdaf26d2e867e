"""How a signal or a mark is declared. Its column, sort, filters, bar, printed field and XMP follow from that."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from wholeframe.geometry import Box


class Kind(Enum):
    """What a field holds."""

    NUMBER = auto()
    COUNT = auto()
    CHOICE = auto()
    BOX = auto()
    TEXT = auto()
    WORDS = auto()  # a tuple of texts


class Order(Enum):
    """Which end of a field comes first when photos are sorted by it."""

    HIGH_FIRST = auto()
    LOW_FIRST = auto()


class Between(NamedTuple):
    """A filter that passes numbers from `low` up to, but not at, `below`."""

    low: float = -math.inf
    below: float = math.inf


class OneOf:
    """A filter that passes these values."""

    def __init__(self, *values: Any) -> None:
        self.values = values


IS_SET = Between(1)  # a filter for a box, a text or words


class Analyser(NamedTuple):
    """What measures some signals. Raising its version has it, and no other, look at each photo again."""

    name: str
    version: int


@dataclass(frozen=True)
class Field:
    """A signal or a mark."""

    title: str
    kind: Kind = Kind.NUMBER
    choices: tuple[Any, ...] = ()  # in the order of sorting
    sort: Order | None = None
    filters: Mapping[str, Between | OneOf] = dataclasses.field(default_factory=dict)  # by title
    group: str = ""  # of its filters, where that is not its own title
    bar: bool = False  # it runs from 0 to 1, and the side panel shows it
    printed: bool = True
    alias: str = ""  # its name on the command line, where that is not its own
    analyser: Analyser | None = None  # of a signal that is stored
    xmp: str = ""  # of a text or words; the other marks are spelled differently by each editor

    def parsed(self, value: Any) -> Any:
        """From the form that it has in JSON."""
        if self.kind is Kind.WORDS:
            return tuple(value or ())
        if value is None:
            return None
        if self.kind is Kind.CHOICE:
            return self.choices[self.choices.index(value)]
        return Box(*value) if self.kind is Kind.BOX else value

    def numbers(self, values: list[Any]) -> list[Any]:
        """To sort and filter by. None is unknown."""
        if self.kind is Kind.CHOICE:
            return list(map({choice: code for code, choice in enumerate(self.choices)}.get, values))
        return values if self.kind in (Kind.NUMBER, Kind.COUNT) else list(map(bool, values))


def declare(field: Field, blank: Any = None) -> Any:
    return dataclasses.field(default=blank, metadata={"declared": field})


def declared(record: type) -> dict[str, Field]:
    return {found.name: found.metadata["declared"] for found in dataclasses.fields(record) if found.metadata}
