"""Close-ups of the subjects' faces."""

import math
from operator import attrgetter

from PySide6.QtCore import QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from wholeframe.catalog.analyses import Analyses
from wholeframe.catalog.records import Photo
from wholeframe.jobs import remote
from wholeframe.signals import EYES_CLOSED_FROM, Face
from wholeframe.workers import Urgency, WorkerPool
from wholeframe_app.window import theme
from wholeframe_app.window.parts.chips import paint_chips
from wholeframe_app.window.parts.painting import fitted_rect, smooth_painter, to_qimage
from wholeframe_app.window.tasks import Task, TaskSlot

_FACES_OF = attrgetter("id", "stamp", "offline", "face_count", "eyes_closed")


class FaceStrip(QWidget):
    """The current photo's main faces. `chosen` carries the one that was clicked."""

    chosen = Signal(object)
    SIDE, ACROSS, MOST = 76, 3, 12

    def __init__(self, analyses: Analyses, workers: WorkerPool) -> None:
        super().__init__()
        self._analyses, self._workers = analyses, workers
        self._photo: Photo | None = None
        self.faces: list[Face] = []
        self.images: list[QImage] = []
        self._close_ups = TaskSlot(self)
        self._settle = QTimer(self, singleShot=True, interval=120)  # not for each photo that a held key passes
        self._settle.timeout.connect(self._fetch)
        self.setAccessibleName("Faces")
        self.setToolTip("Click a face to see it at 100%")

    def show_faces_of(self, photo: Photo) -> None:
        before, self._photo = self._photo, photo
        if before and _FACES_OF(before) == _FACES_OF(photo):
            return
        self._close_ups.cancel()
        faces = self._analyses.faces(photo) if photo.readable else []
        self.faces = [face for face in faces if face.subject][: self.MOST]
        self.setFixedHeight(math.ceil(len(self.faces) / self.ACROSS) * self.SIDE)
        self._show([])
        self._settle.start()

    def _fetch(self) -> None:
        if self._photo is None or not self.faces:
            return
        files, boxes = self._photo.files, [face.box for face in self.faces]

        def work(task: Task) -> list[QImage]:
            found = self._workers.submit(remote.close_ups, files, boxes, urgency=Urgency.SOON).result()
            return [to_qimage(picture.rgb, picture.size) for picture in found]

        self._close_ups.start(work, self._show)

    def _show(self, images: list[QImage]) -> None:
        self.images = images
        self.update()

    def _cell(self, index: int) -> QRectF:
        line, place = divmod(index, self.ACROSS)
        return QRectF(place * self.SIDE, line * self.SIDE, self.SIDE - 3, self.SIDE - 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            for index, (face, image) in enumerate(zip(self.faces, self.images, strict=False)):
                painter.drawImage(fitted_rect(image.size(), self._cell(index)), image)
                if (face.closed or 0) >= EYES_CLOSED_FROM:
                    paint_chips(
                        painter, [("Closed", theme.WARNING)], self._cell(index).bottomLeft() - QPointF(0, 18), 0
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, face in enumerate(self.faces):
            if self._cell(index).contains(event.position()):
                self.chosen.emit(face)
