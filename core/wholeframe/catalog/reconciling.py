"""How marks found in files, and the marks of another photo of the same shot, meet a photo's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wholeframe.fields import Kind
from wholeframe.geometry import Box, to_upright
from wholeframe.photos.marks import BLANK, MARKS, Marks, Statement, parsed, same


class Reading(NamedTuple):
    """What one of a photo's files says now."""

    source: str  # the file's suffix, or a sidecar's kind
    said: Statement
    embedded: bool


@dataclass
class SyncState:
    """A photo's marks, and how they stand with its files."""

    marks: Statement = field(default_factory=BLANK.copy)
    synced: Statement = field(default_factory=BLANK.copy)  # as they last agreed with the files
    seen: dict[str, Statement] = field(default_factory=dict)  # what each source said when last read or written
    marked: dict[str, float] = field(default_factory=dict)  # when each mark was last given here


def first_reading(readings: list[Reading]) -> SyncState:
    """The last to name a mark is believed. But cameras write a rating of 0 unasked, so only a sidecar can clear one."""
    marks = BLANK.copy()
    for reading in readings:
        marks |= parsed({name: value for name, value in reading.said.items() if value or not reading.embedded})
    return SyncState(marks, marks.copy(), {reading.source: reading.said for reading in readings})


def merge(state: SyncState, other: SyncState, other_has_left: bool) -> None:
    """Take what two photos of one shot were given. While `other` is at its own path, it replaces no human mark."""
    for name in MARKS:
        mine, theirs = state.marked.get(name, 0), other.marked.get(name, 0)
        is_later = theirs > mine and (other_has_left or not mine)
        fills_a_gap = not mine and not state.marks[name]
        if is_later or fills_a_gap:
            state.marks[name], state.synced[name] = other.marks[name], other.synced[name]
            if theirs:
                state.marked[name] = theirs


def merged_words(mine: Sequence[str], theirs: Sequence[str] | None, seen: Sequence[str] | None) -> tuple[str, ...]:
    """With what each side has added and removed since the file said `seen`. A file with none has removed none."""
    kept = [word for word in mine if not theirs or word in theirs or word not in (seen or ())]
    return tuple(dict.fromkeys([*kept, *(word for word in theirs or () if word not in (seen or ()))]))


def _declined(name: str) -> str:
    return f"declined {name}"


def turn_crops(state: SyncState, turn: int) -> None:
    """The photo has been turned, and every crop that is known of it turns along."""
    for said in (state.marks, state.synced, *state.seen.values()) if turn != 1 else ():
        for name in ("crop", _declined("crop")):
            if said.get(name):
                said[name] = to_upright(Box(*said[name]), turn)


def _may_take(state: SyncState, name: str, theirs: Any, reading: Reading, is_copy: bool) -> bool:
    """Whether a value that is new in this file may become the photo's mark."""
    given_here = name in state.marked
    if same(theirs, state.seen.get(reading.source, {}).get(_declined(name))):
        return False
    if reading.embedded and reading.source not in state.seen:  # it has just joined the photo, with the camera's mark
        return not given_here and not state.marks[name]
    if is_copy:  # its files may be older than the marks that it starts with
        return not given_here
    return same(state.marks[name], state.synced[name])


def _reread(state: SyncState, reading: Reading, is_copy: bool) -> Statement:
    """Returns what the source is now remembered to say."""
    seen = dict(state.seen.get(reading.source, {}))
    for name in MARKS:
        theirs = reading.said.get(name)
        if same(theirs, seen.get(name)):
            continue
        if same(theirs, state.marks[name]):
            seen[name] = state.synced[name] = state.marks[name]
        elif not theirs:
            continue  # only a person, here, clears a mark
        elif MARKS[name].kind is Kind.WORDS and not (is_copy and name in state.marked):
            state.marks[name] = merged_words(state.marks[name], theirs, seen.get(name))
            seen[name] = state.synced[name] = theirs
        elif _may_take(state, name, theirs, reading, is_copy):
            seen[name] = state.synced[name] = state.marks[name] = theirs
        else:
            seen[name if reading.embedded else _declined(name)] = theirs
    return seen


def reread(state: SyncState, readings: list[Reading], is_copy: bool) -> None:
    """Take up what was set in another program, unless it would replace an unsynced mark or clear any.

    What a sidecar says and is not taken up stays different from `seen`, which is how a sync knows to ask.
    """
    state.seen = {reading.source: _reread(state, reading, is_copy) for reading in readings}
    for name, mine in state.marks.items():
        if mine and not any(same(reading.said.get(name), mine) for reading in readings):
            state.synced[name] = BLANK[name]


def contested(mine: Marks, theirs: Statement, seen: Statement) -> list[str]:
    """The marks that another program changed, to something other than ours, since we read them."""
    changed = [name for name in MARKS if not same(theirs.get(name), seen.get(name))]
    return [name for name in changed if not same(theirs.get(name), getattr(mine, name))]
