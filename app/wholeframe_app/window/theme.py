"""Neutral dark grey, so that nothing competes with the photos."""

from PySide6.QtCore import QDir
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from wholeframe_resources import FOLDER

BACKDROP, CELL, SELECTED, DIM = map(QColor, ("#1e1e1e", "#292929", "#464646", "#7a7a7a"))
INK, FAINT, ACCENT, WARNING = map(QColor, ("#e8e8e8", "#ababab", "#7db8f2", "#ffc857"))
PICKED, PICKED_SELECTED = QColor("#274a6d"), QColor("#35618d")
SHADE, REJECT_SHADE = QColor(0, 0, 0, 150), QColor(30, 30, 30, 190)  # over what a crop cuts off, and over a reject
_LABEL_COLOURS = {"red": "#f07068", "yellow": "#ecd055", "green": "#6fca78", "blue": "#70aaf0", "purple": "#bf92ec"}


def label_colour(label: str) -> QColor:
    return QColor(_LABEL_COLOURS[label])


def apply_theme(application: QApplication) -> None:
    application.setStyle("Fusion")
    palette = QPalette(QColor("#3d3d3d"), QColor("#2b2b2b"))
    role = QPalette.ColorRole
    for part in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(part, INK)
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor("#808080"))
    for part, colour in ((role.Base, BACKDROP), (role.ToolTipBase, CELL), (role.Link, ACCENT)):
        palette.setColor(part, colour)
    palette.setColor(role.Highlight, QColor("#3470ad"))
    palette.setColor(role.PlaceholderText, QColor("#949494"))
    application.setPalette(palette)
    QDir.addSearchPath("resources", FOLDER)
    application.setStyleSheet((FOLDER / "style.qss").read_text(encoding="utf-8"))
    application.setWindowIcon(QIcon(str(FOLDER / "icon.png")))
