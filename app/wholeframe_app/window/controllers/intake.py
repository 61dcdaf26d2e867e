"""Photos that arrive: from a card, or in a watched folder."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from wholeframe.catalog.records import Album
from wholeframe.errors import WholeframeError
from wholeframe.ingest import cards
from wholeframe.library.describing import Description
from wholeframe.wording import first_few
from wholeframe_app.window.controllers.albums import AlbumSwitcher
from wholeframe_app.window.controllers.jobs import JobRunner
from wholeframe_app.window.controllers.session import window_settings
from wholeframe_app.window.dialogs.message import message, message_of_failures
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.tasks import Task, TaskSlot
from wholeframe_app.window.workspace import Workspace

if TYPE_CHECKING:
    from wholeframe.ingest.ingesting import Ingested, IngestRequest

LOOK_EVERY_MS = 2000
UNFINISHED = "The ingest has not finished, so do not format the card. Ingesting again will copy the rest."


class Intake(QObject):
    """Offers each card that is plugged in, and runs ingests and watches. `changed` tells of a watch's start or end."""

    changed = Signal()

    def __init__(
        self, parent: QWidget, space: Workspace, albums: AlbumSwitcher, jobs: JobRunner, banners: Banners
    ) -> None:
        super().__init__(parent)
        self._parent, self._space, self._albums, self._jobs, self._banners = parent, space, albums, jobs, banners
        self._cards: list[Path] = []
        self._watches: dict[int, Task] = {}  # by album id
        self._looking, self.timer = TaskSlot(self), QTimer(self, interval=LOOK_EVERY_MS)
        self.timer.timeout.connect(self._look)
        self.timer.start()

    def _look(self) -> None:
        if not self._looking.running:  # a drive that does not answer must not hold up the window
            self._looking.start(lambda task: cards.plugged_in(), self._offer)

    def _offer(self, found: list[Path]) -> None:
        is_new, self._cards = set(found) - set(self._cards), found
        if is_new:
            names = first_few([card.name or str(card) for card in found])
            text = f"{'A card is' if len(found) == 1 else f'{len(found)} cards are'} plugged in: {names}."
            self._banners.tell("card", text, Ingest=self.ask, Not_now=lambda: None)
        elif not found:
            self._banners.drop("card")

    def ask(self) -> None:
        from wholeframe_app.window.dialogs.ingest import IngestDialog

        self._banners.drop("card")
        IngestDialog(self._parent, self._space, self._cards, window_settings(self._space.library), self._ingest).open()

    def _on_arrival(self, task: Task, album: Album) -> Callable[[], None]:
        return lambda: task.post(self._albums.loader.take_arrivals, album.id)

    def _ingest(self, request: "IngestRequest", preset: Description) -> None:
        from wholeframe.jobs.adopting import album_for, ingest_into

        def work(task: Task) -> None:
            def copied(result: "Ingested") -> None:
                task.post(self._tell, result)

            ingest_into(
                self._space.library, album, request, preset, task.progress, self._on_arrival(task, album), copied
            )

        try:
            album = album_for(self._space.library, request)
        except WholeframeError as error:
            return message(self._parent, "Ingest", str(error))
        self._space.view.chosen = {}
        self._albums.open(album.id)
        task = self._jobs.run(work, lambda _: None, UNFINISHED)
        task.ended.connect(lambda: self._banners.tell("ingest", UNFINISHED) if task.cancelled else None)

    def _tell(self, result: "Ingested") -> None:
        """Good news takes no keys from the user, who may be culling already. Bad news must not be missed."""
        self._banners.tell("ingest", result.text)
        if result.missing:
            message_of_failures(self._parent, "Do not format", result.text, result.missing)

    def is_watching(self, album: Album | None) -> bool:
        return album is not None and album.id in self._watches

    def stop_watching(self, album: Album) -> None:
        if task := self._watches.pop(album.id, None):
            task.cancel()
            self.changed.emit()

    def watch(self, album: Album) -> None:
        from wholeframe.jobs.adopting import adopt
        from wholeframe.jobs.watching import arrivals

        def work(task: Task) -> None:
            for paths in arrivals(list(filter(os.path.isdir, album.sources)), task.progress, with_present=True):
                adopt(self._space.library, album, paths, task.progress.quiet())
                self._on_arrival(task, album)()

        self._watches[album.id] = task = self._jobs.run(work, lambda _: None)
        task.failed.connect(lambda: self.stop_watching(album))
        self.changed.emit()
