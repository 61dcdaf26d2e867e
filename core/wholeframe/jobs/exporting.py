"""Copies photos out: never over an existing file, and never half a file under its final name."""

import errno
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from wholeframe.catalog.export_records import ExportedFile
from wholeframe.catalog.records import Photo, clock_time
from wholeframe.errors import UsageError, WholeframeError
from wholeframe.files import copy_with_times, draft_in, flush, publish, sweep_drafts, write_new
from wholeframe.jobs.export_names import FreeNames
from wholeframe.jobs.export_pieces import Copy, CopyMaker, SourceFault, source_fault
from wholeframe.jobs.export_presets import UNTITLED, ExportPreset
from wholeframe.jobs.gallery import write_gallery
from wholeframe.jobs.importing import refresh
from wholeframe.library.library import Library
from wholeframe.library.reports import DELIVERED_FIELDS, csv_text, delivered_line
from wholeframe.library.table import PhotoTable
from wholeframe.photos import formats
from wholeframe.photos.facts import Source, Turns
from wholeframe.photos.finding import canonical, status_of
from wholeframe.photos.templates import Naming, Template, check_length, date_of_file
from wholeframe.progress import Progress
from wholeframe.wording import counted


@dataclass(frozen=True)
class ExportOptions(ExportPreset):
    """Where the copies go, and in what form."""

    folder: Path
    album: str = ""  # by default, the name of each photo's folder
    editor: str = ""  # by default, the one in the preferences


@dataclass
class Exported:
    """What an export did."""

    names: dict[int, str] = field(default_factory=dict)  # by row
    already_there: int = 0
    renamed: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    warnings: dict[str, str] = field(default_factory=dict)  # of what was exported
    gallery: Path | None = None

    @property
    def text(self) -> str:
        there = f", of which {counted(self.already_there, 'was', 'were')} already there" if self.already_there else ""
        return f"Exported {counted(len(self.names), 'photo')}{there}.{self.renamed_text}"

    @property
    def renamed_text(self) -> str:
        return f" {counted(self.renamed, 'has', 'have')} a number added, since the name was taken." * bool(self.renamed)


class _Export:
    """One run, which knows the names that it has given."""

    def __init__(self, library: Library, folder: Path) -> None:
        self._library, self._folder, self._names = library, folder, FreeNames(folder)

    def photo(self, photo: Photo, copy: Copy, wanted: str) -> tuple[Source, bool]:
        """Its copy by the names of its pictures, and whether anything had to be written."""
        folder, pieces = self._folder, copy.pieces
        with copy.drafts as drafts:
            stem = self._names.claim(wanted, {piece.ending: piece.source for piece in pieces})
            for piece in pieces:
                check_length(stem + piece.ending)
            ready, made = [], []
            for piece in pieces:
                if self._names.was_there(stem, piece.ending):
                    continue
                draft = piece.source if piece.is_draft else drafts.enter_context(draft_in(folder))
                if not piece.is_draft:
                    copy_with_times(piece.source, draft)
                flush(draft)
                ready.append((draft, target := folder / (stem + piece.ending)))
                if formats.suffix(target) in formats.PHOTO:
                    made.append(ExportedFile.at(canonical(target), draft, photo, not piece.is_draft))
            self._library.exports.add(made)  # first, so that no kill leaves a copy that a scan takes for a new photo
            for draft, target in ready:
                publish(draft, target)
        pictures = pieces[: len(photo.files)]
        # A plain copy still has its turn in a sidecar alone.
        turns = Turns(
            *(1 if piece.is_draft else turn for piece, turn in zip(pictures, photo.source.turns, strict=False))
        )
        return Source([stem + piece.ending for piece in pictures], turns), bool(ready)


def namings(table: PhotoTable, rows: Sequence[int], album: str) -> dict[int, Naming]:
    """By row, in order of capture. A photo with no capture time has that of its file."""
    found = {}
    for sequence, row in enumerate(sorted(rows, key=table["time_rank"].__getitem__), 1):
        photo, time = table.photos[row], float(table["time"][row])
        date = date_of_file(status_of(photo.path).modified) if np.isnan(time) else clock_time(time)
        found[row] = Naming(Path(photo.path).stem, date, sequence, photo.camera, album or Path(photo.path).parent.name)
    return found


def _write_copies(
    library: Library,
    photos: dict[int, Photo],
    naming: dict[int, Naming],
    options: ExportOptions,
    result: Exported,
    progress: Progress,
) -> dict[int, Source]:
    """By row. They are named and published in order of rank, while the workers make the next ones."""
    editor = library.settings.spelling(options.editor or library.settings.editor)
    job, maker = _Export(library, options.folder), CopyMaker(library, options, options.folder, editor)
    digits, template, pictures = max(3, len(str(len(photos)))), Template(options.name), {}
    with closing(maker.ahead(list(photos.values()))) as copies:
        for rank, row in enumerate(progress.over("Exporting", list(photos)), 1):
            photo, prefix, making = photos[row], f"{rank:0{digits}}_" if options.rank_prefix else "", next(copies)
            try:
                wanted = prefix + template.stem(naming[row])
                pictures[row], wrote = job.photo(photo, copy := making.result(), wanted)
            except (SourceFault, UsageError) as error:
                result.failed[photo.path] = str(error)
            except OSError as error:
                too_long = "Its new name would be too long for that drive." * (error.errno == errno.ENAMETOOLONG)
                if not (fault := too_long or source_fault(photo.files)):
                    raise
                result.failed[photo.path] = fault
            else:
                result.names[row] = name = pictures[row].files[0]
                result.renamed += wrote and Path(name).stem != wanted
                result.already_there += not wrote
                result.warnings |= copy.warnings
    return pictures


def export(
    library: Library, table: PhotoTable, rows: Sequence[int], options: ExportOptions, progress: Progress
) -> Exported:
    """`rows` are in order of rank. Running it again finishes an export that was cut off."""
    options.check()
    folder = options.folder
    result = Exported()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        sweep_drafts(folder)
        refresh(library, listed := [table.photos[row] for row in rows], progress)
        photos = dict(zip(rows, library.photos([photo.id for photo in listed]), strict=True))
        naming = namings(table, rows, options.album)
        pictures = _write_copies(library, photos, naming, options, result, progress)
        if options.csv and result.names:
            lines = [delivered_line(table, row, name) for row, name in result.names.items()]
            text = csv_text(["file", *DELIVERED_FIELDS], lines)
            write_new(folder / "wholeframe.csv", text.encode("utf-8-sig", "replace"))
        if options.gallery and result.names:
            order = [row for row in (rows if options.rank_prefix else naming) if row in pictures]
            title = options.title or UNTITLED  # a folder's name is not meant for the client
            result.gallery = write_gallery(
                library, folder, title, [(pictures[row], photos[row]) for row in order], progress
            )
    except OSError as error:
        state = "Nothing was exported."
        if done := len(result.names):
            state = f"It got as far as {done:,} of {len(rows):,}. Export again, and what is done will be skipped."
        raise WholeframeError(f"Could not write to {folder}: {error.strerror or error}. {state}") from error
    return result
