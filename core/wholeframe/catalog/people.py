"""Faces, the groups that likeness puts them in, and what the user has said of those."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from wholeframe.catalog.database import Database, batches
from wholeframe.catalog.events import Change, Events
from wholeframe.catalog.records import Person
from wholeframe.catalog.schema import faces, people, photos, signals
from wholeframe.signals import FACES, IDENTITY_WIDTH, Face, signals_of


class FaceKey(NamedTuple):
    """One face in the catalog."""

    photo_id: int
    number: int


def faces_of(connection: Connection, ids: Sequence[int]) -> dict[int, tuple[Face, ...]]:
    query = select(faces.c.photo_id, *(faces.c[name] for name in Face._fields)).where(faces.c.photo_id.in_(ids))
    found = defaultdict(list)
    for row in connection.execute(query.order_by(faces.c.photo_id, faces.c.number)).all() if ids else ():
        found[row[0]].append(Face._make(row[1:]))
    return {photo_id: tuple(its_faces) for photo_id, its_faces in found.items()}


def write_people(connection: Connection, changed: Sequence[Person]) -> None:
    if changed:
        connection.execute(insert(people).prefix_with("OR REPLACE"), [person._asdict() for person in changed])


def _unused_id(connection: Connection) -> int:
    return max(connection.scalar(select(func.max(ids))) or 0 for ids in (people.c.id, faces.c.person)) + 1


class People:
    """All that the catalog knows of who is who."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database, self._events = database, events

    def all(self) -> dict[int, Person]:
        with self._database.read() as connection:
            return {row.id: Person._make(row) for row in connection.execute(select(people))}

    def create(self) -> Person:
        with self._database.write() as connection:
            write_people(connection, [person := Person(_unused_id(connection))])
        return person

    def embeddings(self, ids: Sequence[int]) -> tuple[list[FaceKey], np.ndarray]:
        """Of those faces in these photos that were large enough to have one. Half precision."""
        query = select(faces.c.photo_id, faces.c.number, faces.c.embedding).where(faces.c.embedding.is_not(None))
        keys, joined = [], bytearray()
        with self._database.read() as connection:
            for batch in batches(ids):
                for photo_id, number, embedding in connection.execute(query.where(faces.c.photo_id.in_(batch))).all():
                    keys.append(FaceKey(photo_id, number))
                    joined += embedding
        return keys, np.frombuffer(joined, np.float16).reshape(-1, IDENTITY_WIDTH)

    def store_groups(self, groups: Mapping[FaceKey, int]) -> None:
        """A person's id for each face, where −1, −2 and so on ask for new ones."""
        statement = update(faces).where(faces.c.photo_id == bindparam("photo"), faces.c.number == bindparam("face"))
        with self._database.write(precious=False) as connection:
            last = _unused_id(connection) - 1
            rows = [
                {"photo": photo_id, "face": number, "person": person if person > 0 else last - person}
                for (photo_id, number), person in groups.items()
            ]
            connection.execute(statement, rows)
        self._events.announce(Change(list({key.photo_id for key in groups})))

    def delete_all(self) -> None:
        """Every face, name and note, from the catalog and its journal."""
        has_data = or_(photos.c.face_notes.is_not(None), photos.c.id.in_(select(faces.c.photo_id)))
        with self._database.write() as connection:
            ids = list(connection.scalars(select(photos.c.id).where(has_data)))
            connection.execute(update(photos).where(photos.c.face_notes.is_not(None)).values(face_notes=None))
            connection.execute(update(signals).values(dict.fromkeys([*signals_of(FACES), "faces_version"])))
            for table in (faces, people):
                connection.execute(delete(table))
        self._database.empty_logs()
        self._events.announce(Change(ids))
