"""Close-ups of the current photo's subjects."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from wholeframe_app.window.panels.face_cells import CAPTION, paint_face, show_face_menu
from wholeframe_app.window.parts.painting import smooth_painter
from wholeframe_app.window.workspace import Workspace


class FaceStrip(QWidget):
    """The faces from left to right, with names and flags. `chosen` carries the Face that was clicked."""

    chosen = Signal(object)
    SIDE, ACROSS, MOST = 76, 3, 12

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space = space
        self.numbers: list[int] = []
        self._settle = QTimer(self, singleShot=True, interval=120)  # not for each photo that a held key passes
        self._settle.timeout.connect(self._fetch)
        self.setAccessibleName("Faces")
        self.setToolTip("Click a face to see it at 100%. Right-click to overrule a flag")
        space.moved.connect(self._refresh)
        space.updated.connect(self._refresh)
        space.images.close_ups.arrived.connect(self.update)

    def _refresh(self) -> None:
        self.numbers = []
        if (row := self._space.current) is not None:
            found, faces = self._space.table.face_findings[row], self._space.table.photos[row].faces
            subjects = np.flatnonzero(found["subject"]).tolist()
            subjects.sort(key=lambda number: not (found["blinks"][number] or found["soft"][number]))
            self.numbers = sorted(subjects[: self.MOST], key=lambda number: faces[number].box.centre)
        self.setFixedHeight(math.ceil(len(self.numbers) / self.ACROSS) * (self.SIDE + CAPTION))
        self.update()
        if not self._settle.isActive():
            self._settle.start()

    def showEvent(self, event: object) -> None:
        self._settle.start()

    def _fetch(self) -> None:
        photo = self._space.photo if self.isVisible() else None
        self._space.images.want_close_ups(self, [(photo, number) for number in self.numbers] if photo else [])

    def square(self, index: int) -> QRectF:
        line, place = divmod(index, self.ACROSS)
        return QRectF(place * self.SIDE, line * (self.SIDE + CAPTION), self.SIDE - 3, self.SIDE - 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        space = self._space
        if space.current is not None and space.photo:
            persons = space.photo.persons
            with smooth_painter(self) as painter:
                for index, number in enumerate(self.numbers):
                    name = space.table.person(persons[number] or 0).name or ""
                    paint_face(painter, space, space.current, number, self.square(index), name)

    def _number_at(self, point: QPointF) -> int | None:
        return next((number for index, number in enumerate(self.numbers) if self.square(index).contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number, photo = self._number_at(event.position()), self._space.photo
        if number is not None and photo and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(photo.faces[number])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (number := self._number_at(QPointF(event.pos()))) is not None and self._space.current is not None:
            show_face_menu(self, self._space, self._space.current, number, event.globalPos())
