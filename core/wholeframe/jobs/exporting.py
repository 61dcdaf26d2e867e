"""Copies photos out: never over an existing file, and never half a file under its final name."""

import errno
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wholeframe.catalog.export_records import ExportedFile
from wholeframe.catalog.records import Photo, clock_time
from wholeframe.catalog.sidecar_records import owners
from wholeframe.errors import UsageError, WholeframeError
from wholeframe.files import copy_with_times, draft_in, flush, publish, sweep_drafts, write_new
from wholeframe.jobs import remote
from wholeframe.jobs.export_names import FreeNames
from wholeframe.jobs.export_presets import UNTITLED, ExportPreset
from wholeframe.jobs.gallery import write_gallery
from wholeframe.jobs.importing import refresh
from wholeframe.library.library import Library
from wholeframe.library.reports import DELIVERED_FIELDS, csv_text, delivered_line
from wholeframe.library.table import PhotoTable
from wholeframe.photos import formats
from wholeframe.photos.companions import Companions
from wholeframe.photos.editors import EDITORS, write_marks
from wholeframe.photos.facts import Rendition, Resolved
from wholeframe.photos.finding import Finder, canonical, stamp, status_of
from wholeframe.photos.marks import Marks, plain_words
from wholeframe.photos.sidecars import existing_sidecars, read_sidecar, sidecar_kind, write_owner
from wholeframe.photos.templates import Naming, Template, check_length, date_of_file
from wholeframe.photos.xmp import BadXmp, Packet
from wholeframe.progress import Progress
from wholeframe.wording import counted
from wholeframe.workers import Urgency, WorkerFault

OFFLINE = "The file is offline. Export again when it is back; what is done will be skipped."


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


class Piece(NamedTuple):
    """One file of a photo."""

    ending: str  # what follows the stem
    source: Path
    is_draft: bool = False


class _Unreadable(Exception):
    """The source is at fault, so the export goes on with the next photo."""


class _Export:
    """One run, which knows the names that it has given."""

    def __init__(self, library: Library, options: ExportOptions) -> None:
        self._library, self._folder, self._options = library, options.folder, options
        self._editor = EDITORS[options.editor or library.settings.editor]
        self._finder, self._companions, self._names = Finder(), Companions(), FreeNames(options.folder)
        self._people = library.catalog.people.all() if options.names_as_keywords else {}
        self.warnings: dict[str, str] = {}

    def _marks(self, photo: Photo) -> Marks:
        people = (self._people[one] for one in photo.persons if one in self._people)
        names = [person.name for person in people if person.name and not person.hidden]
        return replace(photo.marks, keywords=plain_words([*photo.keywords, *names]))

    def _in_worker(self, function: remote.Remote, *arguments: object) -> object:
        try:
            return self._library.decoders.submit(function, *arguments, urgency=Urgency.SOON).result()
        except WholeframeError as error:
            raise _Unreadable(error) from error
        except WorkerFault as error:
            logging.getLogger(__name__).error("Could not make a copy: %s", error)
            raise _Unreadable(f"The copy could not be made ({error.reason}).") from error

    def _pieces(self, photo: Photo, drafts: ExitStack) -> list[Piece]:
        options, stem = self._options, Path(photo.path).stem

        def new_draft() -> Path:
            return drafts.enter_context(draft_in(self._folder))

        sidecars = existing_sidecars(photo.files, self._finder.family_of(photo.path))
        sidecars = [path for path in sidecars if sidecar_kind(path) not in photo.strays]
        if broken := next((path for path in sidecars if not os.path.exists(path)), None):
            raise _Unreadable(f"Its sidecar {broken} is a link to nothing. Remove or mend that, and export again.")
        sidecars.sort(key=lambda path: status_of(path).modified)
        if options.jpeg_side:
            facts = Resolved(replace(self._marks(photo), crop=photo.crop if options.apply_crop else None), photo.taken)
            rendition = Rendition(options.jpeg_side, options.quality, options.watermark, options.keep_location)
            self._in_worker(
                remote.write_resized, photo.files, sidecars, draft := new_draft(), rendition, facts, self._editor
            )
            return [Piece(".jpg", draft, True)]

        def plain(files: list[str]) -> list[Piece]:
            return [Piece(Path(file).name[len(stem) :], Path(file)) for file in files]

        pieces = plain(photo.files + sidecars)
        pieces = self._with_marks(photo, pieces, new_draft) if options.embed_marks else pieces
        others = {piece.ending.lower(): piece for piece in plain(self._companions.of(photo.files))}
        return [*pieces, *others.values()]

    def _with_marks(self, photo: Photo, pieces: list[Piece], new_draft: Callable[[], Path]) -> list[Piece]:
        """`pieces` holds the photo's files, then its sidecars."""
        sidecars, unread = [str(piece.source) for piece in pieces[len(photo.files) :]], []
        needs_sidecar, marks = False, self._marks(photo)
        for index, file in enumerate(photo.files):
            draft = new_draft()
            if self._in_worker(
                remote.write_embedded,
                file,
                sidecars,
                draft,
                Resolved(marks, photo.taken),
                self._editor,
                photo.placement,
            ):
                pieces[index] = Piece(pieces[index].ending, draft, True)
            else:
                needs_sidecar = True
        ending = (pieces[0].ending if self._editor.keeps_extension else "") + ".xmp"
        if needs_sidecar and sidecar_kind(f"x{ending}") not in map(sidecar_kind, sidecars):
            pieces.append(Piece(ending, new_draft(), True))
        with self._library.database.read() as connection:
            owner = owners(connection, [photo.id])[photo.id]
        for index, piece in enumerate(pieces[len(photo.files) :], len(photo.files)):
            try:
                packet = Packet() if piece.is_draft else read_sidecar(str(piece.source))
            except BadXmp as error:
                packet = Packet()
                unread.append(Piece(f"{piece.ending}.unread", piece.source))
                self.warnings[str(piece.source)] = (
                    f"The copy has a new sidecar, with this one beside it, because {error}."
                )
            write_marks(packet, marks, self._editor, photo.placement, {"stars"})
            write_owner(packet, owner)
            (draft := new_draft()).write_bytes(packet.to_bytes())
            pieces[index] = Piece(piece.ending, draft, True)
        return pieces + unread

    def _check(self, photo: Photo) -> None:
        """Its bytes are copied even so, since they may be all that there is of it."""
        problem = photo.error
        for file in photo.files if not problem and (photo.companion or not photo.analysed) else ():
            try:
                if formats.suffix(file) in formats.JPEG:
                    self._in_worker(remote.check, file)
            except _Unreadable as error:
                problem = str(error)
        if problem:
            self.warnings[photo.path] = f"It was copied as it is. {problem}"

    def photo(self, photo: Photo, wanted: str) -> tuple[list[str], bool]:
        """The names of its pictures, and whether anything had to be written."""
        folder = self._folder
        if photo.offline:  # another photo may have its name by now
            raise _Unreadable(OFFLINE)
        if all(map(os.path.exists, photo.files)) and stamp(photo.files) != photo.stamp:
            raise _Unreadable("The file has changed since it was read. Rescan the album, and export again.")
        with ExitStack() as drafts:
            pieces = self._pieces(photo, drafts)
            if lost := next((piece.source for piece in pieces if not os.access(piece.source, os.R_OK)), None):
                raise _Unreadable(_source_fault([str(lost)]))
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
        if not self._options.jpeg_side:
            self._check(photo)
        return [stem + piece.ending for piece in pieces[: len(photo.files)]], bool(ready)


