"""The thumbnail cache: one small JPEG a photo, within a limit in bytes."""

import os
import time
from contextlib import suppress
from pathlib import Path

from wholeframe.catalog.records import Photo

MANY, PRUNED_EVERY_S = 100, 600


class ThumbnailCache:
    """Thumbnails on disk, named after their picture so that they outlast a move."""

    def __init__(self, parent: Path, limit: int) -> None:
        self._folder = parent / "wholeframe-thumbnails"  # never the user's own folder, since it is pruned
        self._limit = limit

    def path(self, photo: Photo) -> Path:
        key = f"{photo.fingerprint or photo.id}-{photo.stamp:x}"
        return self._folder / key[:2] / f"{key}.thumb"

    def read(self, photo: Photo) -> bytes | None:
        with suppress(OSError):
            data = self.path(photo).read_bytes()
            os.utime(self.path(photo))
            return data if data.endswith(b"\xff\xd9") else None
        return None

    def prune_if_due(self, added: int) -> None:
        """It looks at every thumbnail, which is too much for each photo that arrives from a tethered camera."""
        with suppress(OSError):
            pruned = self._folder / "pruned"
            if added >= MANY or not pruned.exists() or abs(time.time() - pruned.stat().st_mtime) > PRUNED_EVERY_S:
                self.prune()
                pruned.touch()

    def prune(self) -> None:
        """Drop the least recently shown."""
        with suppress(OSError):  # another process may be pruning too
            files = [(path.stat(), path) for path in self._folder.glob("*/*.thumb")]
            excess = sum(status.st_size for status, _ in files) - self._limit
            for status, path in sorted(files, key=lambda file: file[0].st_mtime):
                if excess <= 0:
                    break
                path.unlink()
                excess -= status.st_size
