"""Going through a shoot one moment, which is one burst, at a time: what is suggested, and what a key then does."""

from collections.abc import Collection, Sequence
from enum import IntEnum, auto
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from wholeframe.catalog.choices import Choice
from wholeframe.geometry import Box
from wholeframe.library.marking import History
from wholeframe.library.table import PhotoTable
from wholeframe.photos.marks import Flag

USUAL_SHARE = 0.3  # of an album's photos, but never more than one a moment


class Outcome(IntEnum):
    """Where a moment stands."""

    OPEN = auto()
    SUGGESTED = auto()
    PASSED = auto()
    KEPT = auto()


class Decision(NamedTuple):
    """Rows of one moment. Any that it does not name keep their flags."""

    title: str
    keep: Sequence[int] = ()
    unpick: Sequence[int] = ()
    reject: Sequence[int] = ()


def moment_count(table: PhotoTable) -> int:
    return len(table.grouping.burst_starts)


def usual_target(table: PhotoTable) -> int:
    return max(1, min(moment_count(table), round(USUAL_SHARE * len(table))))


def suggest(table: PhotoTable, target: int) -> list[int]:
    """The user's picks, filled up to `target` from the moments that are not yet decided."""
    return table.best(target, among=table["picked"] | (table["reviewed"] == 0))


def outcomes(table: PhotoTable, suggested: Sequence[int]) -> np.ndarray:
    """An Outcome for each moment."""

    def any_of(rows: Any) -> np.ndarray:
        return np.bincount(table["burst"][rows], minlength=moment_count(table)) > 0

    decided, kept = ~any_of(table["reviewed"] == 0), any_of(table["picked"])
    cases = {Outcome.KEPT: decided & kept, Outcome.PASSED: decided, Outcome.SUGGESTED: kept | any_of(list(suggested))}
    return np.select(list(cases.values()), list(cases), Outcome.OPEN)


def opening_frame(table: PhotoTable, moment: int, suggested: Collection[int]) -> int:
    """The one to show first. `suggested` holds photo ids."""
    frames = table.burst_rows(table.grouping.by_burst[table.grouping.burst_starts[moment]])
    picked = table["picked"]
    return min(
        frames, key=lambda row: (not picked[row], table.photos[row].id not in suggested, table["burst_rank"][row])
    )


def same_face_in(table: PhotoTable, row: int, other: int, point: tuple[float, float]) -> tuple[float, float] | None:
    """Where a point on a face has moved to in another frame of its burst."""
    if table["burst"][row] != table["burst"][other]:
        return None
    boxes = dict(
        zip(table.face_findings[other]["track"], (face.box for face in table.photos[other].faces), strict=True)
    )
    for face, track in zip(table.photos[row].faces, table.face_findings[row]["track"], strict=True):
        if face.box.holds(*point) and track in boxes:
            return Box(*point, *point).within(face.box).placed_in(boxes[track]).centre
    return None


class Moment(NamedTuple):
    """One moment, as the user has it before them."""

    table: PhotoTable
    current: int
    suggested: Sequence[int]  # rows of this moment
    is_browsing: bool  # they have moved from the frame that it opened with
    earlier_picks: Sequence[int]  # those that it had when it opened

    @property
    def frames(self) -> list[int]:
        return self.table.burst_rows(self.current)

    @property
    def picks(self) -> list[int]:
        return [row for row in self.frames if self.table.photos[row].flag == Flag.PICK]

    def _usable(self, rows: Sequence[int]) -> list[int]:
        return [row for row in rows if self.table.photos[row].flag != Flag.REJECT]

    @property
    def _this(self) -> list[int]:
        """A bracket is kept whole."""
        return self._usable(self.frames) if self.table["bracket"][self.current] else [self.current]

    def go_on(self) -> Decision:
        """As suggested; or if the user has turned to another frame, with that."""
        photo, picks, suggested = self.table.photos[self.current], self.picks, self._usable(self.suggested)
        if photo.flag or not photo.readable:
            return Decision("Next")
        if picks and not self.is_browsing:
            return Decision("Next")
        if len(picks) == 1 and picks == list(self.earlier_picks) and not self.table["bracket"][self.current]:
            return Decision("Keep this instead", self._this, unpick=picks)
        if picks:
            return Decision("Keep this too", self._this)
        if suggested or self.is_browsing or photo.score is None:
            keep = suggested if self.current in suggested and not self.is_browsing else self._this
            return Decision("Keep" if len(keep) == 1 else f"Keep these {len(keep)}", keep)
        return Decision("Pass")

    def keep_this(self) -> Decision:
        return Decision("Keep", self._this)

    def keep_none(self) -> Decision:
        return Decision("Keep none", unpick=self.picks)

    def keep_only_this(self) -> Decision:
        return Decision(
            "Keep this, reject the rest", self._this, reject=[n for n in self.frames if n not in self._this]
        )


def _merged_choices(table: PhotoTable, decision: Decision, earlier: list[Choice], new: list[Choice]) -> list[Choice]:
    """Earlier ones, such as the wizard's, stand unless their winner has lost its pick or their loser has got one."""
    picked = {table.photos[row].id for row in decision.keep}
    unpicked = {table.photos[row].id for row in (*decision.unpick, *decision.reject)}
    decided = set(map(frozenset, new))
    standing = [(winner, loser) for winner, loser in earlier if winner not in unpicked and loser not in picked]
    return [*new, *(pair for pair in standing if frozenset(pair) not in decided)]


def decide(history: History, moment: Moment, decision: Decision, seen: Collection[int]) -> None:
    """Of the frames that were `seen`, each that is kept is preferred to each that is not, unless that has a fault."""
    table, frames = moment.table, moment.frames
    flags = {row: table.photos[row].flag for row in frames}
    for rows, flag in ((decision.unpick, None), (decision.keep, Flag.PICK), (decision.reject, Flag.REJECT)):
        flags |= dict.fromkeys(rows, flag)
    compared = [row for row in frames if row in seen and not table["bracket"][row]]
    winners = [table.photos[row].id for row in compared if flags[row] == Flag.PICK]
    losers = [table.photos[row].id for row in compared if flags[row] != Flag.PICK and not table.has_a_fault(row)]
    changes = [
        (photo, {"reviewed": True} | ({} if photo.flag == flags[row] else {"flag": flags[row]}))
        for row in frames
        if (photo := table.photos[row])
    ]
    is_unchanged = all(photo.reviewed and len(values) == 1 for photo, values in changes)
    choices = None
    if not is_unchanged:
        earlier = history.catalog.choices([photo.id for photo, _ in changes])
        choices = _merged_choices(table, decision, earlier, list(product(winners, losers)))
    history.apply(decision.title, changes, choices=choices, at=table.photos[moment.current].id)
