"""Which marks a scanned shot has: those of the photos that it comes from, and what its files say. Pure."""

import time
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

from wholeframe.catalog.face_notes import FaceNote
from wholeframe.catalog.matching import Copy, Decision, Keep, Relation
from wholeframe.catalog.reconciling import Reading, SyncState, first_reading, merge, reread, turn_crops
from wholeframe.geometry import to_upright, turn_between, turned, upright_size
from wholeframe.photos import formats
from wholeframe.photos.facts import Role, ScannedFile, ScannedSidecar, Turns, role_of
from wholeframe.photos.marks import Statement
from wholeframe.photos.sidecars import sidecar_kind

SAME_SHAPE_WITHIN = 0.01


class Picture(NamedTuple):
    """What one of a photo's files held when it was last read."""

    fingerprint: str | None
    size: tuple[int, int]


@dataclass
class Ancestor:
    """A photo in the catalog that a scanned shot is, or comes from."""

    state: SyncState
    row: Any  # of the table of photos
    pictures: dict[Role, Picture]
    fingerprints: set[str | None]  # all that its files have ever had

    @property
    def turns(self) -> Turns:
        return Turns(self.row.turn, self.row.companion_turn)


class Inheritance(NamedTuple):
    """What a shot has after the scan."""

    state: SyncState
    stack: int | None = None
    lost_its_crop: bool = False
    face_notes: tuple[FaceNote, ...] = ()
    reviewed: bool = False


def ancestors_of(decision: Decision) -> dict[int, bool]:
    """The ids of the photos whose marks count, the main one first, and for each whether its file has left it."""
    found: dict[int, bool] = {}
    for match in decision.matches:
        for known in match.lineage if match.relation is not Relation.UNREADABLE else ():
            # What was half written may have been any picture, so its marks count only if a person gave them.
            if known.whole or known.marked or known.holds(match.file):
                found[known.photo_id] = known.has_left or known.path == match.file.path
    main = decision.photo_id if isinstance(decision, Keep) else decision.source_id if isinstance(decision, Copy) else 0
    return dict(sorted(found.items(), key=lambda ancestor: ancestor[0] != main))


def _same_shape(first: float, second: float) -> bool:
    return abs(first / second - 1) < SAME_SHAPE_WITHIN


def _is_reframed(before: Picture | None, file: ScannedFile, change: int, looks_alike: bool | None) -> bool:
    """A crop may have been baked in. A copy that is only smaller looks as it did. `change` is that of its turn."""
    if before is None or before.fingerprint == file.fingerprint or not all(before.size + file.size):
        return False
    size = upright_size(file.size, change)
    if not _same_shape(before.size[0] / before.size[1], size[0] / size[1]):
        return True
    return before.size != size and not looks_alike


def _take_off_crop(state: SyncState) -> None:
    """As if a person had, so that no sidecar brings it back and the next sync clears it."""
    state.marks["crop"], state.marked["crop"] = None, time.time()


def _fit_crop(
    ancestor: Ancestor, files: list[ScannedFile], looks_alike: Mapping[str, bool | None], turns: Turns
) -> SyncState:
    """The ancestor's marks, with its crop as it lies on these files; or without, if they are framed anew."""
    state, first = deepcopy(ancestor.state), files[0]
    reframed = (
        _is_reframed(ancestor.pictures.get(role_of(file.path)), file, change, looks_alike.get(file.path))
        for file, change in zip(files, map(turn_between, ancestor.turns, turns), strict=False)
    )
    if state.marks["crop"] and any(reframed):
        _take_off_crop(state)
    elif first.fingerprint in ancestor.fingerprints:
        turn_crops(state, turn_between(ancestor.row.orientation, turned(first.metadata.orientation, turns.first)))
    return state


def _with_crop_turned(said: Statement, turn: int) -> Statement:
    """A scan reads a crop as it lies on the file, before it is known which sidecars are the photo's own."""
    return said | {"crop": to_upright(said["crop"], turn)} if said.get("crop") else said


def _is_for_another_shape(sidecar: ScannedSidecar, first: ScannedFile) -> bool:
    owner = sidecar.owner
    if owner is None or not owner.aspect or first.fingerprint in owner.fingerprints or not all(first.size):
        return False
    return not _same_shape(owner.aspect, first.size[0] / first.size[1])


def _from_files_alone(
    readings: list[Reading], sidecars: Sequence[ScannedSidecar], first: ScannedFile, turn: int
) -> SyncState:
    state = first_reading(readings)
    misfits = [_with_crop_turned(one.said, turn) for one in sidecars if _is_for_another_shape(one, first)]
    if any(said.get("crop", ()) == state.marks["crop"] for said in misfits):
        _take_off_crop(state)
    return state


def inherit(
    decision: Decision,
    sidecars: Sequence[ScannedSidecar],
    ancestors: Mapping[int, Ancestor],
    looks_alike: Mapping[str, bool | None],
    turns: Turns,
) -> Inheritance:
    """`sidecars` are the shot's own, without strays."""
    files = decision.shot.files
    readings = [Reading(formats.suffix(file.path), file.said, True) for file in files[::-1] if file.said is not None]
    readings += [Reading(sidecar_kind(sidecar.path), sidecar.said, False) for sidecar in sidecars]
    readings = [reading._replace(said=_with_crop_turned(reading.said, turns.first)) for reading in readings]
    if not (related := ancestors_of(decision)):
        return Inheritance(_from_files_alone(readings, sidecars, files[0], turns.first))

    main, *others = related
    state = _fit_crop(ancestors[main], files, looks_alike, turns)
    lost_its_crop = bool(ancestors[main].state.marks["crop"] and not state.marks["crop"])
    for other in others:
        merge(state, _fit_crop(ancestors[other], files, looks_alike, turns), other_has_left=related[other])
    reread(state, readings, is_copy=isinstance(decision, Copy))
    stack = next(filter(None, (ancestors[photo_id].row.stack for photo_id in related)), None)
    notes = next(filter(None, (ancestors[photo_id].row.face_notes for photo_id in related)), ())
    return Inheritance(state, stack, lost_its_crop, notes, ancestors[main].row.reviewed)
