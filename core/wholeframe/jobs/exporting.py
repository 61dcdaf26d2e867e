"""Copies photos out: never over an existing file, and never half a file under its final name."""

import logging
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from wholeframe.catalog.export_records import ExportedFile
from wholeframe.catalog.records import Photo
from wholeframe.catalog.sidecar_records import owners
from wholeframe.errors import WholeframeError
from wholeframe.files import draft_in, flush, publish, sweep_drafts, write_new
from wholeframe.jobs import remote
from wholeframe.jobs.contact_sheet import contact_sheet
from wholeframe.jobs.export_names import FreeNames
from wholeframe.jobs.importing import refresh
from wholeframe.library.library import Library
from wholeframe.library.reports import DELIVERED_FIELDS, csv_text, delivered_line
from wholeframe.library.table import PhotoTable
from wholeframe.photos.editors import EDITORS, write_marks
from wholeframe.photos.finding import Finder, canonical, stamp
from wholeframe.photos.sidecars import existing_sidecars, read_sidecar, sidecar_kind, write_owner
from wholeframe.photos.xmp import BadXmp, Packet
from wholeframe.progress import Progress
from wholeframe.wording import counted
from wholeframe.workers import Urgency, WorkerFault

OFFLINE = "The file is offline. Export again when it is back; what is done will be skipped."


@dataclass(frozen=True)
class ExportOptions:
    """Where the copies go, and in what form."""

    folder: Path
    embed_marks: bool = False  # full-size copies, not recompressed
    jpeg_side: int | None = None  # resized sRGB JPEGs
    apply_crop: bool = True
    keep_location: bool = False
    rank_prefix: bool = False
    csv: bool = False
    contact_sheet: bool = False
    names_as_keywords: bool = False  # in copies that carry marks


