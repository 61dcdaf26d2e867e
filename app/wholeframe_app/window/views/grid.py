"""The grid, with its chapter headings. It lays out lines rather than photos."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent

from wholeframe_app.window import theme
from wholeframe_app.window.parts.controls import is_enter
from wholeframe_app.window.parts.painting import smooth_painter
from wholeframe_app.window.state import WindowState
from wholeframe_app.window.views.tile import LINE
from wholeframe_app.window.views.tile_view import SHIFT, TileView
from wholeframe_app.window.workspace import Workspace

HEADER = 30


class Grid(TileView):
    """The photos on show, as lines of tiles. In order of capture, each chapter starts a line under its heading."""

    def __init__(self, space: Workspace, state: WindowState) -> None:
        super().__init__(space, "Photos")
        self._state = state
        self._columns = 1
        self._width = 1.0
        self._height = 1
        self._starts = self._tops = np.zeros(1, int)  # of each line, and of the one after the last
        self._chapters: set[int] = set()  # positions at which one starts
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        state.events.tile_width.connect(self._lay_out_in_place)

    @property
    def in_use(self) -> bool:
        return self.underMouse() or self.verticalScrollBar().value() > 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_in_place()

    def _lay_out_in_place(self) -> None:
        """The current photo, or else the first in sight, stays at its height while the lines change."""
        visible = self.visible()
        anchor = self.space.position if self.space.position in visible else visible.start
        top, bar = self.cell(anchor).top(), self.verticalScrollBar()
        scrolled = bar.value() > 0
        self.lay_out()
        if scrolled:
            bar.setValue(bar.value() + round(self.cell(anchor).top() - top))

    def _chapter_starts(self) -> np.ndarray:
        space = self.space
        if space.view.sort != "taken" or space.view.only is not None or not space.table["chapter"].any():
            return np.zeros(0, int)
        return np.flatnonzero(np.diff(space.table["chapter"][space.shown], prepend=-1))

    def lay_out(self) -> None:
        count, chapters = len(self.space.shown), self._chapter_starts()
        self._columns = max(1, round(self.viewport().width() / self._state.tile_width))
        self._width = self.viewport().width() / self._columns
        self._height = round(self._width * 0.72) + 2 * LINE
        bounds = [0, *chapters[1:].tolist(), count]
        lines = [np.arange(start, end, self._columns) for start, end in pairwise(bounds)]
        self._starts = np.concatenate([*lines, [count]]).astype(int)
        self._chapters = set(chapters.tolist())
        self._tops = np.arange(len(self._starts)) * self._height + HEADER * np.cumsum(np.isin(self._starts, chapters))
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, int(self._tops[-1]) - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(40)
        self.viewport().update()

    def _line_of(self, position: int) -> int:
        return int(self._starts.searchsorted(position, "right")) - 1

    def cell(self, position: int) -> QRectF:
        line = self._line_of(position)
        top = self._tops[line] - self.verticalScrollBar().value()
        return QRectF((position - self._starts[line]) * self._width, top, self._width, self._height)

    def visible(self) -> range:
        top = self.verticalScrollBar().value()
        first, last = self._tops.searchsorted([top - self._height, top + self.viewport().height() + HEADER], "right")
        return range(*(self._starts[min(line, len(self._starts) - 1)] for line in (first, last)))

    def scroll_to(self, position: int) -> None:
        cell, bar = self.cell(position), self.verticalScrollBar()
        above = cell.top() - HEADER * (self._starts[self._line_of(position)] in self._chapters)
        bar.setValue(bar.value() + int(min(above, max(0, cell.bottom() - self.viewport().height()))))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with smooth_painter(self.viewport()) as painter:
            painter.setPen(theme.INK)
            for position in self._chapters.intersection(self.visible()):
                title = self.space.table.chapter_title(self.space.table["chapter"][self.space.shown[position]])
                painter.drawText(8, int(self.cell(position).top()) - 9, title)
            if not len(self.space.shown) and len(self.space.table):
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, "No photo passes the filter.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        position = self.space.position
        key = Qt.Key
        page = max(1, self.viewport().height() // self._height)
        if position < 0:
            return event.ignore()
        if is_enter(event):
            return self.activated.emit()
        lines = {key.Key_Up: -1, key.Key_Down: 1, key.Key_PageUp: -page, key.Key_PageDown: page}
        targets = {key.Key_Left: position - 1, key.Key_Right: position + 1, key.Key_Home: 0, key.Key_End: 2**31}
        for pressed, step in lines.items():
            line = min(max(self._line_of(position) + step, 0), len(self._starts) - 2)
            across = position - self._starts[self._line_of(position)]
            targets[pressed] = min(self._starts[line] + across, self._starts[line + 1] - 1)
        if (target := targets.get(key(event.key()))) is None:
            return event.ignore()
        self.go_to(target, bool(event.modifiers() & SHIFT))
