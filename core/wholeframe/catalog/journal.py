"""The second home of all that a person gave: another SQLite file, with a copy of each precious table.

Triggers write it in the catalog's own transactions, so no change can miss it. Its tables have other names than the
catalog's because a trigger cannot say which file a table is in.
"""

import sqlite3
from pathlib import Path
from typing import NamedTuple

KEPT = ("photos", "files", "sidecars", "exports", "albums", "members", "choices", "people", "reviews")


class Ledger(NamedTuple):
    """How far one of the two files has got. Of two with one token, the greater is the later."""

    token: str
    commits: int
    photos: int
    albums: int


def journal_beside(catalog: Path) -> Path:
    return catalog.with_name("journal.sqlite")


def read_ledger(connection: sqlite3.Connection, prefix: str = "") -> Ledger | None:
    """The catalog's, or with the prefix "kept_" the journal's."""
    counts = f"(SELECT coalesce(max(id), 0) FROM {prefix}photos), (SELECT count(*) FROM {prefix}albums)"
    row = connection.execute(f"SELECT token, commits, {counts} FROM {prefix}ledger").fetchone()
    return row and Ledger(*row)


def _columns(connection: sqlite3.Connection, table: str) -> tuple[list[str], list[str]]:
    """All of them, and those of its key."""
    described = connection.execute(f"SELECT name, pk FROM pragma_table_info('{table}', 'main')").fetchall()
    return [f'"{name}"' for name, _ in described], [f'"{name}"' for name, in_key in described if in_key]


def _kept_tables(connection: sqlite3.Connection) -> list[str]:
    """With the ledger. A catalog of an older format lacks some."""
    return [table for table in (*KEPT, "ledger") if _columns(connection, table)[0]]


def follow(connection: sqlite3.Connection, journal: Path) -> None:
    """From now on, what this connection writes to the catalog goes to the journal too."""
    connection.execute("ATTACH ? AS journal", [str(journal)])
    for table in KEPT:
        names, key = _columns(connection, table)
        values = ", ".join(f"new.{name}" for name in names)
        keep = f"INSERT OR REPLACE INTO kept_{table} ({', '.join(names)}) VALUES ({values})"
        forget = f"DELETE FROM kept_{table} WHERE {' AND '.join(f'{name} = old.{name}' for name in key)}"
        for event, action in (("INSERT", keep), ("UPDATE", keep), ("DELETE", forget)):
            connection.execute(f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} BEGIN {action}; END")


def count_commit(connection: sqlite3.Connection) -> None:
    """Each file commits apart, so a kill between the two leaves the counts unequal until it is mended."""
    for table in ("ledger", "kept_ledger"):
        connection.execute(f"UPDATE {table} SET commits = commits + 1")


def write_from_catalog(connection: sqlite3.Connection, revision: int) -> None:
    for table in _kept_tables(connection):
        names, key = _columns(connection, table)
        # A column with no type stores whatever it is given, but an INTEGER key is the row's own number.
        shape = (
            ["id INTEGER PRIMARY KEY", *names[1:]] if key == ['"id"'] else [*names, f"PRIMARY KEY ({', '.join(key)})"]
        )
        connection.execute(f"DROP TABLE IF EXISTS journal.kept_{table}")
        connection.execute(f"CREATE TABLE journal.kept_{table} ({', '.join(shape)})")
        connection.execute(f"INSERT INTO journal.kept_{table} SELECT {', '.join(names)} FROM main.{table}")
    connection.execute(f"PRAGMA journal.user_version = {revision}")


def restore_catalog(connection: sqlite3.Connection) -> None:
    """Foreign keys must be off, so that the analyses of photos that are put back stay."""
    for table in _kept_tables(connection):
        names = ", ".join(_columns(connection, table)[0])
        connection.execute(f"DELETE FROM main.{table}")
        connection.execute(f"INSERT INTO main.{table} ({names}) SELECT {names} FROM journal.kept_{table}")
