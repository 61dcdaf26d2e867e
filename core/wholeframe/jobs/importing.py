"""Brings files into the catalog, or up to date. Nothing is written beside the photos."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from wholeframe.catalog.registry import Registry, known_files
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.photos.facts import Survey
from wholeframe.photos.finding import Family, Finder, stamp
from wholeframe.progress import Progress
from wholeframe.wording import counted
from wholeframe.workers import Urgency, WorkerCrashed

Pending = tuple[list[tuple[Family, int]], Future[list[list[Survey]]]]

CHUNK = 40


@dataclass
class Imported:
    ids: list[int] = field(default_factory=list)
    changed: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    problems: dict[str, str] = field(default_factory=dict)  # paths that could not even be listed

    @property
    def skipped_text(self) -> str:
        parts = [counted(count, kind) for kind, count in self.skipped.items()]
        return f"Skipped {', '.join(parts)}." if parts else ""


def _chunks(families: Iterator[Family]) -> Iterator[list[Family]]:
    while chunk := list(islice(families, CHUNK)):
        yield chunk


def _surveyed_alone(library: Library, family: Family) -> list[Survey]:
    try:
        return library.decoders.submit(remote.survey_all, [family], urgency=Urgency.SOON).result()[0]
    except WorkerCrashed:  # it still gets its row, and decoding will name the cause
        return [Survey([path], stamp([path])) for path in family.photos]


def _register(library: Library, pending: Pending, progress: Progress) -> list[int]:
    families, future = pending
    try:
        surveys = future.result()
    except WorkerCrashed:
        surveys = [_surveyed_alone(library, family) for family, _ in families]

    def fingerprint_of(path: str) -> str | None:
        return library.decoders.submit(remote.fingerprint_of, path, urgency=Urgency.LOOKING).result()

    wanted = [
        (found, family_stamp)
        for (family, family_stamp), photos in zip(families, surveys, strict=True)
        for found in photos
        if not set(found.files).isdisjoint(family.asked_for)
    ]
    with library.database.write(precious=False) as connection:
        registry = Registry(connection, fingerprint_of)
        ids = [registry.register(found, family_stamp) for found, family_stamp in wanted]
    for found, _ in wanted:
        for note in found.notes:
            progress.notice(note)
    return ids


def import_paths(
    library: Library,
    paths: Sequence[Path],
    progress: Progress,
    on_found: Callable[[list[int]], None] = lambda ids: None,
) -> Imported:
    finder, result = Finder(), Imported()
    waiting: deque[Pending] = deque()

    def report(ids: list[int]) -> None:
        result.ids += ids
        on_found(ids)
        progress.step(f"Reading files: {counted(len(result.ids), 'photo')} so far")

    def register_oldest() -> None:
        ids = _register(library, waiting.popleft(), progress)
        result.changed += len(ids)
        report(ids)

    for chunk in _chunks(finder.find(paths)):
        known = known_files(library.database, [path for family in chunk for path in family.photos])
        unchanged, changed = [], []
        for family in chunk:
            family_stamp = stamp(family.photos + family.sidecars)
            rows = [known.get(path) for path in family.asked_for]
            if all(row and row[1] == family_stamp for row in rows):
                unchanged += [row[0] for row in rows if row]
            else:
                changed.append((family, family_stamp))
        if changed:
            families = [family for family, _ in changed]
            waiting.append((changed, library.decoders.submit(remote.survey_all, families, urgency=Urgency.SOON)))
        report(list(dict.fromkeys(unchanged)))
        while waiting and (waiting[0][1].done() or len(waiting) > 2 * library.decoders.size):
            register_oldest()
    while waiting:
        register_oldest()
    result.ids = list(dict.fromkeys(result.ids))
    result.skipped, result.problems = finder.skipped, finder.problems
    return result