def _source_fault(files: Sequence[str]) -> str | None:
    for file in files:
        try:
            with open(file, "rb") as stream:
                while stream.read(1 << 20):
                    pass
        except FileNotFoundError:
            return f"{file} is a link to nothing." if os.path.islink(file) else OFFLINE
        except OSError as error:
            return f"The file {os.path.basename(file)} cannot be read: {error.strerror}."
    return None


def namings(table: PhotoTable, rows: Sequence[int], album: str) -> dict[int, Naming]:
    """By row, in order of capture. A photo with no capture time has that of its file."""
    found = {}
    for sequence, row in enumerate(sorted(rows, key=table["time_rank"].__getitem__), 1):
        photo, time = table.photos[row], float(table["time"][row])
        date = date_of_file(status_of(photo.path).modified) if np.isnan(time) else clock_time(time)
        found[row] = Naming(Path(photo.path).stem, date, sequence, photo.camera, album or Path(photo.path).parent.name)
    return found


def export(
    library: Library, table: PhotoTable, rows: Sequence[int], options: ExportOptions, progress: Progress
) -> Exported:
    """`rows` are in order of rank. Running it again finishes an export that was cut off."""
    options.check()
    folder = options.folder
    result, digits, template = Exported(), max(3, len(str(len(rows)))), Template(options.name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        sweep_drafts(folder)
        job, listed = _Export(library, options), [table.photos[row] for row in rows]
        refresh(library, listed, progress)
        photos = dict(zip(rows, library.photos([photo.id for photo in listed]), strict=True))
        naming, pictures = namings(table, rows, options.album), {}
        for rank, row in enumerate(progress.over("Exporting", rows), 1):
            photo, prefix = photos[row], f"{rank:0{digits}}_" if options.rank_prefix else ""
            try:
                pictures[row], wrote = job.photo(photo, wanted := prefix + template.stem(naming[row]))
                result.renamed += wrote and Path(pictures[row][0]).stem != wanted
                result.names[row] = pictures[row][0]
                result.already_there += not wrote
            except (_Unreadable, UsageError) as error:
                result.failed[photo.path] = str(error)
            except OSError as error:
                too_long = "Its new name would be too long for that drive." * (error.errno == errno.ENAMETOOLONG)
                if not (fault := too_long or _source_fault(photo.files)):
                    raise
                result.failed[photo.path] = fault
        result.warnings = job.warnings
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
