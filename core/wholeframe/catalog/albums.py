"""Albums are lists of photos read in place. Removing one keeps the photos, their marks and their scores."""

from collections.abc import Container, Sequence
from typing import Any

from sqlalchemy import case, delete, func, insert, literal, select, update

from wholeframe.catalog.database import Database, batches
from wholeframe.catalog.records import Album, Review
from wholeframe.catalog.schema import albums, files, members, photos, reviews
from wholeframe.photos.marks import Flag


class Albums:
    """Every album, and which photos it lists."""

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

    def merge(self, album: Album, other: Album) -> Album:
        """`other` goes, and its folders, photos and clock shifts join `album`."""
        values = {
            "sources": sorted({*album.sources, *other.sources}),
            "clock_shifts": other.clock_shifts | album.clock_shifts,
        }
        theirs = select(literal(album.id), members.c.photo_id).where(members.c.album_id == other.id)
        with self._database.write() as connection:
            connection.execute(update(albums).where(albums.c.id == album.id).values(values))
            connection.execute(insert(members).prefix_with("OR IGNORE").from_select(list(members.c), theirs))
            connection.execute(delete(albums).where(albums.c.id == other.id))
        return next(one for one in self.all() if one.id == album.id)

    def remove_photos(self, ids: Sequence[int]) -> None:
        """From every album."""
        for batch in batches(ids):
            with self._database.write() as connection:
                connection.execute(delete(members).where(members.c.photo_id.in_(batch)))

    def overview(self) -> dict[int, tuple[int, int]]:
        """By album: how many photos it has, and the id of its cover: its first pick, or else its first photo."""
        first_pick = func.min(case((photos.c.flag == Flag.PICK, photos.c.id)))
        query = select(members.c.album_id, func.count(), func.coalesce(first_pick, func.min(photos.c.id))).join(photos)
        with self._database.read() as connection:
            rows = connection.execute(query.group_by(members.c.album_id))
            return {album_id: (count, cover) for album_id, count, cover in rows}

    def review(self, album: Album) -> Review:
        query = select(reviews.c.target, reviews.c.photo_id).filter_by(album_id=album.id)
        with self._database.read() as connection:
            return Review(*connection.execute(query).first() or ())

    def store_review(self, album: Album, review: Review) -> None:
        with self._database.write(precious=False) as connection:
            if connection.scalar(select(albums.c.id).where(albums.c.id == album.id)):
                connection.execute(insert(reviews).prefix_with("OR REPLACE"), review._asdict() | {"album_id": album.id})

    def add_photos(self, album: Album, ids: Sequence[int]) -> None:
        with self._database.write(precious=False) as connection:
            if ids and connection.scalar(select(albums.c.id).where(albums.c.id == album.id)):
                rows = [{"album_id": album.id, "photo_id": photo_id} for photo_id in ids]
                connection.execute(insert(members).prefix_with("OR IGNORE"), rows)

    def drop_moved(self, album: Album, ids: Sequence[int], found: Container[int]) -> set[int]:
        """Take out those of `ids` whose file has become one of the `found` photos', which stands for them."""
        moved = set()
        with self._database.read() as connection:
            for batch in batches(ids):
                start = select(files.c.photo_id.label("former"), files.c.id, files.c.photo_id)
                line = start.where(files.c.photo_id.in_(batch), files.c.current).cte(recursive=True)
                line = line.union(
                    select(line.c.former, files.c.id, files.c.photo_id).where(files.c.origin == line.c.id)
                )
                moved |= {former for former, _, heir in connection.execute(select(line)) if heir in found}
        for batch in batches(list(moved)):
            with self._database.write(precious=False) as connection:
                connection.execute(delete(members).where(members.c.album_id == album.id, members.c.photo_id.in_(batch)))
        return moved
