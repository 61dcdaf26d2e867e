"""Makes the catalog and its journal sound, current and equal before either is used. Nothing damaged is deleted."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from wholeframe.catalog import journal, upgrading
from wholeframe.catalog.journal import Ledger, journal_beside
from wholeframe.errors import WholeframeError
from wholeframe.photos.finding import stamp

_REVISION_QUERIES = {"": "SELECT version_num FROM alembic_version", "kept_": "PRAGMA user_version"}


class Condition(NamedTuple):
    """What a sound catalog or journal holds."""

    revision: int
    ledger: Ledger | None  # format 1 has none


def is_damage(error: BaseException | None) -> bool:
    """As against a file that is locked, forbidden or on a full disk."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", timeout=60, isolation_level=None, uri=True))


def _record_of_check(catalog: Path) -> tuple[Path, str]:
    return catalog.with_suffix(".checked"), str(stamp([str(catalog), str(journal_beside(catalog))]))


def trust(catalog: Path) -> None:
    """Reading every page takes seconds in a large catalog, so it is done only if the files change behind our back."""
    record, text = _record_of_check(catalog)
    with suppress(OSError):
        record.write_text(text)


def distrust(catalog: Path) -> None:
    with suppress(OSError):
        _record_of_check(catalog)[0].unlink()


def _is_trusted(catalog: Path) -> bool:
    record, text = _record_of_check(catalog)
    return record.exists() and record.read_bytes() == text.encode()


def _examine(path: Path, prefix: str, thoroughly: bool) -> Condition | None:
    """None for a file that is missing or damaged."""
    if not path.exists():
        return None
    try:
        with _connect(path) as connection:
            found = str((connection.execute(_REVISION_QUERIES[prefix]).fetchone() or [0])[0])
            if not found.isdecimal() or int(found) > upgrading.REVISION:
                raise WholeframeError(f"{path} was made by a newer Wholeframe. It was left as it is; please update.")
            if found == "0" or (thoroughly and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",)):
                return None
            if found == "1":
                return Condition(1, None)
            ledger = journal.read_ledger(connection, prefix)
            return ledger and Condition(int(found), ledger)
    except sqlite3.DatabaseError as error:
        if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # a table is missing
            return None
        raise


def _conditions(catalog: Path, thoroughly: bool) -> tuple[Condition | None, Condition | None]:
    return _examine(catalog, "", thoroughly), _examine(journal_beside(catalog), "kept_", thoroughly)


def _set_aside(path: Path) -> Path | None:
    """Returns its new name, if there was such a file."""
    aside = path.with_stem(f"{path.stem}-set-aside-{datetime.now():%Y%m%d-%H%M%S-%f}")
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside if aside.exists() else None


def _equalise(catalog: Path, revision: int, journal_wins: bool = False) -> bool:
    """Copy the later of the two over the other. Returns whether that was the journal."""
    with _connect(catalog) as connection:
        connection.execute("ATTACH ? AS journal", [str(journal_beside(catalog))])
        connection.execute("PRAGMA journal.journal_mode = WAL")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("BEGIN IMMEDIATE")  # another program may have been between its two commits
        if connection.execute("PRAGMA journal.user_version").fetchone() == (revision,):
            ours, kept = journal.read_ledger(connection), journal.read_ledger(connection, "kept_")
            if ours == kept:
                return False
            journal_wins = journal_wins or bool(ours and kept and kept > ours)
        if journal_wins:
            journal.restore_catalog(connection)
        else:
            journal.write_from_catalog(connection, revision)
        connection.execute("COMMIT")
    return journal_wins


def _belong_together(found: Condition, kept: Condition) -> bool:
    same_token = bool(found.ledger and kept.ledger and found.ledger.token == kept.ledger.token)
    return same_token and found.revision >= kept.revision


def _was_emptied(found: Condition, kept: Condition) -> bool:
    """A new, empty catalog lies where the journal's own should."""
    is_empty = found.ledger is not None and not (found.ledger.photos or found.ledger.albums)
    return is_empty and not _belong_together(found, kept)


def _rebuild(catalog: Path, kept: Condition | None) -> tuple[int, str | None]:
    """Returns the new catalog's revision, and what to tell the user."""
    aside = _set_aside(catalog)
    what = "The catalog was damaged." if aside else "The catalog was missing."
    where = f" The old file has been set aside as {aside}." if aside else ""
    if kept is None:
        journal_aside = _set_aside(journal_beside(catalog))
        upgrading.create(catalog, upgrading.REVISION)
        lost = (
            "No sound journal was there to rebuild it from, so it starts empty. Marks in sidecars will be read again."
        )
        return upgrading.REVISION, f"{what} {lost}{where}" if aside or journal_aside else None
    upgrading.create(catalog, kept.revision)
    _equalise(catalog, kept.revision, journal_wins=True)
    return kept.revision, f"{what} It was rebuilt with all your marks and albums; photos will be scored again.{where}"


def _mend(catalog: Path) -> str | None:
    found, kept = _conditions(catalog, thoroughly=True)
    news = None
    if found is None or (kept and _was_emptied(found, kept)):
        revision, news = _rebuild(catalog, kept)
    else:
        revision = found.revision
        if kept is None or not _belong_together(found, kept):
            _set_aside(journal_beside(catalog))
        elif _equalise(catalog, revision):
            news = "The catalog had lost its latest changes. They were restored from the journal."
    if revision < upgrading.REVISION:
        upgrading.upgrade(catalog, revision)
    _equalise(catalog, upgrading.REVISION)
    trust(catalog)
    return news


def prepare(catalog: Path) -> str | None:
    """Returns what the user should be told, if anything had to be restored."""
    try:
        if _is_trusted(catalog):
            with suppress(sqlite3.OperationalError):  # another program may be mending them
                found, kept = _conditions(catalog, thoroughly=False)
                if found and found == kept and found.revision == upgrading.REVISION:
                    return None
        from filelock import FileLock

        with FileLock(catalog.with_suffix(".lock")):
            return _mend(catalog)
    except sqlite3.Error as error:
        raise WholeframeError(f"The catalog {catalog} cannot be used: {error}.") from error
