"""Looks after the marks that are not yet in sidecars."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from wholeframe.catalog.events import Changes
from wholeframe.jobs import syncing
from wholeframe.photos.marks import MARKS
from wholeframe.wording import counted
from wholeframe_app.window.controllers.jobs import JobRunner
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.workspace import Workspace

PAUSE_MS = 1500
UNFINISHED = "Sidecars are still being written. If you quit now, write them again later."


class SidecarKeeper(QObject):
    """Writes sidecars as marks are given, if the user has asked for that; and reminds them of the rest on quitting."""

    def __init__(self, parent: QWidget, space: Workspace, jobs: JobRunner, banners: Banners) -> None:
        super().__init__(parent)
        self._parent, self._library, self._jobs, self._banners = parent, space.library, jobs, banners
        self._marked: set[int] = set()  # since the start, and not sent to the editor since
        self._space, self._sent = space, set[int]()
        self._due: set[int] = set()
        self._writing: Task | None = None
        self.timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.timer.timeout.connect(self._write_due)
        space.feed.edited.connect(self._note)

    def _note(self, changes: Changes) -> None:
        ids = {photo_id for photo_id, values in changes.items() if values.keys() & MARKS}
        self._marked |= ids
        if ids and self._library.settings.auto_sync:
            self._due |= ids
            self.timer.start()

    def forget(self, ids: list[int]) -> None:
        """Their marks have reached the editor in another way."""
        self._marked.difference_update(ids)
        self._sent.update(ids)

    def _write_due(self) -> None:
        if self._writing and self._writing.running:
            return self.timer.start()
        ids, self._due, editor = sorted(self._due), set(), self._library.settings.editor
        self._writing = Task(self, lambda task: syncing.sync(self._library, ids, editor, task.progress))
        self._writing.done.connect(self._all_written)
        self._writing.failed.connect(lambda text: self._banners.tell("sync", text))

    def _all_written(self, result: syncing.Synced) -> bool:
        if left := len(result.failed) + len(result.conflicts):
            self._banners.tell(
                "sync", f"{counted(left, 'sidecar was', 'sidecars were')} not written. Ctrl+S tells why."
            )
        return not left

    def remind_before_quitting(self) -> bool:
        """Whether there was anything to remind of. One who has marked nothing since the start is not asked again."""
        earlier = (
            {photo.id for photo in self._space.table.photos if photo.unsynced} - self._sent if self._marked else set()
        )
        ids = [
            one.id for one in self._library.photos(sorted(self._marked | earlier)) if one.unsynced and not one.offline
        ]
        editor = self._library.settings.editor

        def leave() -> None:
            QTimer.singleShot(0, self._parent, self._parent.close)

        def write() -> None:
            task = self._jobs.run(
                lambda task: syncing.sync(self._library, ids, editor, task.progress), lambda _: None, UNFINISHED
            )
            task.done.connect(lambda result: self._all_written(result) and task.ended.connect(leave))

        if ids and self._library.settings.auto_sync and self._due:
            self.timer.stop()
            self._due.clear()
            write()
        elif ids:
            text = f"Your editor cannot see the marks of {counted(len(ids), 'photo')} yet. They are safe here."
            message(self._parent, "Quit", text, Write_sidecars_and_quit=write, Quit=leave)
        return bool(ids)
