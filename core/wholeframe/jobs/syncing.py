"""Writes marks to XMP sidecars, on request only."""

import errno
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from wholeframe.catalog.reconciling import contested
from wholeframe.catalog.records import Photo, State
from wholeframe.errors import WholeframeError
from wholeframe.files import replace_with, sweep_drafts
from wholeframe.jobs.importing import import_paths
from wholeframe.library.library import Library
from wholeframe.photos import formats
from wholeframe.photos.editors import EDITORS, Editor, has_foreign_crop, read_marks, write_marks
from wholeframe.photos.finding import Finder, stamp
from wholeframe.photos.marks import Marks, same
from wholeframe.photos.sidecars import read_sidecar, sidecar_for, sidecar_kind
from wholeframe.photos.xmp import BadXmp, Packet
from wholeframe.progress import Progress
from wholeframe.wording import counted


class OnConflict(StrEnum):
    ASK = "report"
    MINE = "mine"
    THEIRS = "theirs"


@dataclass
class Synced:
    written: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    conflicts: dict[int, str] = field(default_factory=dict)  # by photo id
    crops_kept: list[str] = field(default_factory=list)
    ignored_by_lightroom: list[Photo] = field(default_factory=list)
    flags_unshown: int = 0
    offline: int = 0  # with no new marks, though perhaps last synced for another editor

    def text(self, editor: str) -> str:
        title = EDITORS[editor].title
        unshown = f" {title} cannot show {self.flags_unshown:,} of the flags." if self.flags_unshown else ""
        offline = (
            f" {counted(self.offline, 'offline photo was', 'offline photos were')} not checked." if self.offline else ""
        )
        return f"Wrote {counted(self.written, 'sidecar')} for {title}.{unshown}{offline}"


def _described(photo: Photo, names: list[str], theirs: dict) -> str:
    def shown(name: str, value: object) -> str:
        return "another" if name == "crop" and value else str(value or "none")

    marks = [
        f"{name} {shown(name, theirs.get(name))} there, {shown(name, getattr(photo, name))} here" for name in names
    ]
    return f"{photo.path}: {'; '.join(marks)}"


def _sync_one(library: Library, photo: Photo, path: str, editor: Editor, rule: OnConflict, result: Synced) -> None:
    exists, kind = os.path.lexists(path), sidecar_kind(path)
    packet = read_sidecar(path) if exists else Packet()
    seen = library.catalog.seen(photo.id)
    marks = photo.marks
    theirs = read_marks(packet, photo.placement)
    foreign_crop = has_foreign_crop(packet)
    names = contested(marks, theirs, seen.get(kind, {})) if exists else []
    names = [name for name in names if name != "crop" or not foreign_crop]
    if names and rule == OnConflict.ASK:
        result.conflicts[photo.id] = _described(photo, names, theirs)
        return
    taken = {name: theirs.get(name, getattr(Marks(), name)) for name in names} if rule == OnConflict.THEIRS else {}
    marks = marks._replace(**taken)

    # A mark that the photo's other files still hold must be denied in so many words.
    elsewhere = {name for source, said in seen.items() if source != kind for name, value in said.items() if value}
    write_marks(packet, marks, editor, photo.placement, elsewhere)
    if foreign_crop and marks.crop and not same(marks.crop, theirs.get("crop")):
        result.crops_kept.append(photo.path)
    if packet.changed:
        if not exists:
            packet.set("photoshop:SidecarForExtension", formats.suffix(photo.path)[1:].upper())
        elif not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is write-protected")
        replace_with(Path(os.path.realpath(path)), packet.to_bytes())
        result.written += 1
        result.flags_unshown += not editor.shows_flag(marks)
    if packet.changed or exists:
        seen[kind] = read_marks(packet, photo.placement)
    if packet.changed or photo.unsynced or taken:
        values = taken | {"seen": seen, "synced_json": json.dumps(marks)}
        library.catalog.update({photo.id: values}, precious=bool(taken))
    if editor == EDITORS["lightroom"] and (packet.changed or photo.unsynced) and formats.holds_own_xmp(photo.path):
        result.ignored_by_lightroom.append(photo)


def sync(
    library: Library, ids: Sequence[int], editor: str, progress: Progress, on_conflict: OnConflict = OnConflict.ASK
) -> Synced:
    finder, result, swept = Finder(), Synced(), set()
    marked = [photo for photo in library.photos(ids) if photo.unsynced or any(photo.marks)]
    # Since the last scan, another photo may have taken one of these names.
    import_paths(library, [Path(photo.path) for photo in marked if stamp(photo.files) != photo.stamp], progress)
    for photo in progress.over("Writing sidecars", library.photos([photo.id for photo in marked])):
        path = photo.path
        try:
            if photo.state == State.DISPLACED or not os.path.exists(path):
                raise FileNotFoundError
            if (folder := Path(path).parent) not in swept:
                swept.add(folder)
                sweep_drafts(folder)
            family = finder.family_of(path)
            path = sidecar_for(photo.files, family, EDITORS[editor])
            _sync_one(library, photo, path, EDITORS[editor], on_conflict, result)
        except BadXmp as error:
            result.failed[path] = f"Left alone, because {error}."
        except FileNotFoundError:
            if photo.unsynced:
                result.failed[photo.path] = "The photo is offline. Sync again when it is back."
            else:
                result.offline += 1
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise WholeframeError(
                    f"The disk that holds {path} is full. No mark is lost; free some space and sync again."
                ) from error
            result.failed[path] = f"Not written: {error.strerror}. The marks are safe in the catalog."
    return result
