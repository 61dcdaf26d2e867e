"""Makes a catalog, or brings an older one to today's format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine

from wholeframe.files import draft_in, flush

MIGRATIONS = Path(__file__).with_name("migrations")
REVISION = 6  # the newest in migrations/versions; knowing it here spares importing Alembic at every start


def _migrate(path: Path, revision: int) -> None:
    """In one transaction. Foreign keys are off, so that rebuilding a table deletes nothing that points to it."""
    from alembic import command
    from alembic.config import Config

    settings = {"timeout": 60, "isolation_level": None}
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args=settings, poolclass=NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA page_size = 16384")  # two photos' features to a page
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, str(revision))
        connection.commit()


def create(path: Path, revision: int) -> None:
    """Whole or not at all, so that a catalog with no tables is known to be damaged."""
    with draft_in(path.parent) as draft:
        _migrate(draft, revision)
        flush(draft)
        draft.rename(path)


def upgrade(path: Path, found: int) -> None:
    backup = path.with_name(f"{path.stem}-backup-of-format-{found}.sqlite")
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as copy:
        source.backup(copy)
    _migrate(path, REVISION)
