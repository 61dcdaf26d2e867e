"""Writes marks to XMP sidecars."""

import errno
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from wholeframe.catalog.catalog import update_photos
from wholeframe.catalog.database import batches
from wholeframe.catalog.events import Change
from wholeframe.catalog.reconciling import contested, merged_words
from wholeframe.catalog.records import Photo, marks_to_json
from wholeframe.catalog.sidecar_records import SidecarRecord, known_sidecars, last_seen, owners, record_sidecars
from wholeframe.errors import WholeframeError
from wholeframe.fields import Kind
from wholeframe.files import replace_with, sweep_drafts
from wholeframe.jobs.importing import refresh
from wholeframe.library.library import Library
from wholeframe.photos.editors import EDITORS, Editor, has_foreign_crop, read_marks, write_marks
from wholeframe.photos.facts import Owner
from wholeframe.photos.finding import Finder, stamp
from wholeframe.photos.marks import BLANK, MARKS, Statement, same
from wholeframe.photos.orientation import align_orientation
from wholeframe.photos.sidecars import read_owner, read_sidecar, sidecar_for, sidecar_kind, write_owner
from wholeframe.photos.xmp import BadXmp, Packet
from wholeframe.progress import Progress
from wholeframe.wording import counted

# The catalog hears of so many sidecars at once. If a kill comes first, the next scan reads them back.
BATCH = 100


class OnConflict(StrEnum):
    """Whose mark stays where another program has changed it too."""

    ASK = "report"
    MINE = "mine"
    THEIRS = "theirs"


def unshown_text(title: str, count: int) -> str:
    return f"{title} cannot show {count:,} of the flags; give those photos stars or a colour."


@dataclass
class Synced:
    """What a sync did, and what it left alone."""

    written: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    conflicts: dict[int, str] = field(default_factory=dict)  # by photo id
    crops_kept: list[str] = field(default_factory=list)
    ignored: list[Photo] = field(default_factory=list)  # by the editor, which looks only inside their files
    flags_unshown: int = 0
    offline: int = 0  # with no new marks, though perhaps last synced for another editor

    def text(self, editor: str) -> str:
        title = EDITORS[editor].title
        unshown = f" {unshown_text(title, self.flags_unshown)}" if self.flags_unshown else ""
        offline = (
            f" {counted(self.offline, 'offline photo was', 'offline photos were')} not checked." if self.offline else ""
        )
        return f"Wrote {counted(self.written, 'sidecar')} for {title}.{unshown}{offline}"


def _described(photo: Photo, names: list[str], theirs: Statement, stray: bool) -> str:
    def shown(name: str, value: object) -> str:
        return "another" if name == "crop" and value else str(value or "none")

    marks = [
        f"{name} {shown(name, theirs.get(name))} there, {shown(name, getattr(photo, name))} here" for name in names
    ]
    whose = "the sidecar was written for another photo that had this name; " if stray else ""
    return f"{photo.path}: {whose}{'; '.join(marks)}"


def _merged_words(photo: Photo, names: list[str], theirs: Statement, seen: Statement) -> Statement:
    """Words never conflict."""
    of_words = (name for name in names if MARKS[name].kind is Kind.WORDS)
    return {name: merged_words(getattr(photo, name), theirs.get(name), seen.get(name)) for name in of_words}


def _write(path: str, packet: Packet, owner: Owner) -> None:
    if not os.path.lexists(path):
        packet.set("photoshop:SidecarForExtension", owner.extension.upper())
    elif not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is write-protected")
    write_owner(packet, owner)
    replace_with(Path(os.path.realpath(path)), packet.to_bytes())


