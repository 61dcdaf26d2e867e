"""Reads photos, and changes what a person says of them."""

import json
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import cached_property
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, and_, bindparam, case, exists, func, null, or_, select, update

from wholeframe.catalog.analyses import Analyses
from wholeframe.catalog.choices import Choice, read_choices, replace_choices
from wholeframe.catalog.database import Database, batches
from wholeframe.catalog.events import Change, Changes, Events
from wholeframe.catalog.people import People, faces_of, write_people
from wholeframe.catalog.records import Person, Photo
from wholeframe.catalog.schema import files, members, photos, predictions, signals
from wholeframe.photos.facts import Role
from wholeframe.photos.marks import MARKS
from wholeframe.signals import SIGNALS, TRUNK


def update_photos(connection: Connection, changes: Changes, given: bool = False) -> None:
    """With `given`, the marks among the changes are a person's, and their time is noted."""
    for names, alike in groupby(changes.items(), key=lambda change: tuple(change[1])):
        statement = update(photos).where(photos.c.id == bindparam("photo"))
        if given and (times := {name: time.time() for name in names if name in MARKS}):
            earlier = func.coalesce(photos.c.marked_json, "{}")
            statement = statement.values(marked_json=func.json_patch(earlier, json.dumps(times)))
        connection.execute(statement, [{"photo": photo_id, **values} for photo_id, values in alike])


class Catalog:
    """Photos with their marks and signals. Every change to them is announced through `events`."""

    def __init__(self, database: Database, heads_version: str) -> None:
        self.database = database
        self.events = Events()
        self.analyses = Analyses(database, self.events, heads_version)
        self.people = People(database, self.events)

    @cached_property
    def _query(self) -> Any:
        raw, rendered = files.alias("raw"), files.alias("rendered")
        joined: Any = photos
        for alias, role in ((raw, Role.RAW), (rendered, Role.RENDERED)):
            joined = joined.outerjoin(
                alias, and_(alias.c.photo_id == photos.c.id, alias.c.current, alias.c.role == role)
            )
        joined = self.analyses.joined_to(joined, bindparam("model"))

        columns: dict[str, Any] = {**predictions.c, **signals.c, **photos.c}
        for name in ("path", "fingerprint", "digest"):
            columns[name] = case((raw.c.id.is_(None), rendered.c[name]), else_=raw.c[name])
        columns["companion"] = case((raw.c.id.is_not(None), rendered.c.path))
        columns["analysed"] = func.coalesce(self.analyses.is_current(TRUNK), False)
        for name, field in SIGNALS.items():
            if field.analyser is None:
                columns[name] = null()
            elif field.analyser != TRUNK:
                columns[name] = case((self.analyses.is_current(field.analyser), columns[name]))
        columns["faces"] = null()
        query = select(*(columns[field.name].label(field.name) for field in fields(Photo))).select_from(joined)
        return query.where(photos.c.id.in_(bindparam("ids", expanding=True)))

    def photos(self, ids: Sequence[int], model: str) -> list[Photo]:
        """In the order asked for, with the signals that are stored."""
        found = {}
        with self.database.read() as connection:
            for batch in batches(ids):
                read = [Photo(*row) for row in connection.execute(self._query, {"ids": batch, "model": model}).all()]
                by_photo = faces_of(connection, [photo.id for photo in read if photo.face_count])
                for photo in read:
                    photo.faces = by_photo.get(photo.id, ())
                    found[photo.id] = photo
        return [found[photo_id] for photo_id in ids]

    def album_ids(self, album_id: int) -> list[int]:
        with self.database.read() as connection:
            return list(connection.scalars(select(members.c.photo_id).where(members.c.album_id == album_id)))

    def marked_ids(self) -> list[int]:
        """Starred or flagged, but not those that have since turned up at another path."""
        heir = files.alias()
        moved = exists().where(files.c.photo_id == photos.c.id, files.c.current, heir.c.origin == files.c.id)
        marked = or_(photos.c.stars > 0, photos.c.flag.is_not(None))
        with self.database.read() as connection:
            return list(connection.scalars(select(photos.c.id).where(marked, ~moved)))

    @contextmanager
    def editing(
        self, changes: Changes, people: Sequence[Person] = (), choices: Sequence[Choice] | None = None
    ) -> Iterator[None]:
        """What the user gives. The block runs once it is safe from a power cut, and before listeners do.

        `choices` take the place of any others among the changed photos.
        """
        with self.database.write() as connection:
            update_photos(connection, changes, given=True)
            write_people(connection, people)
            if choices is not None:
                replace_choices(connection, list(changes), choices)
        yield
        self.events.announce(Change(list(changes), changes))

    def edit(self, changes: Changes) -> None:
        with self.editing(changes):
            pass

    def give(self, changes: Changes) -> None:
        """Marks that a job gives on the user's behalf. They are as safe as an edit, but move nothing in a window."""
        if changes:
            with self.database.write() as connection:
                update_photos(connection, changes, given=True)
            self.events.announce(Change(list(changes)))

    def update(self, changes: Changes) -> None:
        """What a job has found out, and could find out again."""
        if changes:
            with self.database.write(precious=False) as connection:
                update_photos(connection, changes)
            self.events.announce(Change(list(changes)))

    def unused_stack(self) -> int:
        with self.database.read() as connection:
            return (connection.scalar(select(func.max(photos.c.stack))) or 0) + 1

    def set_choices(self, among: Collection[int], pairs: Sequence[Choice]) -> None:
        with self.database.write() as connection:
            replace_choices(connection, among, pairs)

    def choices(self, among: Collection[int] | None = None) -> list[Choice]:
        with self.database.read() as connection:
            return read_choices(connection, among)
