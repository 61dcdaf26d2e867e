"""Moves rejects, with all their files, to the system's trash or to a folder. Nothing is deleted outright."""

import ctypes
import errno
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wholeframe.catalog.records import Photo
from wholeframe.errors import UsageError, WholeframeError
from wholeframe.files import copy_with_times, draft_in, flush, publish
from wholeframe.ingest.checking import digest_of
from wholeframe.jobs.export_names import FreeNames
from wholeframe.jobs.importing import refresh
from wholeframe.library.library import Library
from wholeframe.photos.companions import Companions
from wholeframe.photos.finding import Finder
from wholeframe.photos.marks import Flag
from wholeframe.photos.sidecars import existing_sidecars, sidecar_kind
from wholeframe.photos.templates import check_length
from wholeframe.progress import Progress
from wholeframe.wording import counted

_FIXED_DRIVE = 3


@dataclass
class Rejects:
    """The rejects that can be moved, each with its files. `offline` counts those that cannot."""

    files: dict[int, list[str]] = field(default_factory=dict)  # by photo id
    offline: int = 0

    def question(self, folder: Path | None) -> str:
        files = counted(sum(map(len, self.files.values())), "file")
        offline = f" {counted(self.offline, 'is', 'are')} offline, and will stay." * bool(self.offline)
        photos = counted(len(self.files), "rejected photo")
        return f"Move {photos} ({files}, with pairs and sidecars) to {folder or 'the trash'}?{offline}"


@dataclass
class Moved:
    """What was done with the rejects."""

    place: str
    count: int = 0
    failed: dict[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return f"Moved {counted(self.count, 'reject')} to {self.place}."


def _files_of(photo: Photo, finder: Finder, companions: Companions, going: set[str]) -> list[str]:
    """A file that a photo which stays may own stays too."""
    family = finder.family_of(photo.path)
    staying = [path for path in family.photos if path not in going]
    shared = {path for other in staying for path in companions.of([other])}
    sidecars = [path for path in existing_sidecars(photo.files, family) if sidecar_kind(path) not in photo.strays]
    return [*photo.files, *sidecars, *(path for path in companions.of(photo.files) if path not in shared)]


def find_rejects(library: Library, ids: Sequence[int], folder: Path | None, progress: Progress) -> Rejects:
    """Their files are looked at again first, since other photos may have taken their names."""
    rejected = [photo for photo in library.photos(ids) if photo.flag == Flag.REJECT]
    refresh(library, rejected, progress)
    rejected = [photo for photo in library.photos([one.id for one in rejected]) if photo.flag == Flag.REJECT]
    target = folder.resolve() if folder else None
    here = [photo for photo in rejected if not photo.offline and Path(photo.path).parent != target]
    finder, companions, going = Finder(), Companions(), {path for photo in here for path in photo.files}
    files = {photo.id: _files_of(photo, finder, companions, going) for photo in here}
    return Rejects(files, sum(photo.offline for photo in rejected))


def _trash(path: str) -> None:
    from send2trash import send2trash

    # Elsewhere, Windows would delete it for good without a word.
    if sys.platform == "win32" and ctypes.windll.kernel32.GetDriveTypeW(Path(path).anchor) != _FIXED_DRIVE:
        raise UsageError("This drive has no Recycle Bin. Move the rejects to a folder instead.")
    send2trash(path)


def _move(path: str, target: Path) -> None:
    """To another drive, the original goes only once its copy has been read back."""
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, f"{target} is there already")
    try:
        return os.rename(path, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
    with draft_in(target.parent) as draft:
        copy_with_times(path, draft)
        flush(draft)
        if digest_of(draft, lambda: None) != digest_of(path, lambda: None):
            raise OSError("the copy differs from the original")
        publish(draft, target)
    os.unlink(path)


def move_rejects(library: Library, rejects: Rejects, folder: Path | None, progress: Progress) -> Moved:
    """Those that are moved leave their albums, and their marks are remembered."""
    result = Moved(str(folder or "the trash"))
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        names = FreeNames(folder) if folder else None
    except OSError as error:
        raise WholeframeError(f"Nothing was moved, since {folder} cannot be used: {error.strerror}.") from error
    now = {photo.id: photo for photo in library.photos(list(rejects.files))}
    for photo_id in progress.over("Moving rejects", [one for one in rejects.files if now[one].flag == Flag.REJECT]):
        files, stem = list(filter(os.path.lexists, rejects.files[photo_id])), Path(now[photo_id].path).stem
        try:
            if folder and names:
                free = names.claim(stem, {})
                targets = [folder / (free + Path(path).name[len(stem) :]) for path in files]
                check_length(max((target.name for target in targets), key=len, default=""))
                for path, target in zip(files, targets, strict=True):
                    _move(path, target)
            else:
                for path in files:
                    _trash(path)
        except (OSError, UsageError) as error:
            reason = f"It could not be moved: {error.strerror or error}." if isinstance(error, OSError) else str(error)
            result.failed[now[photo_id].path] = reason
        else:
            library.albums.remove_photos([photo_id])
            result.count += 1
    return result
