"""The side panel: what is known about the current photo, plain words first."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from wholeframe.catalog.records import Photo, clock_time
from wholeframe.jobs import remote
from wholeframe.library.explaining import findings
from wholeframe.signals import EYES_CLOSED_FROM, POOL_SIZES, SCENES, Face
from wholeframe.workers import Urgency
from wholeframe_app.window import theme
from wholeframe_app.window.tasks import Latest, Task
from wholeframe_app.window.tile import paint_chips
from wholeframe_app.window.widgets import (
    STRETCH,
    Bars,
    column,
    fitted_rect,
    holding,
    label,
    named,
    smooth_painter,
    to_qimage,
)
from wholeframe_app.window.workspace import Workspace


def subnet_values(values: Sequence[float]) -> dict[str, float]:
    names = [f"{size}×{size}" for size in POOL_SIZES] if len(values) > 1 else ["Network"]
    return dict(zip(names, values, strict=False))


def exif_text(photo: Photo) -> str:
    exif, shutter = photo.exif, photo.exif.get("shutter")
    settings = [
        shutter and (f"1/{1 / shutter:.0f} s" if shutter < 0.3 else f"{shutter:g} s"),
        exif.get("aperture") and f"f/{exif['aperture']:.2g}",
        exif.get("iso") and f"ISO {exif['iso']:.0f}",
        exif.get("focal") and f"{exif['focal']:.0f} mm",
        exif.get("bias") and f"{exif['bias']:+.1f} EV",
    ]
    lines = [
        photo.taken is not None and f"{clock_time(photo.taken):%d %b %Y, %H:%M:%S}",
        photo.camera,
        exif.get("lens"),
        " · ".join(filter(None, settings)),
        photo.width and f"{photo.width} × {photo.height}",
        photo.companion and "RAW+JPEG pair",
        photo.unsynced and "• Marks not yet in XMP",
    ]
    return "\n".join(str(line) for line in lines if line)


class Histogram(QWidget):
    counts: np.ndarray | None = None

    def show_counts(self, counts: np.ndarray | None) -> None:
        if counts is not self.counts:
            self.counts = counts
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.BACKDROP)
            if self.counts is None:
                return
            bins = self.counts.reshape(3, 64, 4).sum(2)
            heights = self.height() * (1 - (bins / max(1, bins[:, 1:-1].max())).clip(0, 1))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            painter.setPen(Qt.PenStyle.NoPen)
            for line, colour in zip(heights, ("#781010", "#106810", "#101880"), strict=True):
                points = [QPointF(x * self.width() / 63, y) for x, y in enumerate(line)]
                painter.setBrush(QColor(colour))
                painter.drawPolygon(
                    QPolygonF([QPointF(0, self.height()), *points, QPointF(self.width(), self.height())])
                )


class FaceStrip(QWidget):
    chosen = Signal(object)
    SIDE, ACROSS, MOST = 76, 3, 12

    def __init__(self) -> None:
        super().__init__()
        self.faces: list[Face] = []
        self.images: list[QImage] = []
        self.setToolTip("Click a face to see it at 100%")

    def show_faces(self, faces: list[Face], images: list[QImage]) -> None:
        self.faces, self.images = faces, images
        self.setFixedHeight(-(-len(faces) // self.ACROSS) * self.SIDE)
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


class Panel(QScrollArea):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._faces_of = space, (0, 0, "")
        self._shown: tuple | None = None
        self._close_ups, self._settle = Latest(self), QTimer(self, singleShot=True, interval=120)
        self._settle.timeout.connect(self._fetch_faces)
        self.name, self.score, self.findings = (
            label(wrap=True),
            label(style="title"),
            label(style="strong", wrap=True),
        )
        self.histogram, self.faces = named(Histogram(), "Histogram"), named(FaceStrip(), "Faces")
        self.histogram.setFixedHeight(64)
        self.measures, self.subnets, self.scenes = (Bars("Measures"), Bars("Sub-network scores"), Bars("Scenes"))
        self.subnets.setToolTip("Each sub-network judges the whole frame through a grid of this size")
        self.exif = label(style="faint", wrap=True)
        scores = column(self.measures, label("COMPOSITION, FINE TO COARSE", "heading"), self.subnets)
        scores.addLayout(column(label("SCENE", "heading"), self.scenes))
        self._scores = holding(scores)
        top = self.histogram, self.name, self.score, self.findings, self.faces, self._scores
        self._body = body = holding(column(*top, label("PHOTO", "heading"), self.exif, STRETCH, margin=10), "side")
        body.setFixedWidth(247)  # a long name must not widen it
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFixedWidth(258)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Details of the current photo")
        space.moved.connect(self._refresh)
        space.updated.connect(self._refresh)

    def _refresh(self) -> None:
        space, photo = self._space, self._space.photo
        self._body.setVisible(photo is not None)
        if photo is None or space.current is None or self._shown == (photo, id(space.sheet.grouping)):
            return
        self._shown = photo, id(space.sheet.grouping)
        self.name.setText(self.fontMetrics().elidedText(photo.name, Qt.TextElideMode.ElideMiddle, 225))
        self.score.setText(
            "Not scored" + " yet" * photo.readable if photo.score is None else f"Score {photo.score:.0f}"
        )
        self.findings.setText("\n".join(findings(space.sheet, space.current)))
        self.findings.setVisible(bool(self.findings.text()))
        self._scores.setVisible(photo.score is not None)
        verdict = photo.verdict
        measures = {"Aesthetics": verdict.aesthetic, "Quality": verdict.quality, "Sharpness": photo.sharpness}
        self.measures.show_values({name: value for name, value in measures.items() if value is not None})
        self.subnets.show_values(subnet_values(verdict.subnets))
        self.scenes.show_values(dict(zip(map(str.title, SCENES), verdict.scenes, strict=False)))
        self.exif.setText(exif_text(photo))
        if self._faces_of != (key := (photo.id, photo.stamp, photo.faces_json or "")):
            self._faces_of = key
            self._close_ups.cancel()
            self.faces.show_faces([face for face in photo.faces if face.subject][: FaceStrip.MOST], [])
            self._settle.start()  # not for each photo that a held key passes

    def _fetch_faces(self) -> None:
        photo, faces = self._space.photo, self.faces.faces
        if photo is None or not faces:
            return

        def work(task: Task) -> list[QImage]:
            boxes, workers = [face.box for face in faces], self._space.images.workers
            found = workers.submit(remote.close_ups, photo.files, boxes, urgency=Urgency.SOON).result()
            return [to_qimage(picture.rgb, picture.size) for picture in found]

        self._close_ups.start(work, lambda images: self.faces.show_faces(faces, images))
