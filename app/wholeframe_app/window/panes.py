"""Which photos the loupe, Review, Compare and Survey show."""

from PySide6.QtCore import QObject, Signal

from wholeframe.photos.marks import Flag
from wholeframe_app.window.state import Mode, WindowState
from wholeframe_app.window.workspace import Workspace

MOST_PANES = 12


class Panes(QObject):
    """The ids of the photos in the viewer. The highlighted one is the workspace's current photo.

    `changed` carries nothing: `ids` or `active` may differ.
    """

    changed = Signal()

    def __init__(self, space: Workspace, state: WindowState) -> None:
        super().__init__(space)
        self._space = space
        self._state = state
        self.ids: list[int] = []
        self.active = 0  # the index of the highlighted pane
        space.moved.connect(self._follow)
        state.events.mode.connect(self.fill)

    def fill(self) -> None:
        """Start the present mode afresh, from the current photo."""
        space, mode = self._space, self._state.mode
        if not mode.uses_viewer:
            return
        if space.current is None:
            rows = []
        elif not mode.is_side_by_side:
            rows = [space.current]
        else:
            rows = self._rows_to_compare(space.current)
        self._show([photo.id for photo in space.photos(rows)])
        if mode is Mode.COMPARE and len(self.ids) == 2:
            self.highlight(1)  # the challenger, which the arrow keys and a reject replace

    def _rows_to_compare(self, current: int) -> list[int]:
        """The selection, or else the burst, or else the neighbours; always with the current photo."""
        space, comparing = self._space, self._state.mode is Mode.COMPARE
        rows = space.selected_rows()
        if len(rows) < 2:
            rows = self._burst_best_first(current)
            if len(rows) > 1 and space.stack_sizes[space.position] > 1:
                space.toggle_stack()
        if len(rows) < 2:
            rows = self._neighbours(2 if comparing else 4)
        limit = 2 if comparing else MOST_PANES
        if current in rows[:limit]:
            return rows[:limit]
        return [current, *rows[: limit - 1]]

    def _is_rejected(self, row: int) -> bool:
        return self._space.table.photos[row].flag == Flag.REJECT

    def _burst_best_first(self, current: int) -> list[int]:
        table = self._space.table
        rows = [row for row in table.burst_rows(current) if row == current or not self._is_rejected(row)]
        return sorted(rows, key=lambda row: table["burst_rank"][row])

    def _neighbours(self, count: int) -> list[int]:
        shown = self._space.shown
        start = max(0, min(self._space.position, len(shown) - count))
        return shown[start : start + count].tolist()

    def _show(self, ids: list[int]) -> None:
        photo = self._space.photo
        self.ids = ids
        self.active = ids.index(photo.id) if photo and photo.id in ids else 0
        self.changed.emit()

    def _follow(self) -> None:
        mode, photo = self._state.mode, self._space.photo
        if not mode.uses_viewer:
            return
        ids = list(self.ids) if photo else []
        if photo and photo.id not in ids:
            if mode is Mode.SURVEY and len(ids) < MOST_PANES:
                ids.insert(self.active, photo.id)
            else:
                ids[self.active : self.active + 1] = [photo.id]
        self._show(ids)

    def highlight(self, index: int) -> None:
        if (row := self._space.table.row_of.get(self.ids[index])) is not None:
            self._space.select(row)

    def highlight_next(self, by: int = 1) -> None:
        if self.ids:
            self.highlight((self.active + by) % len(self.ids))

    def replace_highlighted(self, by: int) -> None:
        """With the nearest photo in that direction that is neither rejected nor already here."""
        space = self._space
        onward = space.shown[space.position + 1 :] if by > 0 else space.shown[: max(0, space.position)][::-1]
        for row in onward:
            if space.table.photos[row].id not in self.ids and not self._is_rejected(row):
                return space.select(row)

    def dismiss(self, photo_id: int) -> None:
        """A rejected photo makes way: for the next one in a comparison, or for the rest of a survey."""
        if self._state.mode is Mode.COMPARE:
            for direction in (1, -1):
                if photo_id in self.ids:
                    self.replace_highlighted(direction)
        if photo_id in self.ids and len(self.ids) > 1:
            index = self.ids.index(photo_id)
            self._show(self.ids[:index] + self.ids[index + 1 :])
            self.highlight(min(index, len(self.ids) - 1))
