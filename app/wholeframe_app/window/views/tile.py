"""Paints one photo of the grid or of a strip. Words and marks go above and below it."""

from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from wholeframe.catalog.records import Photo
from wholeframe.photos.marks import Flag
from wholeframe.signals import SIGNALS
from wholeframe_app.window import theme
from wholeframe_app.window.parts.badges import paint_marks, paint_warnings, warnings_of
from wholeframe_app.window.parts.icons import paint_icon
from wholeframe_app.window.parts.painting import box_rect, dim_outside, draw_picture, fitted_rect
from wholeframe_app.window.workspace import Workspace

LINE = 20
STACK_WIDTH = 48
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Layout(NamedTuple):
    """The parts of a tile. In a strip the heading is also the footing, and the marks cannot be clicked."""

    box: QRectF
    heading: QRectF
    picture: QRectF
    footing: QRectF

    @classmethod
    def of(cls, cell: QRectF, captioned: bool) -> "Layout":
        box = QRectF(cell.toRect()) - QMarginsF(2, 2, 2, 2)
        inner = box - QMarginsF(5, 2, 5, 2)
        footing = QRectF(inner.left(), inner.bottom() - LINE, inner.width(), LINE)
        heading = QRectF(inner.topLeft(), footing.size()) if captioned else footing
        return cls(box, heading, inner - QMarginsF(0, LINE if captioned else 3, 0, LINE), footing)

    @property
    def stack(self) -> QRectF:
        return QRectF(self.heading.left(), self.heading.top(), STACK_WIDTH, LINE)

    @property
    def marks(self) -> QRectF:
        return self.footing - QMarginsF(0, 0, 26, 0)


def _paint_picture(painter: QPainter, space: Workspace, photo: Photo, area: QRectF, brief: bool) -> None:
    loaded = space.images.thumbnail(photo)
    if not (loaded and loaded.image) or photo.error:
        if problem := photo.error or (loaded and loaded.error):
            painter.setPen(theme.WARNING)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(area, flags, "⚠" if brief else f"⚠\n{problem}")
        return
    frame = fitted_rect(loaded.image.size(), area)
    draw_picture(painter, loaded.image, frame)
    if photo.flag == Flag.REJECT:
        painter.fillRect(frame, theme.REJECT_SHADE)
    if crop := photo.crop or photo.suggested_crop:
        if photo.crop:
            dim_outside(painter, frame, box_rect(crop, frame))
        painter.setPen(QPen(theme.INK, 1, Qt.PenStyle.SolidLine if photo.crop else Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box_rect(crop, frame))


def _paint_box(painter: QPainter, space: Workspace, row: int, box: QRectF) -> None:
    is_current, is_selected = row == space.current, space.selected[row]
    plain, chosen = (
        (theme.PICKED, theme.PICKED_SELECTED)
        if space.table.photos[row].flag == Flag.PICK
        else (theme.CELL, theme.SELECTED)
    )
    painter.setBrush(chosen if is_selected else plain)
    painter.setPen(QPen(theme.INK, 2) if is_current else QPen(theme.FAINT if is_selected else plain, 1))
    painter.drawRoundedRect(box - QMarginsF(1, 1, 1, 1), 4, 4)


def _figure(photo: Photo, sort: str) -> str:
    """The score, or the measure that the photos are sorted by."""
    if sort in SIGNALS and SIGNALS[sort].bar:
        return "" if (value := getattr(photo, sort)) is None else f"{value:.0%}"
    return "" if photo.score is None else f"{photo.score:.0f}"


def _paint_stack(painter: QPainter, space: Workspace, position: int, slot: QRectF) -> float:
    """Returns the width that it took."""
    table, row, size = space.table, space.shown[position], space.stack_sizes[position]
    if size == 1:
        return 0
    painter.setPen(theme.INK if size else theme.ACCENT)
    if not size:
        painter.drawText(slot, _MIDDLE, text := f"{table['burst_rank'][row]}/{table['burst_size'][row]}")
        return painter.fontMetrics().horizontalAdvance(text) + 8
    name = "plus-minus-variant" if table["bracket"][row] else "layers-outline"
    paint_icon(painter, name, theme.INK, QRectF(slot.left(), slot.top(), 16, LINE), 15)
    painter.drawText(slot.adjusted(18, 0, 0, 0), _MIDDLE, str(size))
    return painter.fontMetrics().horizontalAdvance(str(size)) + 26


def _paint_brief_marks(painter: QPainter, photo: Photo, line: QRectF) -> None:
    icons = [("flag", theme.ACCENT)] * (photo.flag == Flag.PICK) + [("close-thick", theme.INK)] * (
        photo.flag == Flag.REJECT
    )
    icons += [("circle", theme.label_colour(photo.label))] if photo.label else []
    for place, (name, colour) in enumerate(icons):
        paint_icon(painter, name, colour, QRectF(line.left() + 15 * place, line.top(), 15, LINE), 13)
    painter.setPen(theme.INK)
    painter.drawText(line.adjusted(15 * len(icons), 0, 0, 0), _MIDDLE, f"{photo.stars}★" if photo.stars else "")


def paint_small_tile(painter: QPainter, space: Workspace, row: int, cell: QRectF, taken: float = 0) -> None:
    """`taken` is the room left for the caller at the start of its footing."""
    layout, photo = Layout.of(cell, False), space.table.photos[row]
    _paint_box(painter, space, row, layout.box)
    _paint_picture(painter, space, photo, layout.picture, True)
    warned = paint_warnings(painter, dict(list(warnings_of(space.table, row).items())[:1]), layout.footing)
    _paint_brief_marks(painter, photo, layout.footing.adjusted(taken, 0, -warned, 0))


def paint_tile(
    painter: QPainter, space: Workspace, position: int, cell: QRectF, captioned: bool, hovered: bool
) -> None:
    row, layout = space.shown[position], Layout.of(cell, captioned)
    if not captioned:
        paint_small_tile(painter, space, row, cell, 34 * (space.stack_sizes[position] != 1))
        _paint_stack(painter, space, position, layout.stack)
        return
    photo = space.table.photos[row]
    _paint_box(painter, space, row, layout.box)
    _paint_picture(painter, space, photo, layout.picture, False)
    stack = _paint_stack(painter, space, position, layout.stack)
    room = layout.heading.adjusted(stack, 0, -paint_warnings(painter, warnings_of(space.table, row), layout.heading), 0)
    name = "• " * photo.unsynced + photo.name + (f" +{photo.companion.rpartition('.')[2]}" if photo.companion else "")
    painter.setPen(theme.INK if space.selected[row] else theme.FAINT)
    painter.drawText(
        room, _MIDDLE, painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, int(room.width()))
    )
    painter.drawText(layout.footing, _MIDDLE | Qt.AlignmentFlag.AlignRight, _figure(photo, space.view.sort))
    paint_marks(painter, photo, layout.marks, False, hovered or row == space.current)
