"""The loupe, and two or more photos side by side."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from wholeframe_app.window.views.canvas import Canvas, Look
from wholeframe_app.window.workspace import Workspace

MOST_PANES = 12


class Viewer(QWidget):
    """The highlighted photo is the workspace's current one, and marks go to it alone."""

    histogram_changed = Signal(object)
    looked = Signal()

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self.look, self.mode = space, Look(), "loupe"
        self.ids: list[int] = []
        self._active = 0
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(2)
        self.canvases = [Canvas(space, self.look) for _ in range(MOST_PANES)]
        for index, canvas in enumerate(self.canvases):
            self._layout.addWidget(canvas, 0, index)
            canvas.pressed.connect(lambda index=index: self._highlight(index))
            canvas.looked.connect(self.redraw, Qt.ConnectionType.QueuedConnection)
            canvas.looked.connect(self.looked, Qt.ConnectionType.QueuedConnection)
        self.setAccessibleName("Loupe")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        space.moved.connect(self._follow)
        for changed in (space.updated, space.images.pictures.arrived, space.images.thumbnails.arrived):
            changed.connect(self.redraw)

    def enter(self, mode: str) -> None:
        space, self.mode = self._space, mode
        rows = [] if space.current is None else [space.current]
        if rows and mode != "loupe":
            others = space.selected_rows()
            if len(others) < 2:
                others = sorted(space.table.burst_rows(rows[0]), key=lambda row: space.table["burst_rank"][row])
                others = [row for row in others if space.table["flag"][row] >= 0 or row == rows[0]]
                if len(others) > 1 and space.stack_sizes[space.position] > 1:
                    space.toggle_stack()
            if len(others) < 2:
                reach = 2 if mode == "compare" else 4
                others = space.shown[max(0, min(space.position, len(space.shown) - reach)) :][:reach].tolist()
            limit = 2 if mode == "compare" else MOST_PANES
            rows = others[:limit] if rows[0] in others[:limit] else rows + others[: limit - 1]
        self._show([photo.id for photo in space.photos(rows)])
        if mode == "compare" and len(self.ids) == 2:
            self._highlight(1)  # the challenger, which the arrow keys and a reject replace

    def _show(self, ids: list[int]) -> None:
        if len(ids) != len(self.ids) or not ids:
            columns = math.ceil(math.sqrt(len(ids))) if len(ids) != 3 else 2
            for index, canvas in enumerate(self.canvases):
                self._layout.removeWidget(canvas)
                if index < len(ids):
                    self._layout.addWidget(canvas, *divmod(index, columns))
                canvas.setVisible(index < len(ids))
                canvas.among_others = len(ids) > 1
            self._layout.activate()
        self.ids, photo = ids, self._space.photo
        self._active = ids.index(photo.id) if photo and photo.id in ids else 0
        for index, canvas in enumerate(self.canvases):
            canvas.show_photo(ids[index] if index < len(ids) else None)
        self.redraw()

    def _highlight(self, index: int) -> None:
        if (row := self._space.table.row_of.get(self.ids[index])) is not None:
            self._space.select(row)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        ids, photo = self.ids[:], self._space.photo
        if photo is None:
            ids = []
        elif photo.id not in ids:
            grows = self.mode == "survey" and len(ids) < MOST_PANES
            ids[self._active : self._active + (not grows)] = [photo.id]
        self._show(ids)

    def step(self, by: int) -> None:
        space = self._space
        if self.mode == "survey" and self.ids:
            return self._highlight((self._active + by) % len(self.ids))
        if self.mode == "loupe":
            return space.step(by)
        onward = space.shown[space.position + 1 :] if by > 0 else space.shown[: max(0, space.position)][::-1]
        for row in onward:
            if space.table.photos[row].id not in self.ids and space.table["flag"][row] >= 0:
                return space.select(row)

    def switch_side(self) -> None:
        if self.ids:
            self._highlight((self._active + 1) % len(self.ids))

    def dismiss(self, photo_id: int) -> None:
        """A rejected photo makes way: for the next one in a comparison, or for the rest of a survey."""
        if photo_id not in self.ids:
            return
        if self.mode == "compare":
            self.step(1)
        if photo_id in self.ids and self.mode == "compare":
            self.step(-1)
        if photo_id in self.ids and len(self.ids) > 1:
            index = self.ids.index(photo_id)
            self._show(self.ids[:index] + self.ids[index + 1 :])
            self._highlight(min(index, len(self.ids) - 1))

    def showEvent(self, event: object) -> None:
        self._space.images.warm_up_magnifier()
        self.redraw()

    def resizeEvent(self, event: object) -> None:
        self.redraw()

    def hideEvent(self, event: object) -> None:
        self._space.images.want_pictures(self, [])
        self.histogram_changed.emit(None)

    def redraw(self) -> None:
        if not self.isVisible():
            return
        space, active = self._space, self.canvases[self._active]
        panes = [(canvas, photo) for canvas in self.canvases if (photo := canvas.photo)]
        wanted = [(photo, request) for canvas, photo in panes for request in canvas.requests(photo)]
        for step in (1, -1, 2, 3) if self.mode != "survey" else ():
            if 0 <= space.position + step < len(space.shown):
                neighbour = space.table.photos[space.shown[space.position + step]]
                wanted += [(neighbour, request) for request in active.requests(neighbour)[: 1 + (step == 1)]]
        space.images.want_pictures(self, wanted)
        space.images.want_thumbnails(self, [photo for _, photo in panes])
        loaded = active.photo and space.images.picture(active.photo, active.requests(active.photo)[0])
        self.histogram_changed.emit(loaded.picture.histogram if loaded and loaded.picture else None)
        for canvas, _ in panes:
            canvas.update()
