"""One picture, never cropped or stretched."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from wholeframe_app.window.parts.painting import fitted_rect, smooth_painter


class ImageView(QWidget):
    """Shows one image, as large as fits."""

    clicked = Signal()

    def __init__(self, name: str, height: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(height)
        self.image: QImage | None = None

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image:
            with smooth_painter(self) as painter:
                painter.drawImage(fitted_rect(self.image.size(), QRectF(self.rect())), self.image)
