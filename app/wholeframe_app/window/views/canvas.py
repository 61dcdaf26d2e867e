"""One photo, fitted or at true 100%."""

import math

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from wholeframe.catalog.records import Photo
from wholeframe.geometry import WHOLE, Box
from wholeframe.photos.formats import FULL_SIZE_FROM
from wholeframe.photos.marks import Flag
from wholeframe.viewing.pictures import PictureRequest
from wholeframe_app.window import theme
from wholeframe_app.window.images import Loaded
from wholeframe_app.window.parts.badges import paint_marks, warnings_of
from wholeframe_app.window.parts.painting import box_rect, dim_outside, draw_picture, fitted_rect, smooth_painter
from wholeframe_app.window.state import DisplayOptions
from wholeframe_app.window.workspace import Workspace

FOOTING = 26  # the line of words under the photo
STEP = 256  # requests are rounded to this many pixels, so that small moves reuse a picture


def fitted_request(photo: Photo, widget: QWidget, display: DisplayOptions) -> PictureRequest:
    fit = fitted_rect(QSize(photo.width or 3, photo.height or 2), QRectF(widget.rect()))
    side = math.ceil(max(fit.width(), fit.height(), 1) * widget.devicePixelRatioF() / STEP) * STEP
    return PictureRequest(side, WHOLE, display.clipping, display.peaking)


