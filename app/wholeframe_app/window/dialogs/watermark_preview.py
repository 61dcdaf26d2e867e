"""Shows a watermark on one of the photos."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel

from wholeframe.catalog.records import Photo
from wholeframe.jobs import remote
from wholeframe_app.window.tasks import TaskSlot
from wholeframe_app.window.workspace import Workspace

SIDE = 340


class WatermarkPreview(QLabel):
    """Drawn by the code that draws the copies. `refused` carries why a watermark cannot be drawn."""

    refused = Signal(str)

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._workers, self._drawing, self._shown = space.images.workers, TaskSlot(space), ""
        self.setFixedWidth(SIDE)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("Preview of the watermark")
        self.destroyed.connect(self._drawing.cancel)
        self.hide()

    def show_on(self, photo: Photo | None, watermark: str) -> None:
        self.setVisible(bool(photo and watermark))
        if photo and watermark and watermark != self._shown:
            self._shown, workers, side = watermark, self._workers, round(SIDE * self.devicePixelRatio())
            drawing = self._drawing.start(
                lambda task: workers.submit(remote.web_copy, photo.source, side, watermark).result(), self._take
            )
            drawing.failed.connect(self.refused)

    def _take(self, jpeg: bytes) -> None:
        (picture := QPixmap()).loadFromData(jpeg)
        picture.setDevicePixelRatio(self.devicePixelRatio())
        self.setPixmap(picture)
