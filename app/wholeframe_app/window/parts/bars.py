"""Named values from 0 to 1, as bars."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from wholeframe.signals import POOL_SIZES
from wholeframe_app.window import theme
from wholeframe_app.window.parts.painting import smooth_painter


class Bars(QWidget):
    """A horizontal bar chart, with a name and a percentage on each line."""

    LINE = 18

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.values: dict[str, float] = {}

    def show_values(self, values: dict[str, float]) -> None:
        self.values = values
        self.setFixedHeight(self.LINE * len(values))
        self.setAccessibleDescription(", ".join(f"{name} {value:.0%}" for name, value in values.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.setPen(theme.FAINT)
            for index, (name, value) in enumerate(self.values.items()):
                line = QRectF(0, index * self.LINE, self.width(), self.LINE)
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, f"{value:.0%}")
                track = line.adjusted(92, 7, -42, -7)
                painter.fillRect(track, theme.SELECTED)
                painter.fillRect(QRectF(track.topLeft(), QSizeF(track.width() * value, track.height())), theme.ACCENT)


def subnet_values(values: Sequence[float]) -> dict[str, float]:
    names = [f"{size}×{size}" for size in POOL_SIZES] if len(values) > 1 else ["Network"]
    return dict(zip(names, values, strict=False))
