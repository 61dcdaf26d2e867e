"""Albums are lists of photos read in place. Removing one keeps the photos, their marks and their scores."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, insert, select, update

from wholeframe.catalog.database import Database
from wholeframe.catalog.records import Album
from wholeframe.catalog.schema import albums, members


class Albums:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Album]:
        with self._database.read() as connection:
            return [Album._make(row) for row in connection.execute(select(albums).order_by(albums.c.id))]

    def create(self, name: str, sources: list[str]) -> Album:
        name = name.encode(errors="replace").decode()
        with self._database.write() as connection:
            values = insert(albums).values(name=name, sources=sources, clock_shifts={})
            return Album(connection.execute(values.returning(albums.c.id)).scalar_one(), name, sources, {})

    def change(self, album: Album, **values: Any) -> Album:
        with self._database.write() as connection:
            connection.execute(update(albums).where(albums.c.id == album.id).values(values))
        return album._replace(**values)

    def remove(self, album: Album) -> None:
        with self._database.write() as connection:
            connection.execute(delete(albums).where(albums.c.id == album.id))

    def add_photos(self, album: Album, ids: Sequence[int]) -> None:
        with self._database.write(precious=False) as connection:
            if ids and connection.scalar(select(albums.c.id).where(albums.c.id == album.id)):
                rows = [{"album_id": album.id, "photo_id": photo_id} for photo_id in ids]
                connection.execute(insert(members).prefix_with("OR IGNORE"), rows)
