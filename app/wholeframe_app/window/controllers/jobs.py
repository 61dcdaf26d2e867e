"""Runs the jobs that a user asks for, and tells how they are going."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.panels.status import StatusBar
from wholeframe_app.window.tasks import Task


class JobRunner:
    """Shows a job's progress in the status bar, its notices in banners, and its failure in a message box."""

    def __init__(self, parent: QWidget, status: StatusBar, banners: Banners) -> None:
        self._parent = parent
        self._status = status
        self._banners = banners
        self._told: set[str] = set()
        self._unfinished: dict[Task, str] = {}

    def run(self, work: Callable[[Task], Any], done: Callable[[Any], object], unfinished: str = "") -> Task:
        """Start a job that can be cancelled. With `unfinished`, quitting asks first, in those words."""
        task = Task(self._parent, work)
        if unfinished:
            self._unfinished[task] = unfinished
            task.ended.connect(lambda: self._unfinished.pop(task))
        task.done.connect(done)
        task.failed.connect(lambda text: message(self._parent, "Wholeframe", text))
        self.follow(task)
        return task

    def follow(self, task: Task, pausable: bool = False) -> None:
        """Show the progress and notices of a task that is already running."""
        task.noticed.connect(self._notice)
        self._status.follow(task, pausable)

    def _notice(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._banners.tell(text[:10], text)  # a run of like notices shares one banner

    def ask_before_quitting(self) -> bool:
        """Whether there was anything to ask about."""
        busy = [task for task in self._unfinished if not task.cancelled]

        def quit_anyway() -> None:
            for task in busy:
                task.cancel()
            QTimer.singleShot(0, self._parent, self._parent.close)

        if busy:
            message(self._parent, "Quit", self._unfinished[busy[0]], Quit_anyway=quit_anyway)
        return bool(busy)
