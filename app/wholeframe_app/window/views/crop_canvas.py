"""A photo with one crop over it that can be dragged and resized."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QLinearGradient, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from wholeframe.analysis.crops.suggestions import CropSuggestions
from wholeframe.analysis.crops.windows import dragged
from wholeframe.geometry import Box
from wholeframe.viewing.figures import HEAT, heat_picture
from wholeframe_app.window import theme
from wholeframe_app.window.parts.painting import box_rect, dim_outside, fitted_rect, from_pillow, smooth_painter

REACH = 12  # pixels from an edge within which it can be grabbed
_CURSORS = {
    (0, 0): Qt.CursorShape.SizeAllCursor,
    (1, 0): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeVerCursor,
    (1, 1): Qt.CursorShape.SizeFDiagCursor,
    (1, -1): Qt.CursorShape.SizeBDiagCursor,
}


class CropCanvas(QWidget):
    """Draws a photo under one crop or its quality map, and lets the mouse move and resize `box`.

    `changed` follows each step of a drag, and `released` its end. Neither carries anything.
    """

    changed = Signal()
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.suggestions: CropSuggestions | None = None
        self.box: Box | None = None
        self.locked = self.show_map = False
        self._grip: tuple[QPointF, Box, tuple[int, int]] | None = None
        self.setMouseTracking(True)
        self.setAccessibleName("Crop")

    @property
    def frame(self) -> QRectF:
        area = QRectF(self.rect()) - QMarginsF(14, 14, 14, 34 if self.show_map else 14)
        return fitted_rect(self.image.size(), area) if self.image else area

    def _paint_map(self, painter: QPainter, suggestions: CropSuggestions) -> None:
        painter.setOpacity(0.6)
        painter.drawImage(self.frame, from_pillow(heat_picture(suggestions.quality_map)))
        painter.setOpacity(1)
        bar = QRectF(self.frame.center().x() - 70, self.frame.bottom() + 10, 140, 16)
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        for stop, colour in enumerate(HEAT):
            gradient.setColorAt(stop / 2, QColor(colour))
        painter.fillRect(bar, gradient)
        painter.setPen(theme.FAINT)
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.drawText(bar.adjusted(-200, 0, -148, 0), middle | Qt.AlignmentFlag.AlignRight, "Poor centre for a crop")
        painter.drawText(bar.adjusted(148, 0, 200, 0), middle, "Good centre")

    def _paint_box(self, painter: QPainter, rect: QRectF) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(255, 255, 255, 100), 1))
        for third in (1 / 3, 2 / 3):
            x = rect.left() + third * rect.width()
            y = rect.top() + third * rect.height()
            painter.drawLine(QPointF(x, rect.top()), QPointF(x, rect.bottom()))
            painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))
        painter.setPen(QPen(theme.INK, 2))
        painter.drawRect(rect)
        for corner in (rect.topLeft(), rect.topRight(), rect.bottomLeft(), rect.bottomRight()):
            painter.fillRect(QRectF(corner - QPointF(4, 4), corner + QPointF(4, 4)), theme.INK)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.BACKDROP)
            if self.image is None:
                return
            painter.drawImage(self.frame, self.image)
            if self.show_map and self.suggestions:
                self._paint_map(painter, self.suggestions)
            elif self.box:
                dim_outside(painter, self.frame, box_rect(self.box, self.frame))
            if self.box:
                self._paint_box(painter, box_rect(self.box, self.frame))

    def _edges_at(self, point: QPointF) -> tuple[int, int] | None:
        """-1 or 1 for each axis whose edge is under the point; (0, 0) inside; None outside."""
        if self.box is None or not ((rect := box_rect(self.box, self.frame)) + QMarginsF(*[REACH] * 4)).contains(point):
            return None
        across = 1 if point.x() > rect.right() - REACH else -1 if point.x() < rect.left() + REACH else 0
        return across, 1 if point.y() > rect.bottom() - REACH else -1 if point.y() < rect.top() + REACH else 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.box and (edges := self._edges_at(event.position())):
            self._grip = event.position(), self.box, edges

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            edges = self._edges_at(event.position())
            cursor = _CURSORS.get(edges) or _CURSORS[-edges[0], -edges[1]] if edges else Qt.CursorShape.ArrowCursor
            return self.setCursor(cursor)
        start, box, edges = self._grip
        moved = event.position() - start
        self.box = dragged(box, edges, (moved.x() / self.frame.width(), moved.y() / self.frame.height()), self.locked)
        self.update()
        self.changed.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip:
            self._grip = None
            self.released.emit()
