"""What the crop and composition views share: an analysis of the current photo, made off the window's thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wholeframe.catalog.records import Photo
from wholeframe.progress import TimeLeft
from wholeframe_app.window.parts.controls import label
from wholeframe_app.window.tasks import Task, TaskSlot
from wholeframe_app.window.workspace import Workspace


class AnalysisView(QWidget):
    """A view that analyses the current photo in the background, and only while it is on show.

    A subclass starts its work in `begin`, and says in `subject` what makes that work stale.
    """

    def __init__(self, space: Workspace, name: str) -> None:
        super().__init__()
        self.space, self.job = space, TaskSlot(self)
        self.sentence = label(style="strong", wrap=True)
        self._subject: object = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        space.moved.connect(self.follow)
        space.updated.connect(self.follow)

    def subject(self, photo: Photo) -> tuple:
        """The analysis is made again when this changes."""
        return photo.id, photo.stamp, photo.offline, self.space.library.card.id

    def begin(self, photo: Photo | None) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        photo = self.space.photo
        if self.isVisible() and (subject := photo and self.subject(photo)) != self._subject:
            self._subject = subject
            self.job.cancel()
            self.sentence.setText(photo.problem or "Looking…" if photo else "")
            self.begin(photo if photo and photo.readable else None)

    def run(self, work: Callable[[Task], Any], done: Callable[[Any], object]) -> Task:
        task, time_left = self.job.start(work, done), TimeLeft()
        task.stepped.connect(lambda step: self.sentence.setText(time_left.describe(step)))
        task.failed.connect(self.sentence.setText)
        return task

    def showEvent(self, event: object) -> None:
        self.follow()

    def hideEvent(self, event: object) -> None:
        self.job.cancel()
        self._subject = None
