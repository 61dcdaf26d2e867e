"""Paints one photo of the grid or the filmstrip, and the line of marks that the loupe shares."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from wholeframe.catalog.records import Photo
from wholeframe_app.window import theme
from wholeframe_app.window.widgets import box_rect, draw_picture, fitted_rect
from wholeframe_app.window.workspace import Workspace

CAPTION = 22
_SHADE, _CHIP = QColor(0, 0, 0, 150), QColor(15, 15, 15, 205)
_CENTRE, _MIDDLE = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignVCenter
Chip = tuple[str, QColor]


def paint_chips(painter: QPainter, chips: list[Chip], start: QPointF, limit: float, leftwards: bool = False) -> None:
    """Short words on dark pills, as many as fit within `limit`."""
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
        painter.drawText(rect, _CENTRE, text)
        used += width + 3


def mark_chips(photo: Photo, brief: bool) -> list[Chip]:
    chips = []
    if photo.flag:
        sign, word = ("✓", " Pick") if photo.flag == "pick" else ("✕", " Reject")
        chips.append((sign if brief else sign + word, theme.INK))
    if photo.stars:
        chips.append((f"{photo.stars}★" if brief else "★" * photo.stars, theme.INK))
    if photo.label:
        chips.append((photo.label.title()[: 1 if brief else None], QColor(theme.LABEL_COLOURS[photo.label])))
    return chips


def warning_chips(photo: Photo, duplicate: bool = False) -> list[Chip]:
    found = {
        "Offline": photo.offline,
        "Eyes closed": photo.blinking,
        "Soft": photo.soft,
        "Duplicate": duplicate,
        "Preview only": photo.warning,
    }
    return [(text, theme.WARNING) for text, holds in found.items() if holds]


def dim_outside(painter: QPainter, frame: QRectF, inner: QRectF) -> None:
    path = QPainterPath()
    path.addRect(frame)
    path.addRect(inner)
    painter.fillPath(path, _SHADE)


def _paint_picture(painter: QPainter, space: Workspace, photo: Photo, area: QRectF, brief: bool) -> None:
    loaded = space.images.thumbnail(photo)
    if not (loaded and loaded.image) or photo.error:
        if problem := photo.error or (loaded and loaded.error):
            painter.setPen(theme.WARNING)
            painter.drawText(area, _CENTRE | Qt.TextFlag.TextWordWrap, "⚠" if brief else f"⚠\n{problem}")
        return
    frame = fitted_rect(loaded.image.size(), area)
    draw_picture(painter, loaded.image, frame)
    if photo.flag == "reject":
        painter.fillRect(frame, _SHADE)
    if crop := photo.crop or photo.suggested_crop:
        if photo.crop:
            dim_outside(painter, frame, box_rect(crop, frame))
        painter.setPen(QPen(theme.INK, 1, Qt.PenStyle.SolidLine if photo.crop else Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box_rect(crop, frame))


def _paint_caption(painter: QPainter, photo: Photo, line: QRectF) -> None:
    painter.setPen(theme.INK)
    painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignRight, "" if photo.score is None else f"{photo.score:.0f}")
    painter.setPen(theme.FAINT)
    name = "• " * photo.unsynced + photo.name + (f" +{photo.companion.rpartition('.')[2]}" if photo.companion else "")
    painter.drawText(
        line, _MIDDLE, painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, int(line.width()) - 28)
    )


def paint_tile(painter: QPainter, space: Workspace, position: int, cell: QRectF, captioned: bool) -> None:
    row, stack_size = space.shown[position], space.stack_sizes[position]
    photo, grouping, brief = space.sheet.photos[row], space.sheet.grouping, cell.width() < 200
    cell = QRectF(cell.toRect()) - QMarginsF(2, 2, 2, 2)
    painter.fillRect(
        cell, (theme.CURRENT if row == space.current else theme.SELECTED) if space.selected[row] else theme.CELL
    )
    if row == space.current or space.selected[row]:
        painter.setPen(QPen(theme.INK, 2) if row == space.current else QPen(theme.FAINT, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(cell - QMarginsF(1, 1, 1, 1))
    area = cell - QMarginsF(6, 6, 6, CAPTION if captioned else 6)
    _paint_picture(painter, space, photo, area, not captioned)
    if captioned:
        _paint_caption(painter, photo, QRectF(area.left(), area.bottom(), area.width(), CAPTION - 1))

    paint_chips(painter, mark_chips(photo, brief), area.bottomLeft() + QPointF(0, -18), area.width())
    kind = "Bracket " if grouping.bracket[row] and captioned else ""
    if stack_size != 1:
        text = f"{kind}×{stack_size}" if stack_size else f"{kind}{grouping.burst_rank[row]}/{grouping.burst_size[row]}"
        paint_chips(painter, [(text, theme.INK if stack_size else theme.ACCENT)], area.topLeft(), area.width())
    if warnings := warning_chips(photo, grouping.original[row] != row):
        paint_chips(
            painter, warnings if captioned else [("⚠", theme.WARNING)], area.topRight(), area.width() - 45, True
        )
