"""Decides which row a file on disk is, so that marks stay with their photo whatever happens to its name."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, insert, literal, literal_column, select

from wholeframe.catalog.catalog import update_photos
from wholeframe.catalog.database import Database, batches
from wholeframe.catalog.reconciling import SyncState, first_reading, rereading
from wholeframe.catalog.records import State, marks_from_json
from wholeframe.catalog.schema import members, photos
from wholeframe.geometry import WHOLE
from wholeframe.photos.facts import Survey
from wholeframe.photos.finding import stamp
from wholeframe.photos.marks import Marks

_LIVE = photos.c.state != literal_column("2")  # spelled as in the partial index, or SQLite will not use it
_BY_PATH = select(photos).where(photos.c.path == bindparam("file"), _LIVE)
_BY_COMPANION = select(photos).where(photos.c.companion == bindparam("file"), _LIVE)
_IDENTITIES = select(photos.c.id, photos.c.path, photos.c.companion, photos.c.stamp, photos.c.state)
_BY_FINGERPRINT = _IDENTITIES.where(photos.c.fingerprint == bindparam("fingerprint"))


def known_files(database: Database, paths: Sequence[str]) -> dict[str, tuple[int, int]]:
    """The row and family stamp of each file that is in the catalog and was there when last looked for."""
    query = select(photos.c.id, photos.c.family_stamp, photos.c.path, photos.c.companion)
    query = query.where(_LIVE, photos.c.state + 0 == State.PRESENT)
    found: dict[str, tuple[int, int]] = {}
    with database.read() as connection:
        for batch in batches(paths):
            for photo_id, family_stamp, *files in connection.execute(query.where(photos.c.path.in_(batch))):
                found |= dict.fromkeys(filter(None, files), (photo_id, family_stamp))
    return found


def _standing(row: Any) -> SyncState:
    return SyncState(Marks(row.stars, row.flag, row.label, row.crop), marks_from_json(row.synced_json), row.seen)


class Registry:
    def __init__(self, connection: Connection, fingerprint_of: Callable[[str], str | None]) -> None:
        self._connection, self._fingerprint_of = connection, fingerprint_of

    def _has_left(self, row: Any, found: Survey) -> bool:
        files = [file for file in (row.path, row.companion) if file]
        if row.state == State.DISPLACED or not os.path.exists(row.path):
            return True
        if row.path in found.files or stamp(files) == row.stamp:
            return False
        return self._fingerprint_of(row.path) != found.fingerprint

    def _moved_here(self, found: Survey) -> Any:
        twins = self._connection.execute(_BY_FINGERPRINT, {"fingerprint": found.fingerprint}).all()
        name = os.path.basename(found.files[0])
        for row in sorted(twins, key=lambda row: (os.path.basename(row.path) != name, row.stamp != found.stamp)):
            if self._has_left(row, found):
                return self._connection.execute(select(photos).where(photos.c.id == row.id)).one()
        return None

    def _rows_of(self, found: Survey) -> list[Any]:
        """The photo's row; two where the files of a pair were known apart."""
        at_path = [row for file in found.files for row in self._connection.execute(_BY_PATH, {"file": file})]
        if not at_path:  # perhaps the JPEG of a pair whose RAW was taken away
            paired = self._connection.execute(_BY_COMPANION, {"file": found.files[0]})
            at_path = [row for row in paired if not os.path.exists(row.path)]
        unchanged = any(row.fingerprint == found.fingerprint for row in at_path)
        moved = None if unchanged else self._moved_here(found)
        # A file with new pixels is the same photo edited, unless it was taken at another time.
        kept = [
            row
            for row in at_path
            if row.fingerprint == found.fingerprint
            or None in (row.taken, found.metadata.taken)
            or abs(row.taken - found.metadata.taken) < 1
        ]
        rows = [moved, *(row for row in kept if row.path != found.files[0] and row.id != moved.id)] if moved else kept
        displaced = [row for row in at_path if not rows or row.id != rows[0].id]
        update_photos(self._connection, {row.id: {"state": State.DISPLACED} for row in displaced})
        return rows

    def _leave_behind(self, row: Any, found: Survey) -> None:
        """When a row goes to other files, those that it leaves keep a copy of its marks, in case they turn up."""
        if row.path in found.files or row.state == State.DISPLACED or not any(_standing(row).marks):
            return
        copy = dict(row._mapping) | {"id": None, "companion": None, "state": State.OFFLINE, "fingerprint": None}
        if row.companion in found.files[:1]:  # the JPEG takes the row, and its RAW has gone somewhere
            copy |= {"state": State.DISPLACED, "fingerprint": row.fingerprint}
        elif row.companion and row.companion not in found.files and os.path.exists(row.companion):
            copy["path"] = row.companion
        elif os.path.isdir(os.path.dirname(row.path)):  # else its drive may only be unplugged
            return
        self._connection.execute(insert(photos).prefix_with("OR IGNORE"), copy)

    def _absorb(self, row: Any, other: Any) -> SyncState:
        albums = select(members.c.album_id, literal(row.id)).where(members.c.photo_id == other.id)
        self._connection.execute(insert(members).prefix_with("OR IGNORE").from_select(members.c.keys(), albums))
        mine, theirs = _standing(row), _standing(other)
        marks = Marks._make(first or second for first, second in zip(mine.marks, theirs.marks, strict=True))
        return SyncState(marks, mine.synced, theirs.seen | mine.seen)

    def register(self, found: Survey, family_stamp: int) -> int:
        rows = self._rows_of(found)
        if rows:
            standing = self._absorb(*rows[:2]) if len(rows) > 1 else _standing(rows[0])
            standing = rereading(standing, found.statements, moved=rows[0].path not in found.files)
        else:
            standing = first_reading(found.statements)
        values = standing.marks._asdict() | {
            "synced_json": json.dumps(standing.synced) if any(standing.synced) else None,
            "seen": standing.seen,
            "path": found.files[0],
            "companion": found.files[1] if len(found.files) > 1 else None,
            "state": State.PRESENT,
            "stamp": found.stamp,
            "family_stamp": family_stamp,
            "fingerprint": found.fingerprint,
            "orientation": found.metadata.orientation,
            "frame": None if found.frame == WHOLE else found.frame,
            "taken": found.metadata.taken,
            "camera": found.metadata.camera,
            "exif_json": json.dumps(found.metadata.exif),
            "error": None,
        }
        if not rows or rows[0].stamp != found.stamp:  # else the decoder has since told us better
            values |= {"width": found.size[0] or None, "height": found.size[1] or None, "warning": None}
        if not rows:
            return self._connection.execute(insert(photos).returning(photos.c.id), values).scalar_one()
        update_photos(self._connection, {rows[0].id: values})
        self._leave_behind(rows[0], found)
        return rows[0].id
