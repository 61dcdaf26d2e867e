import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from wholeframe.catalog import database, schema
from wholeframe.catalog.albums import Albums
from wholeframe.catalog.database import Database
from wholeframe.catalog.records import Photo
from wholeframe.catalog.thumbnails import ThumbnailCache
from wholeframe.errors import WholeframeError


def test_the_migrations_build_the_schema(library):
    with library.database.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == str(database.REVISION)


def test_a_newer_catalog_is_refused_untouched(tmp_path):
    Database(path := tmp_path / "catalog.sqlite").close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    before = path.read_bytes()
    with pytest.raises(WholeframeError, match="newer"):
        Database(path)
    assert path.read_bytes() == before


def test_a_catalog_is_backed_up_before_a_migration(tmp_path, monkeypatch):
    Albums(old := Database(path := tmp_path / "catalog.sqlite")).create("Wedding", [])
    old.close()
    migrations = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    script = f'revision = "99"\ndown_revision = "{database.REVISION}"\ndef upgrade(): pass\n'
    (migrations / "versions/next.py").write_text(script)
    monkeypatch.setattr(database, "MIGRATIONS", migrations)
    monkeypatch.setattr(database, "REVISION", 99)
    assert Albums(Database(path)).all()[0].name == "Wedding"
    with closing(sqlite3.connect(next(tmp_path.glob("*backup*.sqlite")))) as backup:
        assert backup.execute("SELECT name FROM albums").fetchall() == [("Wedding",)]


def test_a_damaged_catalog_gets_a_message(tmp_path):
    (tmp_path / "catalog.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(WholeframeError, match="cannot be used"):
        Database(tmp_path / "catalog.sqlite")


def test_the_thumbnail_cache_keeps_to_its_limit(tmp_path):
    cache, photos = ThumbnailCache(tmp_path, 250), [Photo(number, "/a.jpg") for number in range(5)]
    for photo in photos:
        cache.path(photo).parent.mkdir(parents=True, exist_ok=True)
        cache.path(photo).write_bytes(bytes(98) + b"\xff\xd9")
    cache.prune()
    assert sum(cache.read(photo) is not None for photo in photos) == 2
