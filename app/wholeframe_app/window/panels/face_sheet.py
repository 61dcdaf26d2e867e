"""People in rows, and the frames of the current burst in columns."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from wholeframe.library.people import Track, tracks_in
from wholeframe.photos.marks import Flag
from wholeframe.wording import counted, ordinal
from wholeframe_app.window import theme
from wholeframe_app.window.panels.face_cells import CAPTION, paint_face, show_face_menu
from wholeframe_app.window.parts.painting import smooth_painter
from wholeframe_app.window.workspace import Workspace

HEADER, GAP = 24, 8
SMALLEST, LARGEST = 84, 256
_CENTRE = Qt.AlignmentFlag.AlignCenter
_FLAG_SIGNS = {Flag.PICK: "  ✓", Flag.REJECT: "  ✕", None: ""}


class FaceSheet(QAbstractScrollArea):
    """The best frame comes first, and a click chooses one. `magnified` carries a Face that was double-clicked."""

    magnified = Signal(object)

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space = space
        self.frames: list[int] = []
        self.tracks: list[Track] = []
        self._side, self._across, self._abreast, self._followed = SMALLEST, 1, 1, -1
        self.setAccessibleName("Face sheet")
        self.setToolTip("Click to choose a frame, double-click for 100%. Right-click a face to overrule a flag")
        self.setFrameShape(QFrame.Shape.NoFrame)
        space.moved.connect(self._refresh)
        space.updated.connect(self._refresh)
        space.images.close_ups.arrived.connect(self.viewport().update)

    def _refresh(self) -> None:
        space, viewport = self._space, self.viewport()
        shown = space.current is not None and self.isVisible()
        self.frames = space.rivals(space.current) if shown and space.current is not None else []
        self.tracks = tracks_in(space.table.photos, space.table.face_findings, self.frames)
        room = self.maximumViewportSize()
        count, people = max(1, len(self.frames)), max(1, len(self.tracks))

        def side_with(across: int, abreast: int = 1) -> int:
            down = (room.height() // math.ceil(count / across) - HEADER) // math.ceil(people / abreast)
            return min(room.width() // (across * abreast) - GAP, down - CAPTION - GAP // 2, LARGEST)

        # A long burst of few people goes on below, rather than out of sight, and the people of a lone frame abreast.
        self._across = next((n for n in range(count, 0, -1) if side_with(n) >= SMALLEST), count)
        most = min(people, max(1, room.width() // (SMALLEST + GAP))) if count == 1 else 1
        self._abreast = max(range(most, 0, -1), key=lambda n: max(side_with(self._across, n), SMALLEST))
        self._side = max(side_with(self._across, self._abreast), SMALLEST)
        whole = self._across * self._column(0).width(), math.ceil(count / self._across) * self._band
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar, length, seen in zip(bars, whole, (viewport.width(), viewport.height()), strict=True):
            bar.setRange(0, max(0, int(length) - seen) if self.tracks else 0)
            bar.setPageStep(seen)
            bar.setSingleStep(30)
        if space.current in self.frames and space.current != self._followed:
            self._followed, column = space.current, self._column(self.frames.index(space.current))
            bars[0].setValue(bars[0].value() + int(min(column.left(), max(0, column.right() - viewport.width()))))
        viewport.update()

    def showEvent(self, event: object) -> None:
        self._refresh()

    def resizeEvent(self, event: object) -> None:
        self._refresh()

    def hideEvent(self, event: object) -> None:
        self._space.images.want_close_ups(self, [])

    @property
    def _band(self) -> int:
        return HEADER + math.ceil(len(self.tracks) / self._abreast) * (self._side + CAPTION + GAP // 2)

    def _column(self, place: int) -> QRectF:
        (band, column), width = divmod(place, self._across), self._abreast * (self._side + GAP)
        return QRectF(column * width - self.horizontalScrollBar().value(), band * self._band, width, self._band)

    def square(self, line: int, place: int) -> QRectF:
        column, (down, along) = self._column(place), divmod(line, self._abreast)
        top = column.top() + HEADER + down * (self._side + CAPTION + GAP // 2) - self.verticalScrollBar().value()
        return QRectF(column.left() + along * (self._side + GAP) + GAP / 2, top, self._side, self._side)

    def _paint_column(self, painter: QPainter, place: int, row: int) -> list[int]:
        """Returns the numbers of the faces in sight."""
        space, column, seen = self._space, self._column(place), []
        background = theme.SELECTED if row == space.current else theme.BACKDROP
        column.setBottom(min(self.viewport().height(), column.bottom() - self.verticalScrollBar().value()))
        painter.fillRect(column, background)
        for line, track in enumerate(self.tracks):
            if not (square := self.square(line, place)).adjusted(0, 0, 0, CAPTION).intersects(column):
                continue
            if (number := track.numbers.get(row)) is None:
                painter.setPen(theme.FAINT)
                painter.drawText(square, _CENTRE, "not seen")
            else:
                paint_face(painter, space, row, number, square, space.table.person(track.person or 0).name or "")
                seen.append(number)
        column.setHeight(HEADER)
        painter.fillRect(column, background)
        painter.setPen(theme.INK)
        rank = ordinal(place + 1) if len(self.frames) > 1 else counted(len(self.tracks), "face")
        painter.drawText(column, _CENTRE, rank + _FLAG_SIGNS[space.table.photos[row].flag])
        return seen

    def paintEvent(self, event: QPaintEvent) -> None:
        space, area, wanted = self._space, QRectF(self.viewport().rect()), []
        with smooth_painter(self.viewport()) as painter:
            painter.fillRect(area, theme.BACKDROP)
            for place, row in enumerate(self.frames if self.tracks else ()):
                if self._column(place).intersects(area):
                    wanted += [(space.table.photos[row], number) for number in self._paint_column(painter, place, row)]
            if not self.tracks and space.photo:
                painter.setPen(theme.FAINT)
                looked = space.photo.face_count is not None
                painter.drawText(area, _CENTRE, "No faces here" if looked else "Faces have not been looked for here")
        space.images.want_close_ups(self, wanted)

    def _at(self, point: QPointF) -> tuple[int | None, int | None]:
        """The frame's row, and the face's number."""
        for place, row in enumerate(self.frames if self.tracks else ()):
            if self._column(place).contains(point):
                hits = (track for line, track in enumerate(self.tracks) if self.square(line, place).contains(point))
                return row, next((track.numbers.get(row) for track in hits), None)
        return None, None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._at(event.position())[0]) is not None and event.button() == Qt.MouseButton.LeftButton:
            self._space.select(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row, number = self._at(event.position())
        if row is not None and number is not None:
            self.magnified.emit(self._space.table.photos[row].faces[number])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row, number = self._at(QPointF(event.pos()))
        if row is not None and number is not None:
            show_face_menu(self, self._space, row, number, event.globalPos())
