"""Small pieces that many views share. Labels and messages made here never take text for markup."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import (
    QBoxLayout,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from wholeframe.geometry import Box
from wholeframe_app.window import theme

if TYPE_CHECKING:
    from PIL import Image

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None  # None stretches
STRETCH = None


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setObjectName(style)
    return made


def button(text: str, pressed: Callable[[], object], style: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setObjectName(style)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the photos
    made.clicked.connect(lambda: pressed())
    return made


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def holding(layout: QLayout, style: str = "") -> QWidget:
    made = QWidget()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def message(parent: QWidget | None, title: str, text: str, details: str = "", **choices: Callable[[], object]) -> None:
    """Shown without blocking. Each keyword is a button, with spaces for its underscores."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    for name, chosen in choices.items():
        added = box.addButton(name.replace("_", " "), QMessageBox.ButtonRole.AcceptRole)
        added.clicked.connect(lambda _=False, chosen=chosen: chosen())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel if choices else QMessageBox.StandardButton.Ok))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open() if parent else box.exec()


class PathField(QWidget):
    def __init__(self, name: str, pattern: str = "") -> None:
        """Chooses a folder, or with a `pattern` a file."""
        super().__init__()
        self.pattern, self.edit = pattern, named(QLineEdit(), name)
        self.setLayout(row(self.edit, button("Choose…", self._choose)))

    def _choose(self) -> None:
        title, start = self.edit.accessibleName(), self.edit.text()
        if self.pattern:
            chosen = QFileDialog.getOpenFileName(self, title, start, self.pattern)[0]
        else:
            chosen = QFileDialog.getExistingDirectory(self, title, start)
        self.edit.setText(chosen or start)

    @property
    def path(self) -> str:
        text = self.edit.text().strip()
        return text and str(Path(text).expanduser().absolute())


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
    key, scaled = f"{image.cacheKey()} {size.width()} {size.height()}", QPixmap()
    if not QPixmapCache.find(key, scaled):
        manner = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        scaled = QPixmap.fromImage(image.scaled(size, *manner))
        scaled.setDevicePixelRatio(ratio)
        QPixmapCache.insert(key, scaled)
    painter.drawPixmap(frame.topLeft().toPoint(), scaled)


def box_rect(box: Box, frame: QRectF) -> QRectF:
    left, top = frame.left() + box.left * frame.width(), frame.top() + box.top * frame.height()
    return QRectF(left, top, box.width * frame.width(), box.height * frame.height())


def smooth_painter(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
    return painter


class Still(QWidget):
    """One picture, never cropped or stretched."""

    def __init__(self, name: str, height: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(height)
        self.image: QImage | None = None

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image:
            with smooth_painter(self) as painter:
                painter.drawImage(fitted_rect(self.image.size(), QRectF(self.rect())), self.image)


class Bars(QWidget):
    """Named values from 0 to 1."""

    LINE = 18

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.values: dict[str, float] = {}

    def show_values(self, values: dict[str, float]) -> None:
        self.values = values
        self.setFixedHeight(self.LINE * len(values))
        self.setAccessibleDescription(", ".join(f"{name} {value:.0%}" for name, value in values.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.setPen(theme.FAINT)
            for index, (name, value) in enumerate(self.values.items()):
                line = QRectF(0, index * self.LINE, self.width(), self.LINE)
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, f"{value:.0%}")
                track = line.adjusted(92, 7, -42, -7)
                painter.fillRect(track, theme.SELECTED)
                painter.fillRect(QRectF(track.topLeft(), QSizeF(track.width() * value, track.height())), theme.ACCENT)
