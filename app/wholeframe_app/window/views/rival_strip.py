"""Every frame of the current moment, the best first."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from wholeframe.wording import ordinal
from wholeframe_app.window import theme
from wholeframe_app.window.parts.painting import smooth_painter
from wholeframe_app.window.views.tile import Layout, paint_small_tile
from wholeframe_app.window.workspace import Workspace


class RivalStrip(QAbstractScrollArea):
    """The tiles narrow to fit the burst, and past that they scroll. It leaves the keyboard to the view above it."""

    WIDEST, NARROWEST, HEIGHT = 124, 76, 104

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._width, self._followed = space, self.WIDEST, -1
        self.frames: list[int] = []
        self.setAccessibleName("Frames of this moment")
        self.setFixedHeight(self.HEIGHT)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        space.moved.connect(self._refresh)
        space.updated.connect(self._refresh)
        space.images.thumbnails.arrived.connect(self.viewport().update)

    def _refresh(self) -> None:
        space, room, bar = self._space, self.viewport().width(), self.horizontalScrollBar()
        self.frames = space.rivals(space.current) if space.current is not None and self.isVisible() else []
        self._width = min(max(room // max(1, len(self.frames)), self.NARROWEST), self.WIDEST)
        bar.setRange(0, max(0, len(self.frames) * self._width - room))
        bar.setPageStep(room)
        if space.current in self.frames and space.current != self._followed:
            self._followed = space.current
            bar.setValue(self.frames.index(space.current) * self._width - room // 2)
        self.viewport().update()

    def showEvent(self, event: object) -> None:
        self._refresh()

    def resizeEvent(self, event: object) -> None:
        self._refresh()

    def cell(self, place: int) -> QRectF:
        left = place * self._width - self.horizontalScrollBar().value()
        return QRectF(left, 0, self._width, self.viewport().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.viewport().rect())
        seen = [(place, row) for place, row in enumerate(self.frames) if self.cell(place).intersects(area)]
        with smooth_painter(self.viewport()) as painter:
            painter.fillRect(area, theme.BACKDROP)
            for place, row in seen:
                text = ordinal(place + 1) if len(self.frames) > 1 else ""
                taken = painter.fontMetrics().horizontalAdvance(text) + 3
                paint_small_tile(painter, self._space, row, self.cell(place), taken)
                painter.setPen(theme.FAINT)
                painter.drawText(Layout.of(self.cell(place), False).footing, Qt.AlignmentFlag.AlignVCenter, text)
        self._space.images.want_thumbnails(self, self._space.photos([row for _, row in seen]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place, row in enumerate(self.frames):
            if self.cell(place).contains(event.position()):
                return self._space.select(row)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y() - event.angleDelta().x())
