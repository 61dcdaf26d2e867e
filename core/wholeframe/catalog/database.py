"""Opens the SQLite file, which several processes may share, and keeps its schema current."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from wholeframe.errors import WholeframeError

T = TypeVar("T")
MIGRATIONS = Path(__file__).with_name("migrations")
REVISION = 1  # the newest in migrations/versions; knowing it here spares importing Alembic at every start


def batches(items: Sequence[T], size: int = 2000) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 60, "isolation_level": None},
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", lambda raw, _: raw.execute("PRAGMA foreign_keys = ON"))
        self._watcher = sqlite3.connect(path, check_same_thread=False)
        if self._revision() != REVISION:
            self._migrate()

    def close(self) -> None:
        self._watcher.close()
        self._engine.dispose()

    def change_count(self) -> int:
        """Differs from its last value if anything was committed since."""
        return self._watcher.execute("PRAGMA data_version").fetchone()[0]

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise WholeframeError(f"The catalog {self.path} cannot be used: {error.orig}.") from error

    @contextmanager
    def write(self, precious: bool = True) -> Iterator[Connection]:
        """One transaction. All survive a crash of the program; precious ones survive a power cut too."""
        with self.read() as connection:
            connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if precious else 'NORMAL'}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # waits its turn, where a late upgrade would fail
            yield connection
            connection.commit()

    def _revision(self) -> int:
        with self.read() as connection:
            if not connection.exec_driver_sql("PRAGMA table_info(alembic_version)").all():
                return 0
            found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() or "0"
        if not found.isdecimal() or int(found) > REVISION:
            self.close()
            raise WholeframeError(
                f"The catalog {self.path} was made by a newer Wholeframe. It was left as it is; please update."
            )
        return int(found)

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config
        from filelock import FileLock

        with FileLock(self.path.with_suffix(".lock")):
            if (found := self._revision()) == REVISION:
                return
            if found:
                backup = self.path.with_name(f"{self.path.stem}-backup-of-format-{found}.sqlite")
                with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(backup)) as copy:
                    source.backup(copy)
            with self.read() as connection:
                connection.exec_driver_sql("PRAGMA page_size = 16384")  # two photos' features to a page
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            with self.write() as connection:
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
                command.upgrade(config, "head")
