"""Placing and drawing pictures."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPixmap, QPixmapCache
from PySide6.QtWidgets import QWidget

from wholeframe.geometry import Box
from wholeframe_app.window import theme

if TYPE_CHECKING:
    from PIL import Image


def to_qimage(rgb: bytes, size: tuple[int, int]) -> QImage:
    return QImage(rgb, *size, 3 * size[0], QImage.Format.Format_RGB888).convertToFormat(QImage.Format.Format_RGB32)


def from_pillow(image: "Image.Image") -> QImage:
    return to_qimage(image.tobytes(), image.size)


def fitted_rect(size: QSize, area: QRectF) -> QRectF:
    """The whole picture, as large as fits, in the middle."""
    rect = QRectF(QPointF(), QSizeF(size).scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
    rect.moveCenter(area.center())
    return rect


def draw_picture(painter: QPainter, image: QImage, frame: QRectF) -> None:
    """Scaled once and kept, since smooth scaling at every paint takes most of a frame's time."""
    ratio = painter.device().devicePixelRatioF()
    size = (frame.size() * ratio).toSize()
    key = f"{image.cacheKey()} {size.width()} {size.height()}"
    scaled = QPixmap()
    if not QPixmapCache.find(key, scaled):
        manner = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        scaled = QPixmap.fromImage(image.scaled(size, *manner))
        scaled.setDevicePixelRatio(ratio)
        QPixmapCache.insert(key, scaled)
    painter.drawPixmap(frame.topLeft().toPoint(), scaled)


def box_rect(box: Box, frame: QRectF) -> QRectF:
    left = frame.left() + box.left * frame.width()
    top = frame.top() + box.top * frame.height()
    return QRectF(left, top, box.width * frame.width(), box.height * frame.height())


def smooth_painter(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
    return painter


def dim_outside(painter: QPainter, frame: QRectF, inner: QRectF) -> None:
    path = QPainterPath()
    path.addRect(frame)
    path.addRect(inner)
    painter.fillPath(path, theme.SHADE)
