import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from wholeframe.catalog import schema, upgrading
from wholeframe.catalog.albums import Albums
from wholeframe.catalog.database import Database
from wholeframe.errors import WholeframeError


def test_the_migrations_build_the_schema(library):
    with library.database.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == str(upgrading.REVISION)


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
    migrations = shutil.copytree(upgrading.MIGRATIONS, tmp_path / "migrations")
    script = f'revision = "99"\ndown_revision = "{upgrading.REVISION}"\ndef upgrade(): pass\n'
    (migrations / "versions/next.py").write_text(script)
    monkeypatch.setattr(upgrading, "MIGRATIONS", migrations)
    monkeypatch.setattr(upgrading, "REVISION", 99)
    assert Albums(Database(path)).all()[0].name == "Wedding"
    with closing(sqlite3.connect(next(tmp_path.glob("*backup*.sqlite")))) as backup:
        assert backup.execute("SELECT name FROM albums").fetchall() == [("Wedding",)]
