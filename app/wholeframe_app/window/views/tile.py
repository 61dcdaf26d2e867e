"""Paints one photo of the grid or the filmstrip."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from wholeframe.catalog.records import Photo
from wholeframe.photos.marks import Flag
from wholeframe.signals import SIGNALS
from wholeframe_app.window import theme
from wholeframe_app.window.parts.chips import mark_chips, paint_chips, warning_chips
from wholeframe_app.window.parts.painting import box_rect, dim_outside, draw_picture, fitted_rect
from wholeframe_app.window.workspace import Workspace

CAPTION = 22
_CENTRE = Qt.AlignmentFlag.AlignCenter
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def _paint_picture(painter: QPainter, space: Workspace, photo: Photo, area: QRectF, brief: bool) -> None:
    loaded = space.images.thumbnail(photo)
    if not (loaded and loaded.image) or photo.error:
        if problem := photo.error or (loaded and loaded.error):
            painter.setPen(theme.WARNING)
            painter.drawText(area, _CENTRE | Qt.TextFlag.TextWordWrap, "⚠" if brief else f"⚠\n{problem}")
        return
    frame = fitted_rect(loaded.image.size(), area)
    draw_picture(painter, loaded.image, frame)
    if photo.flag == Flag.REJECT:
        painter.fillRect(frame, theme.SHADE)
    if crop := photo.crop or photo.suggested_crop:
        if photo.crop:
            dim_outside(painter, frame, box_rect(crop, frame))
        painter.setPen(QPen(theme.INK, 1, Qt.PenStyle.SolidLine if photo.crop else Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box_rect(crop, frame))


def _figure(photo: Photo, sort: str) -> str:
    """The score, or the measure that the photos are sorted by."""
    if sort in SIGNALS and SIGNALS[sort].bar:
        return "" if (value := getattr(photo, sort)) is None else f"{value:.0%}"
    return "" if photo.score is None else f"{photo.score:.0f}"


def _paint_caption(painter: QPainter, photo: Photo, line: QRectF, sort: str, selected: bool) -> None:
    painter.setPen(theme.INK)
    painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignRight, _figure(photo, sort))
    painter.setPen(theme.INK if selected else theme.FAINT)
    name = f"• {photo.name}" if photo.unsynced else photo.name
    if photo.companion:
        name += f" +{photo.companion.rpartition('.')[2]}"
    painter.drawText(
        line, _MIDDLE, painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, int(line.width()) - 36)
    )


def paint_tile(painter: QPainter, space: Workspace, position: int, cell: QRectF, captioned: bool) -> None:
    row, stack_size = space.shown[position], space.stack_sizes[position]
    photo = space.table.photos[row]
    grouping = space.table.grouping
    brief = cell.width() < 200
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
        line = QRectF(area.left(), area.bottom(), area.width(), CAPTION - 1)
        _paint_caption(painter, photo, line, space.view.sort, space.selected[row])

    paint_chips(painter, mark_chips(photo, brief), area.bottomLeft() + QPointF(0, -18), area.width())
    kind = "Bracket " if grouping.bracket[row] and captioned else ""
    if stack_size != 1:
        rank = space.table.ranking.burst_rank[row]
        text = f"{kind}×{stack_size}" if stack_size else f"{kind}{rank}/{grouping.burst_size[row]}"
        paint_chips(painter, [(text, theme.INK if stack_size else theme.ACCENT)], area.topLeft(), area.width())
    if warnings := warning_chips(space.table, row):
        paint_chips(
            painter, warnings if captioned else [("⚠", theme.WARNING)], area.topRight(), area.width() - 45, True
        )
