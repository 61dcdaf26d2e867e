"""Writes that leave either a whole file or none under its final name."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT_PATTERN = ".wholeframe-*.part"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A hidden name to write to, which is gone afterwards."""
    draft = folder / DRAFT_PATTERN.replace("*", f"{os.getpid()}-{secrets.token_hex(4)}")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def sweep_drafts(folder: Path) -> None:
    """Remove what a killed run left behind."""
    import psutil

    for draft in folder.glob(DRAFT_PATTERN):
        process = draft.name.split("-")[1]
        if process.isdecimal() and not psutil.pid_exists(int(process)):
            draft.unlink(missing_ok=True)


def flush(path: Path) -> None:
    with path.open("rb+") as stream:
        os.fsync(stream.fileno())
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
            import fcntl

            with suppress(OSError):  # a network drive has no such call
                fcntl.fcntl(stream, fcntl.F_FULLFSYNC)


def copy_with_times(source: str | Path, draft: Path) -> None:
    shutil.copyfile(source, draft)
    status = os.stat(source)
    os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))


def replace_with(target: Path, data: bytes, durable: bool = True) -> None:
    with draft_in(target.parent) as draft:
        draft.write_bytes(data)
        if durable:
            flush(draft)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


def publish(draft: Path, target: Path) -> None:
    """Give a finished draft its name. Raises FileExistsError rather than overwrite."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except OSError:  # memory cards and many network drives have no hard links
        if os.path.lexists(target):
            raise FileExistsError(target) from None
        draft.rename(target)


def write_new(target: Path, data: bytes) -> Path:
    """Write under the first free name like `target`, unless that already holds these bytes."""
    number = 1
    while True:
        name = target if number == 1 else target.with_stem(f"{target.stem}-{number}")
        if not os.path.lexists(name):
            with draft_in(target.parent) as draft, suppress(FileExistsError):  # another thread may be quicker
                draft.write_bytes(data)
                flush(draft)
                publish(draft, name)
                return name
        if name.is_file() and name.read_bytes() == data:
            return name
        number += 1