class Canvas(QWidget):
    """One pane of the viewer. A click zooms and a drag pans, through the display options that all panes share.

    `pressed` follows any click on it, and `photo_resized` the news that its photo has another size than was thought.
    Neither carries anything.
    """

    pressed = Signal()
    photo_resized = Signal()

    def __init__(self, space: Workspace, display: DisplayOptions) -> None:
        super().__init__()
        self._space = space
        self._display = display
        self.photo_id: int | None = None
        self.among_others = False
        self._detail: tuple[PictureRequest, Loaded] | None = None  # the last part fetched at 100%
        self._grip: QPointF | None = None
        self._dragged = False
        self.setAccessibleName("Photo")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def photo(self) -> Photo | None:
        table = self._space.table
        return table.photos[table.row_of[self.photo_id]] if self.photo_id in table.row_of else None

    def show_photo(self, photo_id: int | None) -> None:
        if photo_id != self.photo_id:
            self.photo_id, self._detail = photo_id, None
        self.update()

    def _pixels(self, photo: Photo) -> tuple[int, int]:
        picture = self._detail[1].picture if self._detail and photo.id == self.photo_id else None
        return picture.decoded_size if picture else (photo.width or 3000, photo.height or 2000)

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect()) - QMarginsF(0, 0, 0, FOOTING)

    def _frame(self, photo: Photo) -> QRectF:
        """Where the whole photo lies, on screen or beyond it."""
        size = self._pixels(photo)
        area = self.area
        ratio = self.devicePixelRatioF()
        if not self._display.zoomed:
            return fitted_rect(QSize(*size), area - QMarginsF(6, 6, 6, 0))
        corner = []
        for pixels, room, centre in zip(
            size, (area.width() * ratio, area.height() * ratio), self._display.centre, strict=True
        ):
            start = (room - pixels) / 2 if pixels <= room else min(0, max(room - pixels, room / 2 - centre * pixels))
            corner.append(round(start) / ratio)
        return QRectF(corner[0], corner[1], size[0] / ratio, size[1] / ratio)

    def requests(self, photo: Photo) -> list[PictureRequest]:
        """The fitted picture, and at 100% the part on screen."""
        whole = fitted_request(photo, self, self._display)
        if not self._display.zoomed:
            return [whole]
        frame, (width, height) = self._frame(photo), self._pixels(photo)
        seen = self.area.translated(-frame.topLeft())
        scale = self.devicePixelRatioF() / STEP
        left, top = (math.floor(side * scale - 0.3) * STEP for side in (seen.left(), seen.top()))
        right, bottom = (math.ceil(side * scale + 0.3) * STEP for side in (seen.right(), seen.bottom()))
        box = Box(left / width, top / height, right / width, bottom / height).within(WHOLE)
        return [whole, whole._replace(long_side=None, box=box)]

    def _paint_detail(self, painter: QPainter, photo: Photo) -> str:
        request = self.requests(photo)[-1]
        loaded = self._space.images.picture(photo, request)
        if loaded and loaded.image:
            resized = not loaded.picture or loaded.picture.decoded_size != self._pixels(photo)
            self._detail = request, loaded
            if resized:  # a developed RAW is seldom quite the size that its header gave
                self.photo_resized.emit()
        if self._detail and (image := self._detail[1].image):
            left, top, _, _ = self._detail[0].box.pixels(*self._pixels(photo))
            ratio, corner = self.devicePixelRatioF(), self._frame(photo).topLeft()
            painter.drawImage(QRectF(corner + QPointF(left, top) / ratio, image.size().toSizeF() / ratio), image)
        if not (loaded and loaded.picture):
            return "Enlarged preview" + ("" if loaded else ", loading 100%…")
        return (
            "100%"
            if loaded.picture.true_scale > FULL_SIZE_FROM
            else f"Embedded preview, {loaded.picture.true_scale:.0%} of sensor size"
        )

    def _paint_footing(self, painter: QPainter, photo: Photo, scale: str) -> None:
        table, line = self._space.table, QRectF(0, self.area.bottom(), self.width(), FOOTING)
        painter.fillRect(line, theme.PICKED if photo.flag == Flag.PICK else theme.BACKDROP)
        line -= QMarginsF(10, 3, 10, 3)
        marks = QRectF(line.right() - min(180, line.width() / 2), line.top(), min(180, line.width() / 2), line.height())
        paint_marks(painter, photo, marks, False, False)
        line.setRight(marks.left())
        name = painter.fontMetrics().elidedText(photo.name, Qt.TextElideMode.ElideMiddle, int(line.width() / 2))
        warnings = ", ".join(warnings_of(table, table.row_of[photo.id]))
        for text, colour in ((name, theme.FAINT), (scale, theme.ACCENT), (warnings, theme.WARNING)):
            painter.setPen(colour)
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
            line.setLeft(
                min(line.right(), line.left() + painter.fontMetrics().horizontalAdvance(text) + 14 * bool(text))
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        photo, images = self.photo, self._space.images
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.BACKDROP)
            if photo is None:
                return
            frame, request = self._frame(photo), self.requests(photo)[0]
            shown = images.best_so_far(photo, request)
            whole = images.picture(photo, request)
            if shown and self._display.zoomed:
                painter.drawImage(frame, shown)
            elif shown:
                draw_picture(painter, shown, fitted_rect(shown.size(), frame))
            elif problem := photo.problem or (whole and whole.error):
                painter.setPen(theme.WARNING)
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, f"⚠\n{problem}")
            scale = self._paint_detail(painter, photo) if self._display.zoomed and photo.readable else ""
            if photo.crop and not scale:
                dim_outside(painter, frame, box_rect(photo.crop, frame))
            self._paint_footing(painter, photo, scale)
            if self.among_others and photo == self._space.photo:
                painter.setPen(QPen(theme.INK, 4))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect())

    def _fraction_at(self, photo: Photo, point: QPointF) -> tuple[float, float]:
        frame = self._frame(photo)
        return (point.x() - frame.left()) / frame.width(), (point.y() - frame.top()) / frame.height()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # The click that chooses one of several photos does not also zoom.
        self._grip = event.position()
        self._dragged = self.photo != self._space.photo
        self.pressed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and self.photo and self._display.zoomed:
            moved = event.position() - self._grip
            if self._dragged or moved.manhattanLength() > 3:
                self._display.centre = self._fraction_at(self.photo, self.area.center() - moved)
                self._grip, self._dragged = event.position(), True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and not self._dragged and self.photo and event.button() == Qt.MouseButton.LeftButton:
            if not self._display.zoomed:
                self._display.centre = self._fraction_at(self.photo, event.position())
            self._display.zoomed = not self._display.zoomed
        self._grip = None
