"""What every view shows: the open album's photos, their order, the selection, and the marks given."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from wholeframe.catalog.events import Changes
from wholeframe.catalog.records import Photo
from wholeframe.library.browsing import View, arrange, matching_rows, ordered_rows, still_offered
from wholeframe.library.columns import with_scores
from wholeframe.library.library import Library
from wholeframe.library.marking import History
from wholeframe.library.table import PhotoTable
from wholeframe_app.window.catalog_feed import CatalogFeed
from wholeframe_app.window.images import Images


class Workspace(QObject):
    """The open album as the views show it. A row indexes the table; a position indexes `shown`.

    The order changes only when asked. No signal carries anything.
    """

    arranged = Signal()  # other photos are shown, or in other places
    sorted = Signal()
    jumped = Signal()  # the current photo may be far from where it was
    updated = Signal()  # some photos' marks or signals
    moved = Signal()  # the current photo or the selection

    def __init__(self, owner: QObject, library: Library) -> None:
        super().__init__(owner)
        self.library = library
        self.images = Images(self, library)
        self.history = History(library.catalog)
        self.table, self.view = PhotoTable(), View()
        self._order = self.shown = self.stack_sizes = self._positions = np.zeros(0, int)
        self.selected = np.zeros(0, bool)
        self.current: int | None = None
        self.touched = False  # whether the user has begun to work in the present order
        self.roaming = False  # whether the current photo may be one that a stack or a filter hides
        self.on_screen: list[int] = []  # ids, for the scorer to take first
        self._left_at: int | None = None  # the id of the current photo before show_only()
        self.feed = CatalogFeed(self, library, lambda photo_id: photo_id in self.table.row_of)
        self.feed.edited.connect(self._show_edit)
        self.feed.reread.connect(self._take_photos)

    @property
    def photo(self) -> Photo | None:
        return None if self.current is None else self.table.photos[self.current]

    @property
    def position(self) -> int:
        """-1 where the current photo is not shown."""
        return -1 if self.current is None else int(self._positions[self.current])

    def selected_rows(self) -> list[int]:
        return self.shown[self.selected[self.shown]].tolist()

    def photos(self, rows: Sequence[int]) -> list[Photo]:
        return [self.table.photos[row] for row in rows]

    def under_closed_stacks(self, tops: Sequence[int]) -> list[int]:
        """The photos that pass the filters, but are hidden under these."""
        matching, burst = matching_rows(self.table, self.view, self._order), self.table["burst"]
        return matching[np.isin(burst[matching], burst[tops]) & (self._positions[matching] < 0)].tolist()

    def take_table(self, table: PhotoTable, changes_seen: int) -> None:
        """Photos already here keep their places. `changes_seen` is the feed's count from before it was read."""
        rows = np.array([table.row_of.get(photo.id, -1) for photo in self.table.photos], int)
        kept = rows[self._order][rows[self._order] >= 0]
        self.selected = np.isin(np.arange(len(table)), rows[self.selected])
        self.current = table.row_of.get(self.photo.id) if self.photo else None
        self.table, self._positions = table, np.full(len(table), -1)
        fresh = ordered_rows(table, self.view)
        self._order = np.concatenate([kept, fresh[~np.isin(fresh, kept)]])
        chosen = self.current if self.touched else None
        self.rearrange()
        top = self.current
        if chosen is not None and top is not None and top != chosen and chosen in self.under_closed_stacks([top]):
            self.reveal(chosen)  # its stack has a new top, which the next key is not meant for
        self.feed.catch_up(changes_seen)

    def _take_photos(self, photos: list[Photo], embeddings: np.ndarray) -> None:
        rows = [self.table.row_of[photo.id] for photo in photos]
        restacked = any(photo.stack != self.table.photos[row].stack for photo, row in zip(photos, rows, strict=True))
        self.table.embeddings[rows] = embeddings
        self.table.update(photos)
        if restacked:
            self.table.regroup()
            self.rearrange()
        self.updated.emit()

    def sort(self, **view_changes: Any) -> None:
        self.view = replace(self.view, **view_changes)
        self._order = ordered_rows(self.table, self.view)
        if not self.touched:
            self._forget_place()  # start at the top, rather than follow a photo that nobody chose
        self.rearrange()
        self.sorted.emit()
        self.jumped.emit()

    def _forget_place(self) -> None:
        self.current = None
        self._positions[:] = -1

    def show_only(self, ids: list[int] | None) -> None:
        """For None, the album as it was: at the photo chosen since, or else at the one from before."""
        if ids is not None:
            if self.view.only is None:
                self._left_at = self.photo.id if self.photo else None
            self._forget_place()
        elif self.view.only is not None and self._left_at is not None:
            self.current = self.table.row_of.get(self._left_at)
            self.selected[:] = np.arange(len(self.table)) == self.current
        self.rearrange(only=ids)
        self.jumped.emit()

    @property
    def is_sorted(self) -> bool:
        """Of the album itself, even while a search hides it."""
        view, showing = replace(self.view, only=None), (self.shown, self.stack_sizes)
        now = showing if self.view.only is None else arrange(self.table, view, self._order)
        return all(map(np.array_equal, now, arrange(self.table, view, ordered_rows(self.table, view))))

    def rearrange(self, **view_changes: Any) -> None:
        self.view, place = replace(self.view, **view_changes), self.position
        if len(self.table):  # else the album is still being read
            self.view.chosen = still_offered(self.table, self.view.chosen)
            self.view.people = tuple(one for one in self.view.people if one in self.table.cast.faces)
        self.shown, self.stack_sizes = arrange(self.table, self.view, self._order)
        self._positions = np.full(len(self.table), -1)
        self._positions[self.shown] = np.arange(len(self.shown))
        self.selected &= self._positions >= 0
        if self.position < 0 and not (self.roaming and self.current is not None):
            burst = self.table["burst"]
            tops = (
                []
                if self.current is None
                else self.shown[(burst[self.shown] == burst[self.current]) & (self.stack_sizes > 1)]
            )
            near = [*tops, *self.shown[min(max(place, 0), len(self.shown) - 1) :][:1]]
            self.current = int(near[0]) if near else None
            self.selected = np.arange(len(self.table)) == self.current
        self.arranged.emit()
        self.moved.emit()

    def touch(self) -> None:
        """The user is working here, so neither the order nor the place may change by itself."""
        self.touched = True
        self._left_at = None

    def select(self, current: int, rows: Sequence[int] | np.ndarray | None = None) -> None:
        self.current = int(current)
        self.touch()
        self.selected[:] = False
        self.selected[[current] if rows is None else rows] = True
        self.moved.emit()

    def step(self, by: int) -> None:
        if len(self.shown):
            self.select(self.shown[min(max(self.position + by, 0), len(self.shown) - 1)])

    def reveal(self, row: int) -> None:
        if self.roaming:
            return self.select(row)
        if self._positions[row] < 0 and self.table["burst_size"][row] > 1:
            self.rearrange(opened=self.view.opened | {self.table.photos[row].id})
        if self._positions[row] >= 0:
            self.select(row)

    def roam(self, roaming: bool, opening_stacks: bool) -> None:
        """Back among the photos on show, a frame that a stack hides gives way to its top, unless `opening_stacks`."""
        if roaming != self.roaming:
            self.roaming = roaming
            if not roaming and opening_stacks and self.current is not None:
                self.reveal(self.current)
            self.rearrange()

    def rivals(self, row: int) -> list[int]:
        """Its whole burst in the model's order, which no mark changes. A bracket is in order of capture."""
        rows = np.array(self.table.burst_rows(row))
        if not self.table["bracket"][row]:
            rows = rows[np.argsort(-self.table["merit"][rows], kind="stable")]
        return rows.tolist()

    def toggle_stack(self) -> None:
        if self.current is not None:
            ids = {photo.id for photo in self.photos(self.table.burst_rows(self.current))}
            self.touch()
            self.rearrange(opened=self.view.opened - ids if ids & self.view.opened else self.view.opened | ids)

    def _show_edit(self, changes: Changes) -> None:
        table = self.table
        photos = [replace(table.photos[table.row_of[n]], **changes[n]) for n in changes if n in table.row_of]
        if of_faces := any("face_notes" in values for values in changes.values()):
            table.take_people(self.library.catalog.people.all())
        table.update(with_scores(photos) if of_faces else photos)
        self.touch()
        restacked = any("stack" in values for values in changes.values())
        if restacked:
            self.table.regroup()
        if restacked or self.view.chosen or (of_faces and self.view.people):
            self.rearrange()
        if restacked:
            self.jumped.emit()
        self.updated.emit()

    def keep_together(self, rows: list[int]) -> None:
        """So that both halves of a stack about to be split stay where the whole one is."""
        if self.view.stacked:
            among = np.isin(self._order, rows)
            self._order = np.insert(self._order[~among], among.argmax(), self._order[among])

    def mark(self, title: str, rows: Sequence[int], **marks: Any) -> None:
        self.history.mark(title, self.photos(rows), **marks)
