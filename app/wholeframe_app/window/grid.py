"""The grid and the filmstrip. They lay out lines rather than photos, so their cost is what is on screen."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from wholeframe.catalog.records import clock_time
from wholeframe_app.window import theme
from wholeframe_app.window.tile import CAPTION, paint_tile
from wholeframe_app.window.widgets import smooth_painter
from wholeframe_app.window.workspace import Workspace

HEADER = 30
_SHIFT, _CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class Tiles(QAbstractScrollArea):
    """Painting, selecting and dragging, for any layout."""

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
        space.sorted.connect(lambda: self.scroll_to(max(0, space.position)))
        space.updated.connect(self._repaint_changed)
        space.images.thumbnails.arrived.connect(self._repaint_changed)
        self._painted: dict[int, tuple] = {}  # what each position on screen shows
        self._followed: int | None = None

    def lay_out(self) -> None:
        raise NotImplementedError

    def cell(self, position: int) -> QRectF:
        raise NotImplementedError

    def visible(self) -> range:
        raise NotImplementedError

    def scroll_to(self, position: int) -> None:
        raise NotImplementedError

    def _content(self, position: int) -> tuple:
        photo = self.space.sheet.photos[self.space.shown[position]]
        return photo, self.space.images.thumbnail(photo) is None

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

    def showEvent(self, event: object) -> None:
        self.lay_out()
        self.scroll_to(max(0, self.space.position))

    def paintEvent(self, event: QPaintEvent) -> None:
        space, visible = self.space, self.visible()
        with smooth_painter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.BACKDROP)
            for position in visible:
                if (cell := self.cell(position)).intersects(event.rect()):
                    paint_tile(painter, space, position, cell, self.captioned)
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
        if self.space.selected.sum() <= 1:
            self._anchor = max(0, self.space.position)
        low, high = sorted((self._anchor, position))
        self.space.select(shown[position], shown[low : high + 1] if extend else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        space, point = self.space, event.position().toPoint()
        if (position := self.position_at(point)) is None:
            return
        row, corner = space.shown[position], point - self.cell(position).topLeft().toPoint()
        self._pressed_at = None
        if event.modifiers() & _CONTROL:
            space.select(row, sorted(set(space.selected_rows()) ^ {row}))
        elif space.stack_sizes[position] != 1 and corner.x() < 44 and corner.y() < 28:
            space.select(row)
            space.toggle_stack()
        elif space.selected[row] and not event.modifiers() & _SHIFT:  # it may be the start of a drag
            space.select(row, space.selected_rows())
            self._pressed_at = point
        else:
            self.go_to(position, bool(event.modifiers() & _SHIFT))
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
        if self.position_at(event.position().toPoint()) is not None:
            self.activated.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def dragged_files(self) -> QMimeData:
        data, photos = QMimeData(), self.space.photos(self.space.selected_rows())
        data.setUrls([QUrl.fromLocalFile(file) for photo in photos for file in photo.files])
        return data

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start, photo = self._pressed_at, self.space.photo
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


class Grid(Tiles):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space, "Photos")
        self.tile_width, self._columns, self._width, self._height = 220, 1, 1.0, 1
        self._starts = self._tops = np.zeros(1, int)  # of each line, and of the one after the last
        self._chapters: set[int] = set()  # positions at which one starts
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    @property
    def in_use(self) -> bool:
        return self.underMouse() or self.verticalScrollBar().value() > 0

    def set_tile_width(self, width: int) -> None:
        self.tile_width = width
        self.lay_out()
        self.scroll_to(max(0, self.space.position))

    def _chapter_starts(self) -> np.ndarray:
        space = self.space
        if space.view.sort != "taken" or space.view.only is not None or not space.sheet["chapter"].any():
            return np.zeros(0, int)
        return np.flatnonzero(np.diff(space.sheet["chapter"][space.shown], prepend=-1))

    def _header(self, position: int) -> str:
        sheet, row = self.space.sheet, self.space.shown[position]
        when = (
            "No capture time"
            if np.isnan(sheet["time"][row])
            else f"{clock_time(sheet['time'][row]):%a %d %b %Y, %H:%M}"
        )
        return f"Chapter {sheet['chapter'][row] + 1}  ·  {when}"

    def lay_out(self) -> None:
        count, chapters = len(self.space.shown), self._chapter_starts()
        self._columns = max(1, round(self.viewport().width() / self.tile_width))
        self._width = self.viewport().width() / self._columns
        self._height = round(self._width * 0.8) + CAPTION
        bounds = [0, *chapters[1:].tolist(), count]
        lines = [np.arange(start, end, self._columns) for start, end in pairwise(bounds)]
        self._starts = np.concatenate([*lines, [count]]).astype(int)
        self._chapters = set(chapters.tolist())
        self._tops = np.arange(len(self._starts)) * self._height + HEADER * np.cumsum(np.isin(self._starts, chapters))
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, int(self._tops[-1]) - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(40)
        self.viewport().update()

    def _line_of(self, position: int) -> int:
        return int(self._starts.searchsorted(position, "right")) - 1

    def cell(self, position: int) -> QRectF:
        line = self._line_of(position)
        top = self._tops[line] - self.verticalScrollBar().value()
        return QRectF((position - self._starts[line]) * self._width, top, self._width, self._height)

    def visible(self) -> range:
        top = self.verticalScrollBar().value()
        first, last = self._tops.searchsorted([top - self._height, top + self.viewport().height() + HEADER], "right")
        return range(*(self._starts[min(line, len(self._starts) - 1)] for line in (first, last)))

    def scroll_to(self, position: int) -> None:
        cell, bar = self.cell(position), self.verticalScrollBar()
        above = cell.top() - HEADER * (self._starts[self._line_of(position)] in self._chapters)
        bar.setValue(bar.value() + int(min(above, max(0, cell.bottom() - self.viewport().height()))))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with smooth_painter(self.viewport()) as painter:
            painter.setPen(theme.INK)
            for position in self._chapters.intersection(self.visible()):
                painter.drawText(8, int(self.cell(position).top()) - 9, self._header(position))
            if not len(self.space.shown) and len(self.space.sheet):
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, "No photo passes the filter.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        position, key, page = self.space.position, Qt.Key, max(1, self.viewport().height() // self._height)
        if position < 0:
            return event.ignore()
        if event.key() in (key.Key_Return, key.Key_Enter):
            return self.activated.emit()
        lines = {key.Key_Up: -1, key.Key_Down: 1, key.Key_PageUp: -page, key.Key_PageDown: page}
        targets = {key.Key_Left: position - 1, key.Key_Right: position + 1, key.Key_Home: 0, key.Key_End: 2**31}
        for pressed, step in lines.items():
            line = min(max(self._line_of(position) + step, 0), len(self._starts) - 2)
            across = position - self._starts[self._line_of(position)]
            targets[pressed] = min(self._starts[line] + across, self._starts[line + 1] - 1)
        if (target := targets.get(key(event.key()))) is None:
            return event.ignore()
        self.go_to(target, bool(event.modifiers() & _SHIFT))


class Filmstrip(Tiles):
    captioned = False
    WIDTH, HEIGHT = 116, 84

    def __init__(self, space: Workspace) -> None:
        super().__init__(space, "Filmstrip")
        self.setFixedHeight(self.HEIGHT + 11)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def lay_out(self) -> None:
        bar = self.horizontalScrollBar()
        bar.setRange(0, max(0, len(self.space.shown) * self.WIDTH - self.viewport().width()))
        bar.setPageStep(self.viewport().width())
        self.viewport().update()

    def cell(self, position: int) -> QRectF:
        return QRectF(position * self.WIDTH - self.horizontalScrollBar().value(), 0, self.WIDTH, self.HEIGHT)

    def visible(self) -> range:
        left = self.horizontalScrollBar().value()
        return range(left // self.WIDTH, min(len(self.space.shown), (left + self.viewport().width()) // self.WIDTH + 1))

    def scroll_to(self, position: int) -> None:
        cell, bar = self.cell(position), self.horizontalScrollBar()
        spare = min(2 * self.WIDTH, (self.viewport().width() - self.WIDTH) / 2)  # keep what comes next in sight
        bar.setValue(
            bar.value() + int(min(cell.left() - spare, max(0, cell.right() + spare - self.viewport().width())))
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y() - event.angleDelta().x())
