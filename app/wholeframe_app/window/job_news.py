"""Tells the user how jobs are going: their progress, notices and failures."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer

from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.tasks import Task

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


class JobNews:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._told: set[str] = set()
        self._unfinished: dict[Task, str] = {}
        window.loader.started.connect(self._watch_scoring)
        window.loader.settled.connect(self._offer_new_order)
        window.loader.rescanned.connect(lambda text: window.banners.mention("rescan", text))
        window.loader.troubled.connect(self._show_trouble)

    def run(self, work: Callable[[Task], Any], done: Callable[[Any], object], unfinished: str = "") -> Task:
        """A job with its progress and a Cancel button in the status bar. With `unfinished`, quitting asks first."""
        task = Task(self._window, work)
        if unfinished:
            self._unfinished[task] = unfinished
            task.ended.connect(lambda: self._unfinished.pop(task))
        task.done.connect(done)
        task.noticed.connect(self._notice)
        task.failed.connect(lambda text: message(self._window, "Wholeframe", text))
        self._window.status.follow(task)
        return task

    def _notice(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._window.banners.tell(text[:10], text)  # a run of like notices shares one banner

    def _show_trouble(self, text: str) -> None:
        if text:
            self._window.banners.tell("trouble", text)
        else:
            self._window.banners.drop("trouble")

    def _watch_scoring(self, task: Task) -> None:
        self._window.banners.drop("scoring")
        self._window.status.follow(task, pausable=True)
        task.noticed.connect(self._notice)
        task.failed.connect(
            lambda text: self._window.banners.tell(
                "scoring", text, Try_again=self._window.loader.refresh, Later=lambda: None
            )
        )
        task.ended.connect(self._window.refresh)

    def _offer_new_order(self, asked_for: bool) -> None:
        """Photos move by themselves only when nobody is looking at or pointing to one."""
        if asked_for or not (self._window.space.touched or self._window.grid.in_use):
            self._window.space.sort()
        elif not self._window.space.is_sorted and not self._window.loader.scoring:
            self._window.banners.tell(
                "order",
                "Scoring is done. The photos have kept their places.",
                Sort_again=self._window.space.sort,
                Later=lambda: None,
            )

    def ask_before_quitting(self) -> bool:
        """Whether there was anything to ask about."""
        busy = [task for task in self._unfinished if not task.cancelled]

        def quit_anyway() -> None:
            for task in busy:
                task.cancel()
            QTimer.singleShot(0, self._window, self._window.close)

        if busy:
            message(self._window, "Quit", self._unfinished[busy[0]], Quit_anyway=quit_anyway)
        return bool(busy)
