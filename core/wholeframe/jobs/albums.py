"""Makes an album of what was dropped, and keeps it in step with its folders."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from wholeframe.catalog.records import Album
from wholeframe.jobs.importing import Imported, import_paths, refresh
from wholeframe.jobs.scoring import Scoring
from wholeframe.library.library import Library
from wholeframe.progress import Progress


def create_album(library: Library, paths: Sequence[Path]) -> Album:
    """Dropping the same things again finds their album rather than making a twin."""
    sources = sorted({os.path.abspath(path) for path in paths})
    for album in library.albums.all():
        if album.sources == sources:
            return album
    named_after = Path(sources[0]) if len(sources) == 1 else Path(sources[0]).parent
    return library.albums.create(named_after.name or str(named_after), sources)


def rescan(library: Library, album: Album, progress: Progress, on_found: Callable[[], None] = lambda: None) -> Imported:
    """Find the album's new, changed and missing files."""
    before = set(library.catalog.album_ids(album.id))

    def add(ids: list[int]) -> None:
        if new := [photo_id for photo_id in ids if photo_id not in before]:
            library.albums.add_photos(album, new)
            on_found()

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
    """All that opening an album does. Returns how many photos had to be scored."""
    on_scanned(rescan(library, album, progress, on_found))
    return Scoring(library, progress, wanted_first=wanted_first).run(library.catalog.album_ids(album.id))
