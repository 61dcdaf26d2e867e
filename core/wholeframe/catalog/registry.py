"""Writes the decisions of one part of a scan to the catalog, inside one transaction."""

import json
import os
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from wholeframe.catalog.analyses import copy_analyses
from wholeframe.catalog.catalog import update_photos
from wholeframe.catalog.inheritance import Ancestor, Picture, ancestors_of, inherit
from wholeframe.catalog.matching import Copy, Decision, FileMatch, Keep, Known, Relation
from wholeframe.catalog.ownership import KnownSidecar, is_stray
from wholeframe.catalog.reconciling import SyncState
from wholeframe.catalog.records import marks_from_json, marks_to_json
from wholeframe.catalog.schema import files, members, photos
from wholeframe.catalog.sidecar_records import Catalogued, SidecarRecord, known_sidecars, record_sidecars
from wholeframe.geometry import WHOLE, turned, upright_size
from wholeframe.photos.facts import ScannedFile, ScannedSidecar, Shot, Turns, corrected_time, role_of
from wholeframe.photos.finding import stamp_of
from wholeframe.photos.marks import MARKS
from wholeframe.photos.orientation import turns_of
from wholeframe.photos.sidecars import sidecar_kind

Row = dict[str, Any]


def _read_ancestors(connection: Connection, ids: set[int]) -> dict[int, Ancestor]:
    found = {}
    for row in connection.execute(select(photos).where(photos.c.id.in_(ids))) if ids else ():
        marks = {name: getattr(row, name) for name in MARKS}
        state = SyncState(marks, marks_from_json(row.synced_json), row.seen, json.loads(row.marked_json or "{}"))
        found[row.id] = Ancestor(state, row, {}, set())
    for row in connection.execute(select(files).where(files.c.photo_id.in_(ids))) if ids else ():
        found[row.photo_id].fingerprints.add(row.fingerprint)
        if row.current:
            found[row.photo_id].pictures[row.role] = Picture(row.fingerprint, (row.width or 0, row.height or 0))
    return found


def _camera_facts(first: ScannedFile, turns: Turns) -> Row:
    width, height = upright_size(first.size, turns.first)
    return {
        "orientation": turned(first.metadata.orientation, turns.first),
        "turn": turns.first,
        "companion_turn": turns.companion,
        "frame": None if first.frame == WHOLE else first.frame,
        "camera": first.metadata.camera,
        "exif_json": json.dumps(first.metadata.exif),
        "width": width or None,
        "height": height or None,
        "warning": None,
    }


def _file_facts(file: ScannedFile) -> Row:
    return {
        "current": True,
        "fingerprint": file.fingerprint,
        "digest": file.digest,
        "whole": file.whole,
        "width": file.size[0] or None,
        "height": file.size[1] or None,
        "taken": file.metadata.taken,
        "inode": file.status.inode,
        "changed": file.status.changed,
    }


def _mark_columns(state: SyncState) -> Row:
    marked_json = json.dumps(state.marked) if state.marked else None
    return state.marks | {"marked_json": marked_json, "synced_json": marks_to_json(state.synced), "seen": state.seen}


def _has_the_same_files(ancestor: Ancestor, matches: list[FileMatch], stamp: int) -> bool:
    fingerprints = {picture.fingerprint for picture in ancestor.pictures.values()} - {None}
    return ancestor.row.stamp == stamp and fingerprints <= {match.file.fingerprint for match in matches}


def _turns(shot: Shot, own: list[ScannedSidecar], ancestor: Ancestor | None) -> Turns:
    first = shot.files[0]
    is_as_it_was = (
        ancestor is not None
        and first.fingerprint in [picture.fingerprint for picture in ancestor.pictures.values()]
        and turned(first.metadata.orientation, ancestor.turns.first) == ancestor.row.orientation
    )
    before = ancestor.turns if ancestor and is_as_it_was else Turns()
    has_an_unread_sidecar = bool(shot.notes)  # which decides nothing
    return before if has_an_unread_sidecar else turns_of(shot.files, own, was_turned=before != Turns())


