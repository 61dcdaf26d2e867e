"""Brings the catalog's announcements to the window's thread."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import QObject, QTimer, Signal

from wholeframe.catalog.events import Change
from wholeframe.library.library import Library

SLICE = 250  # photos read in one turn of the event loop


class CatalogFeed(QObject):
    """Reading on the window's thread, where edits are made too, means that no older record can overtake a newer.

    `edited` carries a person's changes, at once. `reread` carries photos that a job changed, and their embeddings.
    """

    edited = Signal(object)
    reread = Signal(object, object)
    _announced = Signal(object)

    def __init__(self, owner: QObject, library: Library, is_shown: Callable[[int], bool]) -> None:
        super().__init__(owner)
        self._library, self._is_shown = library, is_shown
        self.count = 0  # of the announcements so far
        self._last_change: dict[int, int] = {}  # by photo id
        self._stale: dict[int, None] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._read_a_slice)
        self._announced.connect(self._take)
        library.catalog.events.listen(self._announced.emit)

    def _take(self, change: Change) -> None:
        self.count += 1
        self._last_change |= dict.fromkeys(change.ids, self.count)
        if change.edits is None:
            self._stale |= dict.fromkeys(filter(self._is_shown, change.ids))
            self._timer.start()
        else:
            self.edited.emit(change.edits)

    def catch_up(self, count: int) -> None:
        """For a table that was read when only `count` announcements had come."""
        self._stale = {n: None for n, last in self._last_change.items() if last > count and self._is_shown(n)}
        self._read_a_slice()

    def close(self) -> None:
        self._announced.disconnect()
        self._stale.clear()

    def _read_a_slice(self) -> None:
        if ids := list(islice(self._stale, SLICE)):
            for photo_id in ids:
                del self._stale[photo_id]
            self._timer.start()
            self.reread.emit(self._library.photos(ids), self._library.catalog.analyses.summaries(ids, True))
