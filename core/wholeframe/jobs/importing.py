"""Brings files into the catalog, or up to date. Nothing is written beside the photos."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path

from wholeframe.catalog.lookup import family_stamps
from wholeframe.catalog.records import Photo
from wholeframe.jobs import remote
from wholeframe.jobs.identifying import Identification, ScannedFamily
from wholeframe.library.library import Library
from wholeframe.photos.facts import ScannedFile, Shot
from wholeframe.photos.finding import Family, Finder, canonical, family_stamp, status_of
from wholeframe.progress import Progress
from wholeframe.wording import counted
from wholeframe.workers import Urgency, WorkerCrashed

CHUNK = 40


@dataclass
class Imported:
    """What a scan found."""

    ids: list[int] = field(default_factory=list)
    changed: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    problems: dict[str, str] = field(default_factory=dict)  # paths that could not even be listed

    @property
    def skipped_text(self) -> str:
        parts = [counted(count, kind) for kind, count in self.skipped.items()]
        return f"Skipped {', '.join(parts)}." if parts else ""


def _chunks[T](items: Iterable[T]) -> Iterator[list[T]]:
    return map(list, batched(items, CHUNK))


class _Scan:
    """Workers read the families that have changed, while this thread registers those that they have finished."""

    def __init__(self, library: Library, progress: Progress, on_found: Callable[[list[int]], None]) -> None:
        self._library, self._progress, self._on_found = library, progress, on_found
        self._identification = Identification(library, progress)
        self._reading: deque[tuple[list[tuple[Family, int]], Future[list[list[Shot]]]]] = deque()
        self.result = Imported()

    def _report(self, ids: list[int], changed: bool) -> None:
        self.result.ids += ids
        self.result.changed += len(ids) if changed else 0
        self._on_found(ids)
        self._progress.step(f"Reading files: {counted(len(self.result.ids), 'photo')} so far")

    def _read(self, families: list[Family]) -> Future[list[list[Shot]]]:
        return self._library.decoders.submit(remote.scan, families, urgency=Urgency.SOON)

    def _read_alone(self, family: Family) -> list[Shot]:
        try:
            return self._read([family]).result()[0]
        except WorkerCrashed:  # it still gets its row, and decoding will name the cause
            return [Shot([ScannedFile(path, status_of(path))]) for path in family.photos]

    def _register_oldest(self) -> None:
        stamped, future = self._reading.popleft()
        try:
            shots = future.result()
        except WorkerCrashed:
            shots = [self._read_alone(family) for family, _ in stamped]
        families = [ScannedFamily(family, stamp, found) for (family, stamp), found in zip(stamped, shots, strict=True)]
        self._report(self._identification.register(families), changed=True)

    def add(self, families: list[Family]) -> None:
        with self._library.database.read() as connection:
            known = family_stamps(connection, [path for family in families for path in family.asked_for])
        unchanged, changed = [], []
        for family in families:
            stamp, rows = family_stamp(family), [known.get(path) for path in family.asked_for]
            if all(row and row[1] == stamp for row in rows):
                unchanged += [row[0] for row in rows if row]
            else:
                changed.append((family, stamp))
        if changed:
            self._reading.append((changed, self._read([family for family, _ in changed])))
        self._report(list(dict.fromkeys(unchanged)), changed=False)
        while self._reading and (self._reading[0][1].done() or len(self._reading) > 2 * self._library.decoders.size):
            self._register_oldest()

    def finish(self) -> None:
        while self._reading:
            self._register_oldest()
        undecided, self._identification.undecided = self._identification.undecided, []
        for chunk in _chunks(undecided):
            self._report(self._identification.decide(chunk), changed=True)


def import_paths(
    library: Library,
    paths: Sequence[Path],
    progress: Progress,
    on_found: Callable[[list[int]], None] = lambda ids: None,
) -> Imported:
    """What we exported is passed over where its original is found too, unless its own file is among the paths."""
    finder, scan = Finder(), _Scan(library, progress, on_found)
    has_exports = library.exports.any()
    exported: dict[int, list[tuple[Family, str]]] = defaultdict(list)  # with the original's fingerprint, by depth
    named = {canonical(path) for path in paths} if has_exports else set()
    for chunk in _chunks(finder.find(paths)):
        files = [path for family in chunk for path in family.photos if path not in named]
        sources = library.exports.sources_of(files) if has_exports else {}
        ours = [family for family in chunk if all(path in sources for path in family.photos)]
        for family in ours:
            exported[family.photos[0].count(os.sep)].append((family, sources[family.photos[0]]))
        scan.add([family for family in chunk if family not in ours])
    scan.finish()

    result = scan.result
    further_up: set[str] = set()
    # A folder of exports that is opened by itself is a shoot, and may have exports of its own further down.
    for _, level in sorted(exported.items()):
        present = library.exports.held_by(list({source for _, source in level}), set(result.ids), further_up)
        further_up.update(path for family, _ in level for path in family.photos)
        for chunk in _chunks((family for family, source in level if source not in present)):
            scan.add(chunk)
        scan.finish()
        finder.skipped.update("earlier export" for _, source in level if source in present)
    result.ids = list(dict.fromkeys(result.ids))
    result.skipped, result.problems = finder.skipped, finder.problems
    return result


def refresh(library: Library, photos: Sequence[Photo], progress: Progress) -> int:
    """Look at these photos' files again, since others may have taken their names. Returns how many had changed."""
    there = {photo.id: next(filter(os.path.exists, photo.files), None) for photo in photos}
    gone = {photo.id: {"offline": True} for photo in photos if not there[photo.id] and not photo.offline}
    library.catalog.update(gone)
    paths = list(map(Path, dict.fromkeys(filter(None, there.values()))))
    return len(gone) + (import_paths(library, paths, progress).changed if paths else 0)