class _Sync:
    """One run: merges each photo's marks into its sidecar, and tells the catalog what the sidecars now say."""

    def __init__(self, library: Library, editor: Editor, rule: OnConflict) -> None:
        self._library, self._editor, self._rule = library, editor, rule
        self._finder = Finder()
        self._swept: set[Path] = set()
        self._changes: dict[int, dict[str, Any]] = {}
        self._records: list[SidecarRecord] = []
        self.result = Synced()

    def _only_repeats_the_catalog(self, path: str, packet: Packet) -> bool:
        """A stray of our own making that nobody has changed since. Its photo has all its marks, so it may be reused."""
        with self._library.database.read() as connection:
            known = known_sidecars(connection, [path]).get(path)
        unchanged = known is not None and known.stamp in (None, stamp([path]))
        return unchanged and read_owner(packet) is not None and not has_foreign_crop(packet)

    def _merge(self, photo: Photo, path: str, seen: dict[str, Statement], owner: Owner) -> None:
        exists, kind = os.path.lexists(path), sidecar_kind(path)
        if exists and not os.path.exists(path):
            raise BadXmp("it is a link to nothing")
        packet = read_sidecar(path) if exists else Packet()
        theirs, foreign_crop = read_marks(packet, photo.placement), has_foreign_crop(packet)
        stray = exists and kind in photo.strays
        reusable = stray and self._only_repeats_the_catalog(path, packet)
        if not (photo.marked or photo.unsynced or reusable):
            return
        names = contested(photo.marks, theirs, seen.get(kind, {})) if exists and not reusable else []
        merged = {} if stray else _merged_words(photo, names, theirs, seen.get(kind, {}))
        names = [name for name in names if name not in merged and (name != "crop" or not foreign_crop)]
        if names and self._rule is OnConflict.ASK:
            self.result.conflicts[photo.id] = _described(photo, names, theirs, stray)
            return
        taken = {name: theirs.get(name, BLANK[name]) for name in names} if self._rule is OnConflict.THEIRS else {}
        taken |= merged
        marks = replace(photo.marks, **taken)

        # A mark that the photo's other files still hold must be denied in so many words.
        elsewhere = {name for source, said in seen.items() if source != kind for name in MARKS if said.get(name)}
        write_marks(packet, marks, self._editor, photo.placement, elsewhere)
        if read_owner(packet):  # its photo may have been edited, or paired, since
            write_owner(packet, owner)
        if packet.changed:
            align_orientation(packet, photo.path, photo.orientation)
            _write(path, packet, owner)
            self.result.written += 1
            self.result.flags_unshown += not self._editor.shows_flag(marks)

        synced = dict(vars(marks))
        if foreign_crop and not same(marks.crop, theirs.get("crop")):
            self.result.crops_kept.append(photo.path)
            synced["crop"] = theirs.get("crop")  # ours is not in XMP, so it must not yield to the editor's next
        if packet.changed or exists:
            seen[kind] = read_marks(packet, photo.placement)
            self._records.append(SidecarRecord(path, photo.id, stamp([path]), seen[kind]))
        if packet.changed or photo.unsynced or taken or stray:
            strays = tuple(other for other in photo.strays if other != kind)
            self._changes[photo.id] = taken | {"seen": seen, "synced_json": marks_to_json(synced), "strays": strays}
        is_news = packet.changed or photo.unsynced
        if is_news and photo.marked and not self._editor.reads_sidecar_of(photo.path):
            self.result.ignored.append(photo)

    def _sync(self, photo: Photo, seen: dict[str, Statement], owner: Owner) -> None:
        path = photo.path
        try:
            if photo.offline or not os.path.exists(path):
                raise FileNotFoundError
            if (folder := Path(path).parent) not in self._swept:
                self._swept.add(folder)
                sweep_drafts(folder)
            path = sidecar_for(photo.files, self._finder.family_of(path), self._editor)
            self._merge(photo, path, seen, owner)
        except BadXmp as error:
            self.result.failed[path] = f"Left alone, because {error}."
        except FileNotFoundError:
            if photo.unsynced:
                self.result.failed[photo.path] = "The photo is offline. Sync again when it is back."
            else:
                self.result.offline += 1
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise WholeframeError(
                    f"The disk that holds {path} is full. No mark is lost; free some space and sync again."
                ) from error
            self.result.failed[path] = f"Not written: {error.strerror}. The marks are safe in the catalog."

    def _commit(self) -> None:
        changes, records, self._changes, self._records = self._changes, self._records, {}, []
        with self._library.database.write(precious=False) as connection:
            update_photos(connection, changes)
            record_sidecars(connection, records)
        self._library.catalog.events.announce(Change(list(changes)))

    def run(self, ids: Sequence[int], progress: Progress) -> None:
        for number, batch in enumerate(batches(ids, BATCH)):
            with self._library.database.read() as connection:
                seen, owner_of = last_seen(connection, batch), owners(connection, batch)
            try:
                for done, photo in enumerate(self._library.photos(batch), number * BATCH):
                    progress.step("Writing sidecars", done, len(ids))
                    self._sync(photo, seen[photo.id], owner_of[photo.id])
            finally:
                self._commit()


def sync(
    library: Library, ids: Sequence[int], editor: str, progress: Progress, on_conflict: OnConflict = OnConflict.ASK
) -> Synced:
    due = [photo for photo in library.photos(ids) if photo.marked or photo.unsynced or photo.strays]
    refresh(library, due, progress)
    job = _Sync(library, library.settings.spelling(editor), on_conflict)
    job.run([photo.id for photo in due], progress)
    return job.result
