"""One line of photos, below the large views."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QWheelEvent

from wholeframe_app.window.views.tile_view import TileView
from wholeframe_app.window.workspace import Workspace


class Filmstrip(TileView):
    """The photos on show, as one line of tiles. It leaves the keyboard to the view above it."""

    captioned = False
    WIDTH, HEIGHT = 116, 96

    def __init__(self, space: Workspace) -> None:
        super().__init__(space, "Filmstrip")
        self.setFixedHeight(self.HEIGHT + 11)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def lay_out(self) -> None:
        bar = self.horizontalScrollBar()
        bar.setRange(0, max(0, len(self.space.shown) * self.WIDTH - self.viewport().width()))
        bar.setPageStep(self.viewport().width())
        self.viewport().update()

    def cell(self, position: int) -> QRectF:
        return QRectF(position * self.WIDTH - self.horizontalScrollBar().value(), 0, self.WIDTH, self.HEIGHT)

    def visible(self) -> range:
        left = self.horizontalScrollBar().value()
        return range(left // self.WIDTH, min(len(self.space.shown), (left + self.viewport().width()) // self.WIDTH + 1))

    def scroll_to(self, position: int) -> None:
        cell, bar = self.cell(position), self.horizontalScrollBar()
        spare = min(2 * self.WIDTH, (self.viewport().width() - self.WIDTH) / 2)  # keep what comes next in sight
        bar.setValue(
            bar.value() + int(min(cell.left() - spare, max(0, cell.right() + spare - self.viewport().width())))
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y() - event.angleDelta().x())
