"""Makes sure that what was written is on the drive, and reads it back from there."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import xxhash

from wholeframe.files import flush

PART = 1 << 22


def parts_of(path: str | Path, check: Callable[[], None], from_the_drive: bool = False) -> Iterator[bytes]:
    """`check` may raise, to stop. On Windows, a copy may be read back from the system's cache."""
    with open(path, "rb", buffering=0) as stream:
        if from_the_drive and sys.platform == "linux":
            os.posix_fadvise(stream.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        elif from_the_drive and sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(stream, fcntl.F_NOCACHE, 1)
        left = os.fstat(stream.fileno()).st_size
        while part := stream.read(min(PART, max(left, 4096))):
            left -= len(part)
            yield part
            check()


def digest_of(path: str | Path, check: Callable[[], None], from_the_drive: bool = True) -> bytes:
    found = xxhash.xxh3_128()
    for part in parts_of(path, check, from_the_drive):
        found.update(part)
    return found.digest()


def flush_all(folder: Path, files: Sequence[str]) -> None:
    """These files of the folder, and its list of names. Linux can do thousands in the time of one."""
    if sys.platform != "linux":
        for file in files:
            flush(Path(file))
    if sys.platform == "win32":
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        if sys.platform == "linux" and ctypes.CDLL(None, use_errno=True).syncfs(handle):
            raise OSError(code := ctypes.get_errno(), os.strerror(code))
        with suppress(OSError):  # not every file system can
            os.fsync(handle)
    finally:
        os.close(handle)
