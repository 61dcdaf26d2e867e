"""Tells the user how reading and scoring the open album are going."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from wholeframe_app.window.album_loader import AlbumLoader
from wholeframe_app.window.controllers.jobs import JobRunner
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.workspace import Workspace


class LoadingReporter(QObject):
    """Turns the album loader's signals into progress and banners, and offers the new order once there is one."""

    def __init__(
        self, space: Workspace, loader: AlbumLoader, jobs: JobRunner, banners: Banners, grid_in_use: Callable[[], bool]
    ) -> None:
        super().__init__(loader)
        self._space = space
        self._loader = loader
        self._jobs = jobs
        self._banners = banners
        self._grid_in_use = grid_in_use
        loader.started.connect(self._watch_scoring)
        loader.settled.connect(self._offer_new_order)
        loader.rescanned.connect(lambda text: banners.mention("rescan", text))
        loader.troubled.connect(self._show_trouble)
        space.sorted.connect(lambda: banners.drop("order"))
        loader.arrived.timeout.connect(lambda: banners.drop("order"))  # there is more to score after all

    def _show_trouble(self, text: str) -> None:
        if text:
            self._banners.tell("trouble", text)
        else:
            self._banners.drop("trouble")

    def _watch_scoring(self, task: Task) -> None:
        self._banners.drop("scoring")
        self._jobs.follow(task, pausable=True)
        task.failed.connect(self._offer_to_try_again)

    def _offer_to_try_again(self, text: str) -> None:
        self._banners.tell("scoring", text, Try_again=self._loader.refresh, Later=lambda: None)

    def _offer_new_order(self, asked_for: bool) -> None:
        """Photos move by themselves only when nobody is looking at or pointing to one."""
        space = self._space
        if asked_for or space.roaming or not (space.touched or self._grid_in_use()):
            space.sort()
        elif not space.is_sorted and not self._loader.scoring:
            text = "Scoring is done. The photos have kept their places."
            self._banners.tell("order", text, Sort_again=space.sort, Later=lambda: None)