@dataclass
class Exported:
    """What an export did."""

    names: dict[int, str] = field(default_factory=dict)  # by row
    already_there: int = 0
    failed: dict[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        there = f", of which {counted(self.already_there, 'was', 'were')} already there" if self.already_there else ""
        return f"Exported {counted(len(self.names), 'photo')}{there}."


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
        self._library = library
        self._options = options
        self._finder = Finder()
        self._editor = EDITORS[library.settings.editor]
        self._names = FreeNames(options.folder)
        self._people = library.catalog.people.all() if options.names_as_keywords else {}

    def _keywords(self, photo: Photo) -> list[str]:
        people = (self._people[one] for one in photo.persons if one in self._people)
        return [person.name for person in people if person.name and not person.hidden]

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
            return drafts.enter_context(draft_in(options.folder))

        sidecars = existing_sidecars(photo.files, self._finder.family_of(photo.path))
        sidecars = [path for path in sidecars if sidecar_kind(path) not in photo.strays]
        if options.jpeg_side:
            marks = photo.marks if options.apply_crop else replace(photo.marks, crop=None)
            draft = new_draft()
            settings = options.jpeg_side, marks, self._editor, options.keep_location, self._keywords(photo)
            self._in_worker(remote.write_resized, photo.files, sidecars, draft, *settings)
            return [Piece(".jpg", draft, True)]
        pieces = [Piece(Path(file).name[len(stem) :], Path(file)) for file in photo.files + sidecars]
        return self._with_marks(photo, pieces, new_draft) if options.embed_marks else pieces

    def _with_marks(self, photo: Photo, pieces: list[Piece], new_draft: Callable[[], Path]) -> list[Piece]:
        """`pieces` holds the photo's files, then its sidecars."""
        sidecar_kinds = [sidecar_kind(str(piece.source)) for piece in pieces[len(photo.files) :]]
        needs_sidecar = False
        for index, file in enumerate(photo.files):
            draft = new_draft()
            settings = photo.marks, self._editor, photo.placement, self._keywords(photo)
            if self._in_worker(remote.write_embedded, file, draft, *settings):
                pieces[index] = Piece(pieces[index].ending, draft, True)
            else:
                needs_sidecar = True
        ending = (pieces[0].ending if self._editor.keeps_extension else "") + ".xmp"
        if needs_sidecar and sidecar_kind(f"x{ending}") not in sidecar_kinds:
            pieces.append(Piece(ending, new_draft(), True))
        with self._library.database.read() as connection:
            owner = owners(connection, [photo.id])[photo.id]
        for index, piece in enumerate(pieces[len(photo.files) :], len(photo.files)):
            try:
                packet = Packet() if piece.is_draft else read_sidecar(str(piece.source))
            except BadXmp:  # the copy gets a sound sidecar instead
                packet = Packet()
            write_marks(packet, photo.marks, self._editor, photo.placement, {"stars"})
            packet.add_items("dc:subject", self._keywords(photo))
            write_owner(packet, owner)
            (draft := new_draft()).write_bytes(packet.to_bytes())
            pieces[index] = Piece(piece.ending, draft, True)
        return pieces

    def photo(self, photo: Photo, prefix: str) -> tuple[str, bool]:
        """The name it was given, and whether anything had to be written."""
        folder = self._options.folder
        if photo.offline:  # another photo may have its name by now
            raise _Unreadable(OFFLINE)
        if all(map(os.path.exists, photo.files)) and stamp(photo.files) != photo.stamp:
            raise _Unreadable("The file has changed since it was read. Rescan the album, and export again.")
        with ExitStack() as drafts:
            pieces = self._pieces(photo, drafts)
            stem = self._names.claim(prefix + Path(photo.path).stem, {piece.ending: piece.source for piece in pieces})
            ready, made = [], []
            for piece in pieces:
                if self._names.was_there(stem + piece.ending):
                    continue
                draft = piece.source if piece.is_draft else drafts.enter_context(draft_in(folder))
                if not piece.is_draft:
                    shutil.copyfile(piece.source, draft)
                    status = piece.source.stat()
                    os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
                flush(draft)
                ready.append((draft, target := folder / (stem + piece.ending)))
                if target.suffix.lower() != ".xmp":
                    made.append(ExportedFile.at(canonical(target), draft, photo, not piece.is_draft))
            self._library.exports.add(made)  # first, so that no kill leaves a copy that a scan takes for a new photo
            for draft, target in ready:
                publish(draft, target)
        return stem + pieces[0].ending, bool(ready)


def _source_fault(photo: Photo) -> str | None:
    try:
        for file in photo.files:
            with open(file, "rb") as stream:
                while stream.read(1 << 20):
                    pass
    except FileNotFoundError:
        return OFFLINE
    except OSError as error:
        return f"The file cannot be read: {error.strerror}."
    return None


def export(
    library: Library, table: PhotoTable, rows: Sequence[int], options: ExportOptions, progress: Progress
) -> Exported:
    """`rows` are in order of rank. Running it again finishes an export that was cut off."""
    result, digits = Exported(), max(3, len(str(len(rows))))
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        sweep_drafts(options.folder)
        job, listed = _Export(library, options), [table.photos[row] for row in rows]
        refresh(library, listed, progress)
        photos = dict(zip(rows, library.photos([photo.id for photo in listed]), strict=True))
        for rank, row in enumerate(progress.over("Exporting", rows), 1):
            photo = photos[row]
            try:
                result.names[row], wrote = job.photo(photo, f"{rank:0{digits}}_" if options.rank_prefix else "")
                result.already_there += not wrote
            except _Unreadable as error:
                result.failed[photo.path] = str(error)
            except OSError:
                if (fault := _source_fault(photo)) is None:
                    raise
                result.failed[photo.path] = fault
        if options.csv and result.names:
            lines = [delivered_line(table, row, name) for row, name in result.names.items()]
            text = csv_text(["file", *DELIVERED_FIELDS], lines)
            write_new(options.folder / "wholeframe.csv", text.encode("utf-8-sig", "replace"))
        if options.contact_sheet and result.names:
            files = [(options.folder / name, photos[row]) for row, name in result.names.items()]
            page = contact_sheet(library, files, bool(options.jpeg_side and options.apply_crop), progress)
            write_new(options.folder / "wholeframe.html", page.encode(errors="replace"))
    except OSError as error:
        state = "Nothing was exported."
        if done := len(result.names):
            state = f"It got as far as {done:,} of {len(rows):,}. Export again, and what is done will be skipped."
        raise WholeframeError(f"Could not write to {options.folder}: {error.strerror or error}. {state}") from error
    return result
