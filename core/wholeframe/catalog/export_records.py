"""The files that exports have made, so that a scan of the shoot does not take them for new photos."""

import os
import zlib
from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import insert, select

from wholeframe.catalog.database import Database, batches
from wholeframe.catalog.records import Photo
from wholeframe.catalog.schema import exports, files
from wholeframe.photos.finding import Status, stamp_of, status_of


def _folder_name(path: str) -> str:
    return os.path.basename(os.path.dirname(path))


def _sample(path: str | Path) -> int:
    with suppress(OSError), open(path, "rb") as file:
        file.seek((length := file.seek(0, os.SEEK_END)) // 2)
        return zlib.crc32(file.read(4096), length % 2**32)
    return -1


class ExportedFile(NamedTuple):
    """A row of the table of exports."""

    name: str
    folder: str
    stamp: int
    sample: int
    inode: int | None
    source: str
    source_folder: str

    @classmethod
    def at(cls, path: str, draft: Path, photo: Photo, exact_copy: bool) -> "ExportedFile":
        (folder, name), status = os.path.split(path), status_of(draft)
        source = photo.fingerprint or "", _folder_name(photo.path)
        return cls(name, folder, stamp_of([status]), _sample(draft), status.inode if exact_copy else None, *source)

    def is_at(self, path: str, status: Status) -> bool:
        """It is still known when the job has been renamed, or copied to another drive."""
        in_place = self.folder == os.path.dirname(path) or 0 != self.inode == status.inode
        in_its_namesake = _folder_name(path) == os.path.basename(self.folder) != self.source_folder
        if self.stamp == stamp_of([status]):
            return self.inode is None or in_place or in_its_namesake
        # A plain copy gives it a new time. So does a retouch, which is a photo.
        return in_its_namesake and not in_place and self.sample == _sample(path)


class ExportRecords:
    """Remembers exported files, and knows them again."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, made: Sequence[ExportedFile]) -> None:
        if made:
            with self._database.write(precious=False) as connection:
                connection.execute(insert(exports).prefix_with("OR REPLACE"), [file._asdict() for file in made])

    def any(self) -> bool:
        with self._database.read() as connection:
            return connection.scalar(select(exports.c.stamp).limit(1)) is not None

    def sources_of(self, paths: Sequence[str]) -> dict[str, str]:
        """For each of these files that an export made, the fingerprint of its original."""
        named = defaultdict(list)
        with self._database.read() as connection:
            for batch in batches([os.path.basename(path) for path in paths]):
                for row in connection.execute(select(exports).where(exports.c.name.in_(batch))):
                    named[row.name].append(ExportedFile._make(row))
        found: dict[str, str] = {}
        for path in paths:
            if candidates := named.get(os.path.basename(path)):
                status = status_of(path)
                alike = {made.stamp: made.source for made in candidates if made.is_at(path, status)}
                if alike:
                    found[path] = alike.get(stamp_of([status])) or alike.popitem()[1]
        return found

    def names_of(self, photos: Sequence[Photo]) -> dict[str, list[tuple[str, int]]]:
        """By folder: the name of each copy that was made of these photos, with its photo's id."""
        twins, found = defaultdict(list), defaultdict(list)
        for photo in photos:
            twins[photo.fingerprint].append(photo)
        with self._database.read() as connection:
            for row in connection.execute(
                select(exports.c.name, exports.c.folder, exports.c.source, exports.c.source_folder)
            ):
                if alike := twins.get(row.source):
                    photo = next((one for one in alike if _folder_name(one.path) == row.source_folder), alike[0])
                    found[row.folder].append((row.name, photo.id))
        return found

    def held_by(self, fingerprints: Sequence[str], photo_ids: Container[int], paths: Container[str]) -> set[str]:
        """Those of the fingerprints that a file of one of these photos, or at one of these paths, has or once had."""
        query = select(files.c.fingerprint, files.c.photo_id, files.c.path)
        with self._database.read() as connection:
            parts = (connection.execute(query.where(files.c.fingerprint.in_(batch))) for batch in batches(fingerprints))
            return {row.fingerprint for part in parts for row in part if row.photo_id in photo_ids or row.path in paths}
