"""Material Design icons, by name, in the theme's colours."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from wholeframe_app.window import theme


def icon(name: str, colour: QColor = theme.INK) -> QIcon:
    import qtawesome

    return qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=theme.DIM)


@cache
def _pixmap(name: str, colour: str, side: int, ratio: float) -> QPixmap:
    return icon(name, QColor(colour)).pixmap(QSize(side, side), ratio)


def paint_icon(painter: QPainter, name: str, colour: QColor, slot: QRectF, side: int) -> None:
    """In the middle of `slot`."""
    pixmap = _pixmap(name, colour.name(), side, painter.device().devicePixelRatioF())
    painter.drawPixmap((slot.center() - QPointF(side, side) / 2).toPoint(), pixmap)
