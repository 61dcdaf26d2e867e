"""The files that one exported photo consists of: plain copies, or drafts that are resized or hold its marks."""

import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wholeframe.catalog.records import Photo
from wholeframe.catalog.sidecar_records import owners
from wholeframe.errors import WholeframeError
from wholeframe.files import draft_in
from wholeframe.jobs import remote
from wholeframe.jobs.export_presets import ExportPreset
from wholeframe.library.library import Library
from wholeframe.photos import formats
from wholeframe.photos.companions import Companions
from wholeframe.photos.editors import Editor, write_marks
from wholeframe.photos.facts import Rendition, Resolved
from wholeframe.photos.finding import Finder, stamp, status_of
from wholeframe.photos.marks import Marks, plain_words
from wholeframe.photos.orientation import align_orientation
from wholeframe.photos.sidecars import existing_sidecars, read_sidecar, sidecar_kind, write_owner
from wholeframe.photos.xmp import BadXmp, Packet
from wholeframe.workers import Urgency, WorkerFault

OFFLINE = "The file is offline. Export again when it is back; what is done will be skipped."


class Piece(NamedTuple):
    """One file of a photo."""

    ending: str  # what follows the stem
    source: Path
    is_draft: bool = False


class SourceFault(Exception):
    """The source is at fault, so the export goes on with the next photo."""


class Copy(NamedTuple):
    """One photo, ready to be named and published."""

    pieces: list[Piece]  # its pictures first
    drafts: ExitStack  # closing it removes them
    warnings: dict[str, str]  # by source


def source_fault(files: Sequence[str]) -> str | None:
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


def _discard(making: Future[Copy]) -> None:
    if not making.cancel() and not making.exception():
        making.result().drafts.close()


class CopyMaker:
    """Makes its drafts in the export's folder, on several threads."""

    def __init__(self, library: Library, options: ExportPreset, folder: Path, editor: Editor) -> None:
        self._library, self._options, self._folder, self._editor = library, options, folder, editor
        self._finder, self._companions, self._listing = Finder(), Companions(), threading.Lock()
        self._people = library.catalog.people.all() if options.names_as_keywords else {}

    def ahead(self, photos: Sequence[Photo]) -> Generator[Future[Copy]]:
        """Each one's copy, with enough under way to keep the workers busy. Going on, or closing, discards drafts."""
        workers, making = self._library.decoders.size, deque[Future[Copy]]()
        with ThreadPoolExecutor(workers + 1, "export") as threads:
            upcoming = (threads.submit(self._copy, photo) for photo in photos)
            try:
                making += islice(upcoming, 2 * workers)
                while making:
                    yield making[0]
                    _discard(making.popleft())
                    making += islice(upcoming, 1)
            finally:
                for future in reversed(making):
                    _discard(future)

    def _copy(self, photo: Photo) -> Copy:
        if photo.offline:  # another photo may have its name by now
            raise SourceFault(OFFLINE)
        if all(map(os.path.exists, photo.files)) and photo.source.turns.folded_into(stamp(photo.files)) != photo.stamp:
            raise SourceFault("The file has changed since it was read. Rescan the album, and export again.")
        with ExitStack() as drafts:
            warnings = {} if self._options.jpeg_side else self._damage(photo)
            pieces = self._pieces(photo, drafts, warnings)
            if lost := next((piece.source for piece in pieces if not os.access(piece.source, os.R_OK)), None):
                raise SourceFault(source_fault([str(lost)]))
            return Copy(pieces, drafts.pop_all(), warnings)

    def _marks(self, photo: Photo) -> Marks:
        people = (self._people[one] for one in photo.persons if one in self._people)
        names = [person.name for person in people if person.name and not person.hidden]
        return replace(photo.marks, keywords=plain_words([*photo.keywords, *names]))

    def _in_worker(self, function: remote.Remote, *arguments: object) -> object:
        try:
            return self._library.decoders.submit(function, *arguments, urgency=Urgency.SOON).result()
        except WholeframeError as error:
            raise SourceFault(error) from error
        except WorkerFault as error:
            logging.getLogger(__name__).error("Could not make a copy: %s", error)
            raise SourceFault(f"The copy could not be made ({error.reason}).") from error

    def _pieces(self, photo: Photo, drafts: ExitStack, warnings: dict[str, str]) -> list[Piece]:
        options, stem = self._options, Path(photo.path).stem

        def new_draft() -> Path:
            return drafts.enter_context(draft_in(self._folder))

        with self._listing:
            sidecars = existing_sidecars(photo.files, self._finder.family_of(photo.path))
            companions = self._companions.of(photo.files)
        sidecars = [path for path in sidecars if sidecar_kind(path) not in photo.strays]
        if broken := next((path for path in sidecars if not os.path.exists(path)), None):
            raise SourceFault(f"Its sidecar {broken} is a link to nothing. Remove or mend that, and export again.")
        sidecars.sort(key=lambda path: status_of(path).modified)
        if options.jpeg_side:
            facts = Resolved(replace(self._marks(photo), crop=photo.crop if options.apply_crop else None), photo.taken)
            rendition = Rendition(options.jpeg_side, options.quality, options.watermark, options.keep_location)
            self._in_worker(
                remote.write_resized, photo.source, sidecars, draft := new_draft(), rendition, facts, self._editor
            )
            return [Piece(".jpg", draft, True)]

        def plain(files: list[str]) -> list[Piece]:
            return [Piece(Path(file).name[len(stem) :], Path(file)) for file in files]

        pieces = plain(photo.files + sidecars)
        pieces = self._with_marks(photo, pieces, new_draft, warnings) if options.embed_marks else pieces
        others = {piece.ending.lower(): piece for piece in plain(companions)}
        return [*pieces, *others.values()]

    def _with_marks(
        self, photo: Photo, pieces: list[Piece], new_draft: Callable[[], Path], warnings: dict[str, str]
    ) -> list[Piece]:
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
                photo.source.turns[index],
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
                warnings[str(piece.source)] = f"The copy has a new sidecar, with this one beside it, because {error}."
            write_marks(packet, marks, self._editor, photo.placement, {"stars"})
            write_owner(packet, owner)
            align_orientation(packet, photo.path, photo.orientation)
            (draft := new_draft()).write_bytes(packet.to_bytes())
            pieces[index] = Piece(piece.ending, draft, True)
        return pieces + unread

    def _damage(self, photo: Photo) -> dict[str, str]:
        """Its bytes are copied even so, since they may be all that there is of it."""
        problem = photo.error
        for file in photo.files if not problem and (photo.companion or not photo.analysed) else ():
            try:
                if formats.suffix(file) in formats.JPEG:
                    self._in_worker(remote.check, file)
            except SourceFault as error:
                problem = str(error)
        return {photo.path: f"It was copied as it is. {problem}"} if problem else {}
