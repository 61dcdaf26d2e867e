"""Takes files that have just arrived, from a card or a tethered camera, into an album."""

import queue
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from wholeframe.catalog.database import batches
from wholeframe.catalog.records import Album, clock_time
from wholeframe.ingest.ingesting import Ingested, IngestRequest, ingest, prepared
from wholeframe.ingest.planning import Planned, is_photo
from wholeframe.jobs import remote
from wholeframe.jobs.albums import create_album
from wholeframe.jobs.importing import import_paths
from wholeframe.library.describing import Description
from wholeframe.library.library import Library
from wholeframe.photos import formats
from wholeframe.photos.marks import Flag
from wholeframe.progress import Progress
from wholeframe.workers import Urgency

AT_ONCE = 40


def _read_cameras(library: Library, paths: list[str], progress: Progress) -> list[tuple[datetime | None, str]]:
    """A file that crashes the reader is still copied, under the time of its file."""
    parts = list(batches(paths, AT_ONCE))
    reading = [library.decoders.submit(remote.read_cameras, part, urgency=Urgency.SOON) for part in parts]
    found: list[tuple[float | None, str]] = []
    for part, future in zip(progress.over("Reading the capture times", parts), reading, strict=True):
        found += [(None, "")] * len(part) if future.exception() else future.result()
    return [(None if taken is None else clock_time(taken), camera) for taken, camera in found]


def adopt(library: Library, album: Album, paths: Sequence[str], progress: Progress) -> list[int]:
    photos = [Path(path) for path in paths if formats.suffix(path) in formats.PHOTO]
    ids = import_paths(library, photos, progress).ids if photos else []
    library.albums.add_photos(album, ids)
    return ids


def _adopt_takes(
    library: Library, album: Album, takes: Sequence[Planned], preset: Description, progress: Progress
) -> None:
    """Protected photos become picks, and all get the preset; but no mark that the user has given is replaced."""
    photos = library.photos(adopt(library, album, [path for planned in takes for path in planned.done], progress))
    take_of = {path: planned for planned in takes for path in planned.done}
    changes: dict[int, dict[str, Any]] = {}
    for photo in photos:
        planned = take_of.get(photo.path) or take_of[photo.companion or ""]
        protected = any(file.protected and is_photo(file) for file in planned.take.files)
        marks = preset.marks_for(photo) | ({"flag": Flag.PICK} if protected and not photo.flag else {})
        spared = photo.given_here - ({"keywords"} if planned.is_new else set())
        if marks := {
            name: value for name, value in marks.items() if name not in spared and value != getattr(photo, name)
        }:
            changes[photo.id] = marks
    library.catalog.give(changes)


def album_for(library: Library, request: IngestRequest) -> Album:
    """Raises WholeframeError if a destination cannot be used."""
    for folder in request.folders:
        prepared(folder)
    return create_album(library, [request.folder])


def ingest_into(
    library: Library,
    album: Album,
    request: IngestRequest,
    preset: Description,
    progress: Progress,
    on_adopted: Callable[[], None] | None = None,
    on_copied: Callable[[Ingested], None] = lambda result: None,
) -> Ingested:
    """Photos join the album on another thread as they are checked, so that neither job waits for the other.

    Without `on_adopted` nobody is waiting for them, so those that get no mark are left for the album's next scan.
    """
    checked: queue.SimpleQueue[list[Planned] | None] = queue.SimpleQueue()

    def adopt_all() -> None:
        while (takes := checked.get()) is not None:
            due = [one for one in takes if on_adopted or preset or any(file.protected for file in one.take.files)]
            _adopt_takes(library, album, due, preset, progress.quiet())
            if on_adopted:
                on_adopted()

    with ThreadPoolExecutor(1, "adopting") as beside:
        adopting = beside.submit(adopt_all)
        try:
            result = ingest(request, partial(_read_cameras, library, progress=progress), progress, checked.put)
            on_copied(result)
            checked.put(None)
            progress.step("Adding the photos to the album")
            adopting.result()
        except BaseException:
            progress.cancel()
            checked.put(None)
            raise
    return result
