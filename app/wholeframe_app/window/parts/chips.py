"""Short words on dark pills: a photo's marks and warnings."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from wholeframe.catalog.records import Photo
from wholeframe.library.table import PhotoTable
from wholeframe.photos.marks import Flag
from wholeframe_app.window import theme

_CHIP = QColor(15, 15, 15, 205)
Chip = tuple[str, QColor]


def paint_chips(painter: QPainter, chips: list[Chip], start: QPointF, limit: float, leftwards: bool = False) -> None:
    """As many as fit within `limit`."""
    used = 0.0
    for text, colour in chips:
        width = painter.fontMetrics().horizontalAdvance(text) + 10
        if used and used + width > limit:
            break
        rect = QRectF(start.x() + (-used - width if leftwards else used), start.y(), width, 18)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_CHIP)
        painter.drawRoundedRect(rect, 3, 3)
        painter.setPen(colour)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
        used += width + 3


def mark_chips(photo: Photo, brief: bool) -> list[Chip]:
    chips = []
    if photo.flag:
        sign, word = ("✓", " Pick") if photo.flag == Flag.PICK else ("✕", " Reject")
        chips.append((sign if brief else sign + word, theme.INK))
    if photo.stars:
        chips.append((f"{photo.stars}★" if brief else "★" * photo.stars, theme.INK))
    if photo.label:
        chips.append((photo.label.title()[: 1 if brief else None], QColor(theme.LABEL_COLOURS[photo.label])))
    return chips


def warning_chips(table: PhotoTable, row: int) -> list[Chip]:
    photo = table.photos[row]
    found = {
        "Offline": photo.offline,
        "Eyes closed": table["blinks"][row],
        "Soft": table["soft"][row],
        "Duplicate": table["original"][row] != row,
        "Preview only": photo.warning,
    }
    return [(text, theme.WARNING) for text, holds in found.items() if holds]
