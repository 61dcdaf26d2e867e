"""Which photos an export takes, the same for the window and the command line."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np

from wholeframe.catalog.records import Photo
from wholeframe.culling.selection import parse_amount
from wholeframe.library.browsing import in_order
from wholeframe.library.table import PhotoTable
from wholeframe.photos.marks import Flag


class Which(StrEnum):
    """The rule that chooses among the photos."""

    ALL = "all"
    PICKS = "picks"
    TOP = "top"
    BEST = "best"

    @property
    def is_ranked(self) -> bool:
        return self in (Which.TOP, Which.BEST)


@dataclass(frozen=True)
class ExportSelection:
    """A rule, and what it is applied to."""

    which: Which
    sources: Sequence[str | Path]  # the folders and files of the shoot
    target: Path
    amount: int | str = 0  # for a ranked rule: a count, or a text such as "10%"
    only: frozenset[int] | None = None  # ids, where the user has chosen by hand

    def candidates(self, photos: Sequence[Photo]) -> list[bool]:
        """What lies in a target folder inside the shoot has been delivered already."""
        target = self.target.resolve()
        holds_the_shoot = any(Path(source).resolve().is_relative_to(target) for source in self.sources)
        delivered = () if holds_the_shoot else (os.path.join(target, ""),)
        return [
            not photo.path.startswith(delivered)
            and (self.which is not Which.PICKS or photo.flag == Flag.PICK)
            and (self.only is None or photo.id in self.only)
            for photo in photos
        ]

    def rows(self, table: PhotoTable) -> list[int]:
        """In order of score."""
        among = np.array(self.candidates(table.photos), bool)
        if not self.which.is_ranked:
            return in_order(table, np.flatnonzero(among).tolist())
        count = parse_amount(self.amount, int(among.sum())) if isinstance(self.amount, str) else self.amount
        return in_order(table, (table.best if self.which is Which.BEST else table.top)(count, among=among))
