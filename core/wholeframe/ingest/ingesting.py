"""One ingest, from the cards' lists of files to the word on whether they are safe to format."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from wholeframe.errors import UsageError, WholeframeError
from wholeframe.files import sweep_drafts
from wholeframe.ingest.cards import Take, read_card, whole_card
from wholeframe.ingest.checking import flush_all
from wholeframe.ingest.copying import Copier, Tally
from wholeframe.ingest.planning import Destination, Planned, Planner, is_photo
from wholeframe.photos import formats
from wholeframe.photos.templates import Naming, Template, date_of_file
from wholeframe.progress import Progress
from wholeframe.wording import counted, first_few

# From photos' paths to each one's capture time, if it has one, and its camera.
ReadCameras = Callable[[list[str]], list[tuple[datetime | None, str]]]


@dataclass(frozen=True)
class IngestRequest:
    """What to copy, and where. Raises UsageError if that would write to a source."""

    sources: Sequence[Path]
    folder: Path
    backup: Path | None = None
    template: Template = field(default_factory=Template)

    def __post_init__(self) -> None:
        for folder in self.folders:
            for source in self.sources:
                if folder.is_relative_to(whole_card(source.resolve())):
                    raise UsageError(f"{folder} is on the source {source}, which is never written to.")
        if len(self.folders) > 1 and any(
            one.is_relative_to(other) for one, other in (self.folders, self.folders[::-1])
        ):
            raise UsageError("The second destination must lie apart from the first.")

    @property
    def folders(self) -> list[Path]:
        return [folder.resolve() for folder in (self.folder, self.backup) if folder]


@dataclass
class Ingested:
    """What an ingest did. It is `safe` only if every file is in every destination."""

    takes: list[Planned]
    finished: list[tuple[str, bool]]  # each checked source's path, and whether it was copied now
    missing: dict[str, str]  # why, by path
    others: list[str]
    notes: list[str]
    sources: int
    destinations: int

    @property
    def safe(self) -> bool:
        return bool(self.finished) and not self.missing

    @property
    def text(self) -> str:
        if not (self.finished or self.missing):
            return "No photos or videos were found, so nothing was copied."
        photos = sum(is_photo(one.take.files[0]) and bool(one.done) for one in self.takes)
        videos = sum(formats.suffix(path) in formats.VIDEO for path, _ in self.finished)
        earlier = sum(not is_new for _, is_new in self.finished)
        places = " in both places" if self.destinations > 1 else ""
        kinds = " and ".join(counted(count, kind) for count, kind in ((photos, "photo"), (videos, "video")) if count)
        files = counted(len(self.finished), "file")
        what = kinds if photos + videos == len(self.finished) and kinds else f"{files} ({kinds})" if kinds else files
        new = f": {len(self.finished) - earlier:,} copied now, and {counted(earlier, 'was', 'were')} there already"
        done = f"{what} checked{places}{new}." if earlier else f"{what} copied and checked{places}."
        cards = {1: "The card is", 2: "Both cards are"}.get(self.sources, f"All {self.sources} cards are")
        if self.missing:
            lacking = counted(len(self.missing), "file is", "files are")
            return f"Do not format: {lacking} missing. {done} Ingest again to copy the rest."
        others = first_few([os.path.basename(path) for path in self.others])
        left = [f"Left behind, as no part of a photo or video: {others}."] * bool(others)
        return " ".join([f"{cards} safe to format: {done}", *self.notes, *left])


def _namings(takes: list[Take], request: IngestRequest, read_cameras: ReadCameras) -> list[Naming]:
    """A header is read only if the template needs it."""
    found = {}
    if request.template.fields & {"date", "sequence", "camera"}:
        paths = [take.files[0].path for take in takes if is_photo(take.files[0])]
        found = dict(zip(paths, read_cameras(paths), strict=True))
    namings = []
    for take in takes:
        taken, camera = found.get(take.files[0].path, (None, ""))
        date = taken or date_of_file(take.files[0].modified)
        namings.append(Naming(take.stem, date, 0, camera, request.folders[0].name))
    return namings


def _join_pairs(takes: dict[str, tuple[Take, int]], read_cameras: ReadCameras) -> None:
    """A camera with two slots, or a tool, may have put a RAW and its JPEG in different places."""
    alike = defaultdict(list)
    for take, _ in takes.values():
        if len(kinds := {formats.is_raw(file.path) for file in take.files if is_photo(file)}) == 1:
            alike[take.stem.lower(), kinds.pop()].append(take)
    pairs = [
        (raw, other)
        for (stem, is_raw), raws in alike.items()
        if is_raw
        for raw in raws
        for other in alike.get((stem, False), ())
    ]
    paths = list({take.files[0].path for pair in pairs for take in pair})
    cameras = dict(zip(paths, read_cameras(paths) if paths else (), strict=True))
    for raw, other in pairs:
        (one, camera), (another, its_camera) = cameras[raw.files[0].path], cameras[other.files[0].path]
        endings = [file.ending.lower() for file in raw.files + other.files]
        is_its_twin = one and another and abs((one - another).total_seconds()) < 1 and camera == its_camera
        if is_its_twin and len(set(endings)) == len(endings) and takes.pop(other.files[0].path, None):
            raw.files += other.files


def prepared(folder: Path) -> Destination:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        sweep_drafts(folder)
        return Destination(folder)
    except OSError as error:
        raise WholeframeError(f"Nothing was copied, since {folder} cannot be used: {error.strerror}.") from error


def _notes(tally: Tally) -> list[str]:
    changed, sidecars = tally.notes["changed"], tally.notes["sidecar"]
    notes = [f"{counted(changed, 'earlier copy', 'earlier copies')} had changed, so another was made beside each."]
    return notes * bool(changed) + [f"{counted(sidecars, 'sidecar')} had changed since, and stayed so."] * bool(
        sidecars
    )


def ingest(
    request: IngestRequest,
    read_cameras: ReadCameras,
    progress: Progress,
    on_checked: Callable[[list[Planned]], None] = lambda takes: None,
) -> Ingested:
    """The cards are read at the same time. What is new comes first; earlier copies are checked again after it."""
    progress.step("Reading the card")
    given = {source.resolve() for source in request.sources}
    cards = [read_card(source) for source in sorted(given) if given.isdisjoint(source.parents)]
    takes = {take.files[0].path: (take, number) for number, card in enumerate(cards) for take in card.takes}
    _join_pairs(takes, read_cameras)
    namings = _namings([take for take, _ in takes.values()], request, read_cameras)
    destinations = [prepared(folder) for folder in request.folders]
    planner, plans = Planner(destinations, request.template), [list[Planned]() for _ in cards]
    for naming, (take, number) in sorted(
        zip(namings, takes.values(), strict=True), key=lambda one: (one[0].date, one[0].name)
    ):
        progress.check()
        plans[number].append(planner.plan(take, naming))

    tally = Tally(sum(file.size for take, _ in takes.values() for file in take.files))
    copier = Copier(destinations, planner, tally, progress, on_checked)
    with ThreadPoolExecutor(len(cards), "card") as threads:
        try:
            list(threads.map(copier.run, (sorted(one, key=lambda planned: not planned.is_new) for one in plans)))
        except BaseException:  # Ctrl+C reaches this thread alone
            progress.cancel()
            raise
    missing = {path: reason for card in cards for path, reason in card.unreadable.items()}
    missing |= {transfer.file.path: transfer.problem for transfer in tally.finished if transfer.problem}
    for destination in destinations:
        try:
            flush_all(destination.folder, [])
        except OSError as error:
            missing[str(destination.folder)] = f"The copies' names could not be saved: {error.strerror}."
    finished = [(transfer.file.path, transfer.is_new) for transfer in tally.finished if not transfer.problem]
    others = [path for card in cards for path in card.others]
    planned = [one for its_own in plans for one in its_own]
    return Ingested(planned, finished, missing, others, _notes(tally), len(cards), len(destinations))
