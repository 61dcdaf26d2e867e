"""What the grid and the filmstrip share: painting, selecting and dragging. Their cost is what is on screen."""

from html import escape

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import QContextMenuEvent, QDrag, QHelpEvent, QMouseEvent, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from wholeframe.library.explaining import findings
from wholeframe_app.window import theme
from wholeframe_app.window.parts.badges import mark_targets, target_at
from wholeframe_app.window.parts.painting import smooth_painter
from wholeframe_app.window.views.tile import Layout, paint_tile
from wholeframe_app.window.workspace import Workspace

SHIFT = Qt.KeyboardModifier.ShiftModifier


class TileView(QAbstractScrollArea):
    """A scrolling area with a tile for each photo on show. A subclass says where the tiles go.

    `activated` asks for the current photo to be opened, and carries nothing. `menu_wanted` carries the point on the
    screen at which to show the context menu.
    """

    activated = Signal()
    menu_wanted = Signal(QPoint)
    captioned = True

    def __init__(self, space: Workspace, name: str) -> None:
        super().__init__()
        self.space, self._anchor = space, 0
        self._pressed_at: QPoint | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        space.arranged.connect(self.lay_out)
        space.moved.connect(self._follow)
        space.jumped.connect(self.show_current)
        space.updated.connect(self._repaint_changed)
        space.images.thumbnails.arrived.connect(self._repaint_changed)
        self._painted: dict[int, tuple] = {}  # what each position on screen shows
        self._followed: int | None = None
        self._hovered: int | None = None  # the position of the tile that offers its marks to the mouse
        self.setMouseTracking(self.captioned)

    def lay_out(self) -> None:
        raise NotImplementedError

    def cell(self, position: int) -> QRectF:
        raise NotImplementedError

    def visible(self) -> range:
        raise NotImplementedError

    def scroll_to(self, position: int) -> None:
        raise NotImplementedError

    def _content(self, position: int) -> tuple:
        table, row = self.space.table, self.space.shown[position]
        photo = table.photos[row]
        return photo, table["blinks"][row], table["soft"][row], self.space.images.thumbnail(photo) is None

    def _repaint_changed(self) -> None:
        for position in self.visible() if self.isVisible() else ():
            if self._painted.get(position) != self._content(position):
                self.viewport().update(self.cell(position).toAlignedRect())

    def _follow(self) -> None:
        photo = self.space.photo
        self.setAccessibleDescription(photo.name if photo else "")
        if photo and self.space.position >= 0 and photo.id != self._followed:  # else the user's scrolling stands
            self.scroll_to(self.space.position)
        self._followed = photo.id if photo else None
        self.viewport().update()

    def scrollContentsBy(self, across: int, down: int) -> None:
        self.viewport().scroll(across, down)  # only the strip that comes into view is painted

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def show_current(self) -> None:
        self.scroll_to(max(0, self.space.position))

    def paintEvent(self, event: QPaintEvent) -> None:
        space, visible = self.space, self.visible()
        with smooth_painter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.BACKDROP)
            for position in visible:
                if (cell := self.cell(position)).intersects(event.rect()):
                    paint_tile(painter, space, position, cell, self.captioned, position == self._hovered)
                    if event.rect().contains(cell.toRect().intersected(self.viewport().rect())):
                        self._painted[position] = self._content(position)
        self._painted = {position: self._painted[position] for position in visible if position in self._painted}
        ahead = space.photos(space.shown[visible.start : visible.stop + len(visible) // 2].tolist())
        space.on_screen = [photo.id for photo in [space.photo, *ahead] if photo]
        space.images.want_thumbnails(self, ahead)

    def position_at(self, point: QPoint) -> int | None:
        return next((position for position in self.visible() if self.cell(position).contains(point)), None)

    def go_to(self, position: int, extend: bool) -> None:
        shown = self.space.shown
        position = min(max(position, 0), len(shown) - 1)
        if not extend:
            self._anchor = position
        elif self.space.selected.sum() <= 1:
            self._anchor = max(0, self.space.position)
        low, high = sorted((self._anchor, position))
        self.space.select(shown[position], shown[low : high + 1] if extend else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        space, point = self.space, event.position().toPoint()
        if (position := self.position_at(point)) is None:
            return
        row = space.shown[position]
        layout, photo = Layout.of(self.cell(position), self.captioned), space.table.photos[row]
        is_left = event.button() == Qt.MouseButton.LeftButton
        target = target_at(mark_targets(photo, layout.marks, False), event.position()) if self.captioned else None
        self._pressed_at = None
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._anchor = position
            space.select(row, sorted(set(space.selected_rows()) ^ {row}))
        elif is_left and target and not event.modifiers():
            space.select(row)
            space.mark(target.title, [row], **{target.mark: target.toggled(photo)})
        elif is_left and space.stack_sizes[position] != 1 and layout.stack.contains(event.position()):
            space.select(row)
            space.toggle_stack()
        elif space.selected[row] and not event.modifiers() & SHIFT:  # it may be the start of a drag
            space.select(row, space.selected_rows())
            self._pressed_at = point
        else:
            self.go_to(position, bool(event.modifiers() & SHIFT))
            self._pressed_at = None if event.modifiers() else point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (
            self._pressed_at is not None
            and event.button() == Qt.MouseButton.LeftButton
            and self.space.current is not None
        ):
            self.space.select(self.space.current)
        self._pressed_at = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (position := self.position_at(event.position().toPoint())) is not None:
            if Layout.of(self.cell(position), self.captioned).picture.contains(event.position()):
                self.activated.emit()
            else:  # a second click on a mark
                self.mousePressEvent(event)

    def _hover(self, position: int | None) -> None:
        before, self._hovered = self._hovered, position
        for changed in {before, position} if before != position else ():
            if changed is not None and changed in self.visible():
                self.viewport().update(self.cell(changed).toAlignedRect())

    def leaveEvent(self, event: object) -> None:
        self._hover(None)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            position = self.position_at(event.pos())
            found = [] if position is None else findings(self.space.table, self.space.shown[position])
            QToolTip.showText(event.globalPos(), "<qt>" * bool(found) + "<br>".join(map(escape, found)), self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def dragged_files(self) -> QMimeData:
        data = QMimeData()
        photos = self.space.photos(self.space.selected_rows())
        data.setUrls([QUrl.fromLocalFile(file) for photo in photos if not photo.offline for file in photo.files])
        return data

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start, photo = self._pressed_at, self.space.photo
        self._hover(self.position_at(event.position().toPoint()))
        if (
            start is not None
            and photo
            and (event.position().toPoint() - start).manhattanLength() > 2 * QApplication.startDragDistance()
        ):
            self._pressed_at, drag = None, QDrag(self)
            drag.setMimeData(self.dragged_files())
            if (loaded := self.space.images.thumbnail(photo)) and loaded.image:
                drag.setPixmap(QPixmap.fromImage(loaded.image.scaledToHeight(80)))
            drag.exec(Qt.DropAction.CopyAction)  # never a move: the originals stay