def _former_path(sidecar: ScannedSidecar, decision: Decision) -> str:
    """Where it lay, if it has come along with its photo's folder."""
    lineage = decision.matches[0].lineage
    return os.path.join(os.path.dirname(lineage[-1].path), os.path.basename(sidecar.path)) if lineage else sidecar.path


class Registry:
    """Gathers the rows that the decisions come to, and writes each kind in one statement."""

    def __init__(self, connection: Connection, decisions: Sequence[Decision], world: Known) -> None:
        self._connection, self._world = connection, world
        related = {known.photo_id for one in decisions for match in one.matches for known in match.lineage}
        self._ancestors = _read_ancestors(connection, related)
        paths = [(one.path, _former_path(one, made)) for made in decisions for one in made.shot.sidecars]
        self._known_sidecars = known_sidecars(connection, list({path for both in paths for path in both}))
        self._next_id = (connection.scalar(select(func.max(photos.c.id))) or 0) + 1
        self._new_photos: list[Row] = []
        self._kept_photos: dict[int, Row] = {}
        self._new_files: list[Row] = []
        self._kept_files: list[Row] = []
        self._unread_files: list[int] = []
        self._sidecars: list[SidecarRecord] = []
        self._same_analyses: dict[int, int] = {}
        self._displaced: set[int] = set()  # ids of photos that had one of the scanned paths
        self._placeholders: set[int] = set()  # those among them that were only half written
        self._left: set[int] = set()  # ids of photos whose file has turned up at another path
        self.notices: list[str] = []

    def add(self, decision: Decision, family_stamp: int) -> int:
        """Returns the id of the shot's photo."""
        matches = sorted(decision.matches, key=lambda match: role_of(match.file.path))
        values: Row = {"offline": False, "error": None, "family_stamp": family_stamp}
        if isinstance(decision, Keep):
            photo_id = source_id = decision.photo_id
            self._kept_photos[photo_id] = values
        else:
            photo_id, source_id = self._next_id, decision.source_id if isinstance(decision, Copy) else 0
            self._next_id += 1
            values["id"] = photo_id
            self._new_photos.append(values)

        source = self._ancestors.get(source_id)
        # An unreadable file decides nothing, so its photo stays as it was.
        if is_read := not any(
            one.relation is Relation.UNREADABLE and one.known.photo_id == photo_id for one in matches
        ):
            own = self._own_sidecars(decision, photo_id)
            turns = _turns(decision.shot, own, source)
            values |= _camera_facts(matches[0].file, turns) | self._marks(decision, own, turns)
        else:
            turns = self._ancestors[photo_id].turns
        values["stamp"] = stamp = turns.folded_into(stamp_of(match.file.status for match in matches))
        unchanged = source is not None and _has_the_same_files(source, matches, stamp)
        if is_read and source and unchanged:  # the decoder has since told us better
            values |= {name: getattr(source.row, name) for name in ("width", "height", "warning")}
        if unchanged and photo_id != source_id:
            self._same_analyses[photo_id] = source_id
        for match in matches:
            self._add_file(match, photo_id, unchanged)
        return photo_id

    def _came_along(self, sidecar: ScannedSidecar, decision: Decision) -> KnownSidecar | None:
        """The record of it in its photo's former folder. A known stray stays one, though copying changed its time."""
        known = self._known_sidecars.get(_former_path(sidecar, decision))
        strays = [kind for related in ancestors_of(decision) for kind in self._ancestors[related].row.strays]
        return known._replace(stamp=None) if known and sidecar_kind(sidecar.path) in strays else known

    def _own_sidecars(self, decision: Decision, photo_id: int) -> list[ScannedSidecar]:
        shot, own_sidecars = decision.shot, []
        if not shot.sidecars:
            return []
        own = {file.fingerprint for file in shot.files}
        own = own.union(*(self._ancestors[related].fingerprints for related in ancestors_of(decision)))
        for sidecar in shot.sidecars:
            known, stamp = self._known_sidecars.get(sidecar.path), stamp_of([sidecar.status])
            was_its_own = known is not None and known.photo_id == photo_id and known.stamp == stamp
            came_along = None if known else self._came_along(sidecar, decision)
            if was_its_own or not is_stray(sidecar, known or came_along, shot, own, Catalogued(self._connection)):
                own_sidecars.append(sidecar)
                self._sidecars.append(SidecarRecord(sidecar.path, photo_id, stamp, sidecar.said))
            elif came_along and not sidecar.owner:
                self._sidecars.append(SidecarRecord(sidecar.path, came_along.photo_id, stamp, sidecar.said))
        return own_sidecars

    def _marks(self, decision: Decision, own: list[ScannedSidecar], turns: Turns) -> Row:
        inherited = inherit(decision, own, self._ancestors, self._world.looks_alike, turns)
        if inherited.lost_its_crop:
            self.notices.append(f"{decision.shot.paths[0]} is framed differently now, so its crop was taken off.")
        strays = tuple(sidecar_kind(sidecar.path) for sidecar in decision.shot.sidecars if sidecar not in own)
        correction = next((sidecar.taken for sidecar in own[::-1] if sidecar.taken is not None), None)
        taken = corrected_time(decision.shot.files[0].metadata.taken, correction)
        others = {name: getattr(inherited, name) for name in ("stack", "face_notes", "reviewed")}
        return _mark_columns(inherited.state) | others | {"strays": strays, "taken": taken}

    def _add_file(self, match: FileMatch, photo_id: int, unchanged: bool) -> None:
        file, known = match.file, match.known if match.lineage else None
        for occupant in self._world.at_path.get(file.path, ()):
            if occupant.in_place:
                self._displaced.add(occupant.photo_id)
                if not occupant.whole and occupant in match.lineage and match.relation is not Relation.UNREADABLE:
                    self._placeholders.add(occupant.photo_id)
        values = _file_facts(file)
        if known and unchanged:
            values["digest"] = file.digest or known.digest
        if known and known.photo_id == photo_id and match.relation is Relation.UNREADABLE:
            self._unread_files.append(known.id)
        elif known and known.photo_id == photo_id and match.relation is Relation.SAME:
            self._kept_files.append(values | {"file": known.id})
        else:
            moved = known is not None and known.holds(file) and (known.has_left or known.path == file.path)
            origin = known.id if known and moved else None
            place = {"photo_id": photo_id, "role": role_of(file.path), "path": file.path, "origin": origin}
            self._new_files.append(values | place)
            if known and moved:
                self._left.add(known.photo_id)

    def _write_files(self) -> None:
        execute = self._connection.execute
        if self._kept_photos:
            staying = [*self._unread_files, *(row["file"] for row in self._kept_files)]
            former = files.c.photo_id.in_(self._kept_photos) & files.c.current & files.c.id.not_in(staying)
            execute(update(files).where(former).values(current=False))
        if self._kept_files:
            execute(update(files).where(files.c.id == bindparam("file")), self._kept_files)
            # They are at their own paths, so what seemed to have moved from there was a copy.
            execute(
                update(files).where(files.c.origin.in_(row["file"] for row in self._kept_files)).values(origin=None)
            )
        if self._new_files:
            execute(insert(files), self._new_files)

    def write(self) -> list[int]:
        """Returns the ids of the photos that were there before, and have changed."""
        connection, kept = self._connection, self._kept_photos
        if self._new_photos:
            connection.execute(insert(photos), self._new_photos)
        copy_analyses(connection, self._same_analyses)
        gone = self._displaced - kept.keys()
        update_photos(connection, kept)
        update_photos(connection, {photo_id: {"offline": True} for photo_id in gone})
        # A folder that is renamed back leaves no trace in a stamp, and marks may have been given meanwhile.
        update_photos(connection, {photo_id: {"family_stamp": 0} for photo_id in self._left - kept.keys()})
        if placeholders := self._placeholders & gone:
            connection.execute(delete(members).where(members.c.photo_id.in_(placeholders)))
        self._write_files()
        record_sidecars(connection, self._sidecars)
        return [*kept, *gone]
