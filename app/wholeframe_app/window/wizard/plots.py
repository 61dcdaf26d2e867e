"""The look of the wizard's plots."""

from typing import Any

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from wholeframe_app.window import theme
from wholeframe_app.window.parts.controls import named


def pen(dashed: bool) -> Any:
    width = 2 * QGuiApplication.primaryScreen().devicePixelRatio()  # pyqtgraph counts the screen's own pixels
    if dashed:
        return pyqtgraph.mkPen(theme.WARNING, width=width, style=Qt.PenStyle.DashLine)
    return pyqtgraph.mkPen(theme.ACCENT, width=width)


def new_plot(name: str, across: str, up: str) -> Any:
    plot = named(pyqtgraph.PlotWidget(background=theme.BACKDROP, enableMenu=False), name)
    plot.setLabels(bottom=across, left=up)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    plot.getPlotItem().setContentsMargins(4, 10, 12, 4)
    for side in ("left", "bottom"):
        plot.getAxis(side).setTextPen(theme.FAINT)
        plot.getAxis(side).enableAutoSIPrefix(False)
    return plot
