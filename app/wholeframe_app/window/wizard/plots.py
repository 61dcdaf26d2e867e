"""The look of the wizard's plots."""

from typing import Any

import pyqtgraph
from PySide6.QtCore import Qt

from wholeframe_app.window import theme
from wholeframe_app.window.parts.controls import named

SOLID = pyqtgraph.mkPen(theme.ACCENT, width=2)
DASHED = pyqtgraph.mkPen(theme.WARNING, width=2, style=Qt.PenStyle.DashLine)


def new_plot(name: str, across: str, up: str, corner: tuple[int, int] = (-10, 10)) -> Any:
    plot = named(pyqtgraph.PlotWidget(background=theme.BACKDROP, enableMenu=False), name)
    plot.setLabels(bottom=across, left=up)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    plot.addLegend(offset=corner, labelTextColor=theme.INK)
    for side in ("left", "bottom"):
        plot.getAxis(side).setTextPen(theme.FAINT)
        plot.getAxis(side).enableAutoSIPrefix(False)
    return plot
