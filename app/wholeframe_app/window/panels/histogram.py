"""The histogram of the photo on show."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from wholeframe_app.window import theme
from wholeframe_app.window.parts.painting import smooth_painter


class Histogram(QWidget):
    """Plots the counts of red, green and blue over one another."""

    counts: np.ndarray | None = None

    def show_counts(self, counts: np.ndarray | None) -> None:
        if counts is not self.counts:
            self.counts = counts
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.BACKDROP)
            if self.counts is None:
                return
            bins = self.counts.reshape(3, 64, 4).sum(2)
            heights = self.height() * (1 - (bins / max(1, bins[:, 1:-1].max())).clip(0, 1))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            painter.setPen(Qt.PenStyle.NoPen)
            for line, colour in zip(heights, ("#781010", "#106810", "#101880"), strict=True):
                points = [QPointF(x * self.width() / 63, y) for x, y in enumerate(line)]
                painter.setBrush(QColor(colour))
                painter.drawPolygon(
                    QPolygonF([QPointF(0, self.height()), *points, QPointF(self.width(), self.height())])
                )
