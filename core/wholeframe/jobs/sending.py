"""Hands a shoot to the user's editor: sidecars where it reads them, and copies with the marks inside where not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wholeframe.catalog.records import Photo
from wholeframe.errors import WholeframeError
from wholeframe.jobs.exporting import ExportOptions, export
from wholeframe.jobs.syncing import Synced, sync, unshown_text
from wholeframe.library.library import Library
from wholeframe.photos.editors import EDITORS
from wholeframe.photos.launching import open_in
from wholeframe.photos.marks import Flag
from wholeframe.progress import Progress
from wholeframe.wording import counted


@dataclass
class Sent:
    """What was made ready for the editor, and in which folders."""

    editor: str
    synced: Synced
    in_place: int  # marked photos whose sidecars it will read
    copies: int = 0
    renamed: int = 0  # among them
    flags_unshown: int = 0
    folders: list[Path] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    not_opened: str = ""  # why

    @property
    def text(self) -> str:
        title, parts = EDITORS[self.editor].title, []
        if self.in_place:
            parts.append(
                f"{counted(self.in_place, 'photo has its', 'photos have their')} marks in sidecars for {title}."
            )
        if self.copies:
            copies = counted(self.copies, "copy", "copies")
            parts.append(
                f"{title} reads marks only from inside these files, so {copies} went to “{self.folders[0].name}”."
            )
        if self.flags_unshown:
            parts.append(unshown_text(title, self.flags_unshown))
        if self.renamed:
            parts.append(f"{counted(self.renamed, 'lies', 'lie')} beside an earlier copy, with a number added.")
        return " ".join([*(parts or ["There was nothing to send: mark some photos first."]), self.not_opened]).strip()


def _copy_folders(photos: Sequence[Photo], title: str, chosen: Path | None) -> dict[Path, list[int]]:
    """By default, beside the originals."""
    folders = defaultdict(list)
    for photo in photos:
        beside = Path(photo.path).parent
        folders[chosen or (beside if beside.name == f"For {title}" else beside / f"For {title}")].append(photo.id)
    return folders


def send(
    library: Library, ids: Sequence[int], editor: str, progress: Progress, to: Path | None = None, opening: bool = True
) -> Sent:
    """A reject gets a sidecar, but no copy."""
    spelling, photos = EDITORS[editor], library.photos(ids)
    by_sidecar = [photo for photo in photos if spelling.reads_sidecar_of(photo.path)]
    synced = sync(library, [photo.id for photo in by_sidecar], editor, progress)
    in_place = [
        photo for photo in library.photos([one.id for one in by_sidecar]) if photo.marked and not photo.unsynced
    ]
    result = Sent(editor, synced, len(in_place), failed=dict(synced.failed))
    kept = [one for one in photos if one.marked and one.flag != Flag.REJECT and not spelling.reads_sidecar_of(one.path)]
    result.flags_unshown = sum(not spelling.shows_flag(photo.marks) for photo in in_place + kept)
    for folder, its_ids in _copy_folders(kept, spelling.title, to).items():
        table, options = library.sheet(its_ids), ExportOptions(folder, editor=editor, embed_marks=True)
        exported = export(library, table, range(len(table)), options, progress)
        result.copies += len(exported.names)
        result.renamed += exported.renamed
        result.failed |= exported.failed | exported.warnings
        result.folders += [folder.absolute()] * bool(exported.names)
    result.folders += dict.fromkeys(Path(photo.path).parent for photo in in_place)
    if opening and result.folders and not synced.conflicts:
        try:
            open_in(editor, library.settings.editor_program * (editor == library.settings.editor), result.folders)
        except WholeframeError as error:
            result.not_opened = str(error)
    return result
