"""One face with its flags, as the strip and the sheet show it, and the menu that overrules them."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QMenu, QWidget

from wholeframe.library import naming
from wholeframe_app.window import theme
from wholeframe_app.window.workspace import Workspace

CAPTION = 18
_FLAGS = {"blinks": "blink", "soft": "soft"}


def paint_face(painter: QPainter, space: Workspace, row: int, number: int, square: QRectF, otherwise: str = "") -> None:
    """Its flags go below the square, or `otherwise` where it has none."""
    found = space.table.face_findings[row][number]
    flags = ", ".join(word for fault, word in _FLAGS.items() if found[fault])
    if image := space.images.close_up(space.table.photos[row], number):
        painter.drawImage(square, image)
    else:
        painter.fillRect(square, theme.CELL)
    painter.setPen(QPen(theme.WARNING, 2) if flags else theme.FAINT)
    if flags:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(square.adjusted(1, 1, -1, -1))
    text = painter.fontMetrics().elidedText(flags or otherwise, Qt.TextElideMode.ElideRight, int(square.width()))
    painter.drawText(
        QRectF(square.left(), square.bottom(), square.width(), CAPTION), Qt.AlignmentFlag.AlignCenter, text
    )


def show_face_menu(parent: QWidget, space: Workspace, row: int, number: int, at: QPoint) -> None:
    photo_id, found = space.table.photos[row].id, space.table.face_findings[row][number]
    note = space.table.photos[row].note_on(space.table.photos[row].faces[number].box)

    def overrule(title: str, **said: bool | None) -> None:
        photo = space.table.photos[space.table.row_of[photo_id]]
        if number < len(photo.faces):
            naming.overrule(space.history, photo, number, title, **said)

    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for fault, titles in {"blinks": ("Is blinking", "Is not blinking"), "soft": ("Is soft", "Is sharp enough")}.items():
        title = titles[bool(found[fault])]
        menu.addAction(title, partial(overrule, title, **{fault: not found[fault]}))
    if (note.blinks, note.soft) != (None, None):
        menu.addAction("Let Wholeframe judge", partial(overrule, "Let Wholeframe judge", blinks=None, soft=None))
    menu.popup(at)
