"""Neutral dark grey, so that nothing competes with the photos."""

from PySide6.QtCore import QDir
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from wholeframe_resources import FOLDER

BACKDROP, CELL, SELECTED, CURRENT = map(QColor, ("#1e1e1e", "#292929", "#464646", "#5a5a5a"))
INK, FAINT, ACCENT, WARNING = map(QColor, ("#e8e8e8", "#ababab", "#6ea8e0", "#ffc857"))
SHADE = QColor(0, 0, 0, 150)  # over a reject, or what a crop cuts off
LABEL_COLOURS = {"red": "#f07068", "yellow": "#ecd055", "green": "#6fca78", "blue": "#70aaf0", "purple": "#bf92ec"}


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
