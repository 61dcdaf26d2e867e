"""Connections to the catalog, which several processes may share."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from wholeframe.catalog import journal, recovery
from wholeframe.errors import WholeframeError


def batches[T](items: Sequence[T], size: int = 2000) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]


def _configure(raw: sqlite3.Connection, _: Any) -> None:
    # Only macOS heeds fullfsync, and without it leaves a commit in the drive's own cache.
    raw.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON")
    raw.execute("PRAGMA secure_delete = ON")  # so that face data, once deleted, lingers in no free page


class Database:
    """The catalog's file and its journal. `recovered` says so if opening them had to restore anything."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.recovered = recovery.prepare(path)
        self._damaged = False
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 60, "isolation_level": None},
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _configure)
        self._watcher = sqlite3.connect(path, check_same_thread=False)

    def close(self) -> None:
        self._watcher.close()
        self._engine.dispose()
        if not self._damaged:
            recovery.trust(self.path)

    def change_count(self) -> int:
        """Differs from its last value if anything was committed since."""
        return self._watcher.execute("PRAGMA data_version").fetchone()[0]

    def empty_logs(self) -> None:
        """The write-ahead logs hold rows as they once were."""
        with self.read() as connection:
            self._follow(connection).execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _follow(self, connection: Connection) -> sqlite3.Connection:
        raw: Any = connection.connection.driver_connection
        if not connection.info.get("journalled"):
            journal.follow(raw, journal.journal_beside(self.path))
            connection.info["journalled"] = True
        return raw

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if not recovery.is_damage(cause):
                raise WholeframeError(f"The catalog {self.path} cannot be used: {cause}.") from error
            self._damaged = True
            recovery.distrust(self.path)
            raise WholeframeError(
                "The catalog has been damaged. Start Wholeframe again, and it is rebuilt with all your marks."
            ) from error

    @contextmanager
    def write(self, precious: bool = True) -> Iterator[Connection]:
        """One transaction. All survive a crash of the program; precious ones survive a power cut too, in the journal.

        Every other writer waits meanwhile, so nothing slow belongs inside.
        """
        with self.read() as connection:
            raw = self._follow(connection)
            raw.execute(f"PRAGMA journal.synchronous = {'FULL' if precious else 'NORMAL'}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # waits its turn, where a late upgrade would fail
            yield connection
            journal.count_commit(raw)
            connection.commit()
