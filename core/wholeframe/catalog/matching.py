"""Decides which photo each scanned shot is. Pure: it reads neither the disk nor the catalog.

No decision takes a file's row or a mark away from a photo. A picture at a path where it was never seen is a new photo,
which starts with a copy of the marks of its closest twin.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from wholeframe.catalog.known import KnownFile, Twins
from wholeframe.photos.facts import ScannedFile, Shot, is_precise, role_of, same_moment


class Relation(IntEnum):
    """What a scanned file is to a known one. The lowest has the best claim to that one's photo."""

    SAME = 0  # its picture, at its path
    EDITED = 1  # its shot, with new pixels
    UNREADABLE = 2  # at its path, and nothing can be told
    COMPLETED = 3  # at the path of what was half written and never marked
    TWIN = 4  # its picture, at another path
    STRANGER = 5


class FileMatch(NamedTuple):
    """A scanned file and the known files that it comes from."""

    file: ScannedFile
    relation: Relation
    lineage: Sequence[KnownFile] = ()  # the nearest last

    @property
    def known(self) -> KnownFile:
        return self.lineage[-1]


class Keep(NamedTuple):
    """These are a known photo's files."""

    shot: Shot
    matches: list[FileMatch]
    photo_id: int


class Copy(NamedTuple):
    """A new photo, which starts with the marks of a known one."""

    shot: Shot
    matches: list[FileMatch]
    source_id: int


class New(NamedTuple):
    """A picture that was never seen."""

    shot: Shot
    matches: list[FileMatch]


Decision = Keep | Copy | New


@dataclass
class Known:
    """What the catalog held before the scan, and what a look at the disk added to it."""

    at_path: Mapping[str, Sequence[KnownFile]] = field(default_factory=dict)  # the likeliest first
    twins: Mapping[str | None, Twins] = field(default_factory=dict)  # by fingerprint
    looks_alike: Mapping[str, bool | None] = field(default_factory=dict)  # by path: the file, and what was there
    scanned: set[tuple[str | None, int | None]] = field(default_factory=set)  # each fingerprint and inode in the scan


def same_at_path(file: ScannedFile, at_path: Sequence[KnownFile]) -> KnownFile | None:
    for known in at_path:
        # Format 1 kept no fingerprint for the JPEG of a pair.
        unread = known.fingerprint is None and known.whole and file.whole
        if known.holds(file) or (unread and same_moment(known.taken, file.metadata.taken)):
            return known
    return None


def _times_differ(known: KnownFile, file: ScannedFile) -> bool:
    return None not in (known.taken, file.metadata.taken) and not same_moment(known.taken, file.metadata.taken)


def _is_an_edit(known: KnownFile, file: ScannedFile, world: Known) -> bool:
    if is_precise(known.taken) and is_precise(file.metadata.taken):
        return same_moment(known.taken, file.metadata.taken)
    if (known.fingerprint, known.inode) in world.scanned and known.fingerprint != file.fingerprint:
        return False  # it was renamed, so this may be another frame from the same second
    if None not in (known.taken, file.metadata.taken):
        return same_moment(known.taken, file.metadata.taken)
    if known is not world.at_path[file.path][0] or not file.whole:
        return False
    alike = world.looks_alike.get(file.path)
    return known.fingerprint == file.fingerprint if alike is None else alike


def _finishes(occupant: KnownFile, file: ScannedFile, world: Known) -> bool:
    """What was half written has no marks of its own to keep, or has grown into this file, or was this same shot."""
    if occupant.whole or _times_differ(occupant, file):
        return False
    has_grown = bool(occupant.inode) and occupant.inode == file.status.inode
    return not occupant.marked or has_grown or _is_an_edit(occupant, file, world)


def _match_file(file: ScannedFile, world: Known) -> FileMatch:
    at_path, twins = world.at_path.get(file.path, ()), world.twins.get(file.fingerprint)
    occupant = at_path[0] if at_path and at_path[0].in_place else None
    replaces = [occupant] if occupant and _finishes(occupant, file, world) else []

    if same := same_at_path(file, at_path):
        lineage = twins.lineage(same, file) if twins else [same]
        relation = Relation.SAME if len(lineage) == 1 else Relation.TWIN
        return FileMatch(file, relation, [known for known in replaces if known is not same] + lineage)
    if twins and (twin := twins.closest(file)):
        return FileMatch(file, Relation.TWIN, replaces + twins.lineage(twin, file))
    if occupant and not file.whole and not _times_differ(occupant, file):
        return FileMatch(file, Relation.UNREADABLE, [occupant])
    if edited := next((known for known in at_path if file.whole and _is_an_edit(known, file, world)), None):
        return FileMatch(file, Relation.EDITED, [known for known in replaces if known is not edited] + [edited])
    return FileMatch(file, Relation.COMPLETED, replaces) if replaces else FileMatch(file, Relation.STRANGER)


def _match_shot(shot: Shot, world: Known) -> list[FileMatch]:
    """A half-written file has a capture time if it is in a pair, so it cannot draw that into a photo that had none."""
    matches = [_match_file(file, world) for file in shot.files]
    for index, found in enumerate(matches if len(matches) > 1 else ()):
        if found.relation is Relation.UNREADABLE and found.known.taken is None:
            matches[index] = FileMatch(found.file, Relation.STRANGER)
    return matches


def _decide(shot: Shot, matches: list[FileMatch], taken: Mapping[int, Keep]) -> Decision:
    claims = sorted(matches, key=lambda found: found.relation)
    for claim in claims:
        if claim.relation < Relation.TWIN and claim.known.photo_id not in taken:
            return Keep(shot, matches, claim.known.photo_id)
    return Copy(shot, matches, claims[0].known.photo_id) if claims[0].lineage else New(shot, matches)


def match(shots: Sequence[Shot], world: Known) -> list[Decision]:
    """`shots` must hold whole families, since files of one family can be one photo."""
    matched = [(shot, _match_shot(shot, world)) for shot in shots]
    decisions: list[Decision] = []
    kept: dict[int, Keep] = {}
    for shot, matches in sorted(matched, key=lambda pair: pair[1][0].relation is Relation.UNREADABLE):
        first = matches[0]
        if first.relation is Relation.UNREADABLE and len(matches) == 1 and (pair := kept.get(first.known.photo_id)):
            if all(role_of(other.file.path) != role_of(first.file.path) for other in pair.matches):
                pair.matches.append(first)  # it cannot show that it has left its pair
                continue
            matches = [FileMatch(first.file, Relation.STRANGER)]
        decisions.append(decision := _decide(shot, matches, kept))
        if isinstance(decision, Keep):
            kept[decision.photo_id] = decision
    return decisions


def needs_the_whole_scan(file: ScannedFile, world: Known) -> bool:
    """A new picture at a known path is an edit or a stranger, and where the old one went can say which."""
    at_path = world.at_path.get(file.path)
    return bool(at_path) and _match_file(file, world).relation not in (Relation.SAME, Relation.TWIN)
