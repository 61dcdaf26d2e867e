"""Reads what matching needs to know of the files that were seen before."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, and_, bindparam, exists, func, select, update

from wholeframe.catalog.database import batches
from wholeframe.catalog.known import KnownFile
from wholeframe.catalog.schema import files, photos

_heir = files.alias("heir")
_IN_PLACE = and_(files.c.current, ~photos.c.offline)
_KNOWN = select(
    *(files.c[name] for name in KnownFile._fields[: KnownFile._fields.index("in_place")]),
    _IN_PLACE,
    exists().where(_heir.c.origin == files.c.id),
    photos.c.marked_json,
).join_from(files, photos)
_KEYS: Any = bindparam("keys", expanding=True)
_BY_PATH = _KNOWN.where(files.c.path.in_(_KEYS))
_BY_FINGERPRINT = _KNOWN.where(files.c.fingerprint.in_(_KEYS), files.c.id + 0 <= bindparam("newest"))
_STAMPS = select(files.c.path, photos.c.id, photos.c.family_stamp).join_from(files, photos)
_STAMPS = _STAMPS.where(files.c.path.in_(_KEYS), _IN_PLACE)


def _known(connection: Connection, query: Any, keys: Sequence[str], **values: int) -> list[KnownFile]:
    rows = [row for batch in batches(keys) for row in connection.execute(query, {"keys": batch, **values})]
    marked = (max(json.loads(row.marked_json or "{}").values(), default=0) for row in rows)
    return [KnownFile._make((*row[:-1], when, False)) for row, when in zip(rows, marked, strict=True)]


def newest_file(connection: Connection) -> int:
    return connection.scalar(select(func.max(files.c.id))) or 0


def family_stamps(connection: Connection, paths: Sequence[str]) -> dict[str, tuple[int, int]]:
    """The photo and family stamp of each file that was in place when it was last looked for."""
    rows = (row for batch in batches(paths) for row in connection.execute(_STAMPS, {"keys": batch}).all())
    return {path: (photo_id, family_stamp) for path, photo_id, family_stamp in rows}


def files_at(connection: Connection, paths: Sequence[str]) -> dict[str, list[KnownFile]]:
    """Every picture that each path has held: the one in place first, then the latest."""
    found = defaultdict(list)
    for known in sorted(_known(connection, _BY_PATH, paths), key=lambda known: (not known.in_place, -known.id)):
        found[known.path].append(known)
    return dict(found)


def files_with(connection: Connection, fingerprints: Sequence[str], newest: int) -> list[KnownFile]:
    """Leaves out the files that were first seen after the `newest`."""
    return _known(connection, _BY_FINGERPRINT, fingerprints, newest=newest)


def renew_fingerprints(connection: Connection, by_former: Mapping[str, str | None]) -> None:
    """A migration cannot do this, since only the file can say what its fingerprint is now."""
    rows = [{"former": former, "fingerprint": new} for former, new in by_former.items()]
    connection.execute(update(files).where(files.c.fingerprint == bindparam("former")), rows)
