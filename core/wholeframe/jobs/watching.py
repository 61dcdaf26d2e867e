"""Tells of the photos that arrive in some folders, once they have stopped growing."""

import os
import queue
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from wholeframe.photos import formats
from wholeframe.photos.finding import THUMBNAIL_FOLDERS, Status, status_of
from wholeframe.progress import Progress

QUIET_S = 1.5
POLL_S = 0.1


class _Listener(FileSystemEventHandler):
    """Passes on the paths that were written to."""

    def __init__(self) -> None:
        self.paths: queue.SimpleQueue[str] = queue.SimpleQueue()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in ("created", "modified", "moved") and not (
            event.is_directory and event.event_type == "modified"
        ):
            self.paths.put(os.fsdecode(event.dest_path or event.src_path))


def _photos_at(path: str, roots: Sequence[str]) -> list[str]:
    """A folder that is moved in brings its photos without a word of each."""
    paths = [str(file) for file in Path(path).rglob("*")] if os.path.isdir(path) else [path]

    def is_seen(file: str) -> bool:
        parts = next((Path(file).relative_to(root).parts for root in roots if Path(file).is_relative_to(root)), ())
        return not any(part.startswith(".") or part.lower() in THUMBNAIL_FOLDERS for part in parts)

    return [file for file in paths if formats.suffix(file) in formats.PHOTO and is_seen(file)]


def arrivals(folders: Sequence[str], progress: Progress, with_present: bool) -> Iterator[list[str]]:
    """Goes on until it is cancelled. A file that is written to again comes again."""
    roots, listener, observer = [os.path.realpath(folder) for folder in folders], _Listener(), Observer()
    for root in roots:
        observer.schedule(listener, root, recursive=True)
    observer.start()
    for root in roots if with_present else ():
        listener.paths.put(root)
    growing: dict[str, tuple[Status, float]] = {}  # each one's last state, and since when it has had it
    try:
        while True:
            progress.check()
            while not listener.paths.empty():
                growing |= dict.fromkeys(_photos_at(listener.paths.get(), roots), (Status(), 0.0))
            now, settled = time.monotonic(), []
            for path, (before, since) in list(growing.items()):
                if (status := status_of(path)) != before:
                    growing[path] = status, now
                elif now - since > QUIET_S:
                    del growing[path]
                    settled += [path] * (status.length > 0)
            if settled:
                yield sorted(settled)
            else:
                time.sleep(POLL_S)
    finally:
        observer.stop()
        observer.join()
