"""Keeps two programs from making the same model at once."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wholeframe.progress import Progress


@contextmanager
def waiting_for(file: Path, progress: Progress, text: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(file)
    while True:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            break
        progress.step(text)
    try:
        yield
    finally:
        lock.release()
