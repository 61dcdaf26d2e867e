"""What the catalog remembers of sidecars: whose each was, and what it said, when it was last read or written."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, exists, insert, select

from wholeframe.catalog.database import batches
from wholeframe.catalog.ownership import KnownSidecar
from wholeframe.catalog.schema import files, photos, sidecars
from wholeframe.photos.facts import Owner
from wholeframe.photos.marks import Statement
from wholeframe.photos.sidecars import extension_of


class SidecarRecord(NamedTuple):
    """A row of the table of sidecars."""

    path: str
    photo_id: int
    stamp: int
    said: Statement


class Catalogued:
    """The fingerprints of all files, asked of the catalog one at a time, since few scans need any."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __contains__(self, fingerprint: object) -> bool:
        return bool(self._connection.scalar(select(exists().where(files.c.fingerprint == fingerprint))))


def owners(connection: Connection, ids: Sequence[int]) -> dict[int, Owner]:
    """What names each of these photos in a sidecar."""
    query = select(files.c.photo_id, files.c.path, files.c.fingerprint, files.c.taken, files.c.width, files.c.height)
    current = defaultdict(list)
    for batch in batches(ids):
        for row in connection.execute(query.where(files.c.photo_id.in_(batch), files.c.current).order_by(files.c.role)):
            current[row.photo_id].append(row)
    found = {}
    for photo_id, rows in current.items():
        first, fingerprints = rows[0], tuple(row.fingerprint for row in rows if row.fingerprint)
        aspect = first.width / first.height if first.width and first.height else None
        found[photo_id] = Owner(extension_of(first.path), fingerprints, first.taken, aspect)
    return found


def known_sidecars(connection: Connection, paths: Sequence[str]) -> dict[str, KnownSidecar]:
    rows = [
        row
        for batch in batches(paths)
        for row in connection.execute(select(sidecars).where(sidecars.c.path.in_(batch)))
    ]
    owner_of = owners(connection, [row.photo_id for row in rows])
    return {row.path: KnownSidecar(row.photo_id, owner_of[row.photo_id], row.stamp, row.said) for row in rows}


def record_sidecars(connection: Connection, records: Sequence[SidecarRecord]) -> None:
    if records:
        connection.execute(insert(sidecars).prefix_with("OR REPLACE"), [record._asdict() for record in records])


def last_seen(connection: Connection, ids: Sequence[int]) -> dict[int, dict[str, Statement]]:
    """What each file of each photo said."""
    query = select(photos.c.id, photos.c.seen)
    return {
        row.id: row.seen for batch in batches(ids) for row in connection.execute(query.where(photos.c.id.in_(batch)))
    }
