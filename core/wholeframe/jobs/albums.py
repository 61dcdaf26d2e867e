"""Makes an album of what was dropped, and keeps it in step with its folders."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from wholeframe.catalog.records import Album
from wholeframe.jobs.importing import Imported, import_paths, refresh
from wholeframe.jobs.scoring import Scoring
from wholeframe.library.library import Library
from wholeframe.progress import Progress
from wholeframe.signals import TRUNK
from wholeframe.workers import Urgency

FIRST_PHOTOS = 12


def _album_of(library: Library, sources: list[str]) -> Album | None:
    """It may have taken in more folders since."""
    holding = (album for album in library.albums.all() if set(sources) <= set(album.sources))
    album = min(holding, key=lambda album: len(album.sources), default=None)
    return album if album and (len(album.sources) == len(sources) or all(map(os.path.isdir, sources))) else None


def _sources(paths: Sequence[Path]) -> list[str]:
    return sorted({os.path.abspath(path) for path in paths})


def _first_name(sources: list[str]) -> str:
    named_after = Path(sources[0]) if len(sources) == 1 else Path(sources[0]).parent
    return named_after.name or str(named_after)


def album_name(library: Library, paths: Sequence[Path]) -> str:
    """That of their album, or else of their folder."""
    sources = _sources([path.parent if path.is_file() else path for path in paths])
    return album.name if (album := _album_of(library, sources)) else _first_name(sources)


def create_album(library: Library, paths: Sequence[Path]) -> Album:
    """Dropping the same things again finds their album rather than making a twin."""
    return _album_of(library, sources := _sources(paths)) or library.albums.create(_first_name(sources), sources)


def add_folder(library: Library, album: Album, folder: Path) -> Album:
    return library.albums.change(album, sources=_sources([*map(Path, album.sources), folder]))


def rescan(
    library: Library, album: Album, progress: Progress, on_found: Callable[[list[int]], None] = lambda ids: None
) -> Imported:
    """Find the album's new, changed and missing files."""
    before = set(library.catalog.album_ids(album.id))

    def add(ids: list[int]) -> None:
        if new := [photo_id for photo_id in ids if photo_id not in before]:
            library.albums.add_photos(album, new)
            on_found(new)

    result = import_paths(library, [Path(source) for source in album.sources], progress, add)
    if unseen := sorted(before.difference(result.ids)):
        moved = library.albums.drop_moved(album, unseen, set(result.ids))
        missing = [photo_id for photo_id in unseen if photo_id not in moved]
        result.changed += len(moved) + refresh(library, library.photos(missing), progress)
    return result


def rescan_and_score(
    library: Library,
    album: Album,
    progress: Progress,
    on_found: Callable[[], None] = lambda: None,
    on_scanned: Callable[[Imported], None] = lambda found: None,
    wanted_first: Callable[[], Iterable[int]] = tuple,
) -> int:
    """All that opening an album does. Its first new photos are scored while the rest are still being found."""
    scanned = threading.Event()
    # The scan has the progress bar until it ends.
    quietly = Progress(lambda step: progress.report(step) if scanned.is_set() else progress.check(), progress.notice)

    with ThreadPoolExecutor(1, "first photos") as beside:
        first: list[Future[int]] = []

        def found(ids: list[int]) -> None:
            if not first:
                first.append(beside.submit(Scoring(library, quietly, urgency=Urgency.SOON).run, ids[:FIRST_PHOTOS]))
            on_found()

        on_scanned(rescan(library, album, progress, found))
        scanned.set()
        count = sum(early.result() for early in first)
    return count + Scoring(library, progress, wanted_first=wanted_first).run(library.catalog.album_ids(album.id))


def _has_work(library: Library, album: Album) -> bool:
    ids = library.catalog.album_ids(album.id)
    due = library.catalog.analyses.due(ids, library.card.id, [TRUNK])
    return not ids or not all(photo.offline for photo in library.photos([*due]))


def score_other_albums(library: Library, open_album: Album, progress: Progress) -> None:
    """Finish those that were left unscored, the newest first."""
    for album in reversed(library.albums.all()):
        progress.check()
        if album.id != open_album.id and _has_work(library, album):
            rescan(library, album, progress)  # other photos may have their paths by now
            Scoring(library, progress, title=f"Scoring “{album.name}”").run(library.catalog.album_ids(album.id))
