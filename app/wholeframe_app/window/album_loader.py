"""Keeps the open album up to date behind the user's back: loads it, rescans it and scores it."""

import gc
import os
import time
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from wholeframe import paths
from wholeframe.catalog.records import Album
from wholeframe.inference.downloads import face_models
from wholeframe.jobs import remote
from wholeframe.jobs.albums import rescan_and_score, score_other_albums
from wholeframe.jobs.importing import Imported
from wholeframe.jobs.scoring import Scoring, warm_up
from wholeframe.library.table import PhotoTable
from wholeframe.wording import by_name, counted, first_few
from wholeframe_app.window.tasks import Task, TaskSlot
from wholeframe_app.window.workspace import Workspace


def _trouble_text(problems: dict[str, str]) -> str:
    gone = [Path(path).name for path in problems if not os.path.lexists(path)]
    if gone and len(gone) == len(problems):
        return f"Offline: {first_few(gone)}. Your marks are kept. Plug the drive in, and press Ctrl+R."
    return f"Could not be read: {first_few(by_name(problems), '; ')}." if problems else ""


def _changes_text(before: dict[int, bool], table: PhotoTable) -> str:
    """`before` holds whether each photo was offline."""
    new = sum(photo.id not in before for photo in table.photos)
    gone = sum(photo.offline and before.get(photo.id) is False for photo in table.photos)
    if not before:
        return ""
    sentences = [f"{counted(new, 'new photo')}." if new else "No new photos."]
    return " ".join([*sentences, f"{counted(gone, 'is', 'are')} now offline."] if gone else sentences)


class AlbumLoader(QObject):
    """Runs the opening of an album as a task, and hands the workspace a new table whenever there is one."""

    started = Signal(object)  # the task
    loaded = Signal()
    rescanned = Signal(str)  # what was found, where the user asked
    troubled = Signal(str)  # what could not be read; empty once all is well
    settled = Signal(bool)  # the order may be out of date; with whether the user asked for a new one

    def __init__(self, space: Workspace) -> None:
        super().__init__(space)
        self._space, self._library = space, space.library
        self.album: Album | None = None
        self.scoring, self._commits_seen = False, 0
        self.job, self._side_job, self.backlog = TaskSlot(self), TaskSlot(self), TaskSlot(self)
        self._watcher = QFileSystemWatcher([str(paths.downloads())], self)
        self._models_changed = QTimer(self)
        self._models_changed.setSingleShot(True)
        self._watcher.directoryChanged.connect(lambda: self._models_changed.start(1500))
        self._models_changed.timeout.connect(self._check_faces)
        self.arrived, self._more_to_score = QTimer(self, singleShot=True), False
        self.arrived.timeout.connect(self._show_arrivals)

    def warm_up(self) -> Task:
        for _ in range(self._space.images.workers.size):
            self._space.images.workers.submit(remote.warm_up)
        return Task(self, lambda task: warm_up(self._library, task.progress))

    def open(self, album: Album | None, announce: bool) -> None:
        self.job.cancel()
        self._side_job.cancel()
        self.album, space = album, self._space
        space.touched = False
        space.view.only = None
        space.view.opened = set()
        space.view.people = ()
        space.take_table(PhotoTable(), space.feed.count)
        self.refresh(announce)

    def refresh(self, announce: bool = False, resort: bool = False) -> None:
        self.backlog.cancel()
        if album := self.album:
            self._space.images.thumbnails.forget_failures()
            self._space.images.pictures.forget_failures()
            self._space.images.close_ups.forget_failures()
            self.started.emit(self.job.start(lambda task: self._load_and_score(task, album, announce, resort)))

    def take_arrivals(self, album_id: int) -> None:
        """A job has added photos to that album. The larger it is, the less often it is loaded again."""
        if self.album and self.album.id == album_id and not self.arrived.isActive():
            self.arrived.start(min(len(self._space.table), 5000))

    def _show_arrivals(self) -> None:
        self._more_to_score = self.job.running
        if self.job.running:
            self.reload()
        elif album := self.album:
            self.backlog.cancel()
            self.started.emit(self.job.start(lambda task: self._score_arrivals(task, album)))

    def _score_arrivals(self, task: Task, album: Album) -> None:
        self.scoring = True
        ids = [photo.id for photo in self._load(task, album).photos]
        Scoring(self._library, task.progress, wanted_first=lambda: self._space.on_screen).run(ids)
        self._load(task, album)
        task.post(self._finish, album, False)

    def reload(self) -> None:
        """Pick up what another program changed in the catalog."""
        if album := self.album:
            self._side_job.start(lambda task: self._load(task, album))

    def reload_if_changed(self) -> None:
        if not self.job.running and (count := self._library.database.change_count()) != self._commits_seen:
            self._commits_seen = count
            self.reload()

    def _check_faces(self) -> None:
        photos = self._space.table.photos
        if self.job.running:
            self._models_changed.start(5000)
        elif self._library.settings.faces and any(one.analysed and one.face_count is None for one in photos):
            self._side_job.start(lambda task: face_models(), lambda found: self.refresh() if found else None)

    def _load(self, task: Task, album: Album) -> PhotoTable:
        changes_seen = self._space.feed.count
        if (newer := self.album) and newer.id == album.id:  # its clocks may have been shifted since the job began
            album = newer
        table = self._library.sheet(self._library.catalog.album_ids(album.id), album)
        gc.freeze()  # or each full collection would walk every photo, with the window stopped
        task.post(self._space.take_table, table, changes_seen)
        return table

    def _load_and_score(self, task: Task, album: Album, announce: bool, resort: bool) -> None:
        self.scoring = True
        table, next_load, commits = self._load(task, album), 0.0, 0
        before = {photo.id: photo.offline for photo in table.photos}
        task.post(self.loaded.emit)

        def show_new_photos() -> None:
            nonlocal next_load
            if (now := time.monotonic()) > next_load:
                self._load(task, album)
                next_load = time.monotonic() + max(1, 8 * (time.monotonic() - now))

        def report(found: Imported) -> None:
            nonlocal table, commits
            if found.changed or next_load:
                table = self._load(task, album)
                task.post(self.settled.emit, False)
            task.post(self.troubled.emit, _trouble_text(found.problems))
            if announce and (news := " ".join(filter(None, [_changes_text(before, table), found.skipped_text]))):
                task.post(self.rescanned.emit, news)
            commits = self._library.database.change_count()

        rescan_and_score(self._library, album, task.progress, show_new_photos, report, lambda: self._space.on_screen)
        if self._library.database.change_count() != commits:  # bursts and duplicates are found anew
            self._load(task, album)
        task.post(self._finish, album, resort)

    def _finish(self, album: Album, resort: bool) -> None:
        self.scoring = False
        self.settled.emit(resort)
        if self._more_to_score:
            return self.arrived.start(50)
        self.started.emit(self.backlog.start(lambda task: score_other_albums(self._library, album, task.progress)))
