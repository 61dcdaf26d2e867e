"""How the new model compares with the current one."""

from itertools import product

import pyqtgraph
from PySide6.QtWidgets import QGridLayout

from wholeframe.nets.presets import Preset
from wholeframe.signals import POOL_SIZES
from wholeframe.training.metrics import TITLES, Metrics, is_better
from wholeframe_app.window import theme
from wholeframe_app.window.parts.controls import STRETCH, column, label, row
from wholeframe_app.window.wizard.page import Draft, Page
from wholeframe_app.window.wizard.plots import new_plot, pen


class ResultsPage(Page):
    """The new and the current model side by side: figures, ROC curves and accuracy by scene."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Results on held-back photos")
        self.status.setObjectName("strong")
        table, self.cells = QGridLayout(), {}
        for place, (key, title) in enumerate(TITLES.items(), 1):
            self.cells["title", key] = label(title, "faint")
            table.addWidget(self.cells["title", key], 0, place)
        for line, side in enumerate(("new", "current"), 1):
            self.cells[side, "name"] = label("New model")
            table.addWidget(self.cells[side, "name"], line, 0)
            for place, key in enumerate(TITLES, 1):
                self.cells[side, key] = label()
                table.addWidget(self.cells[side, key], line, place)
        self._roc = new_plot("ROC curve", "False positive rate (new model solid)", "True positive rate")
        self._scenes = new_plot("Accuracy by scene", "", "Accuracy")
        self._key = label(style="faint", wrap=True)
        self._guide = label(style="faint", wrap=True)
        plots = row(self._roc, self._scenes)
        plots.setStretch(0, 1)
        plots.setStretch(1, 2)
        self.setLayout(column(self.status, self._guide, table, plots, self._key, STRETCH))
        for plot in (self._roc, self._scenes):
            plot.setMinimumHeight(300)

    def initializePage(self) -> None:
        assert self.draft.trained is not None
        metrics = self.draft.trained[0].metrics
        refitted = " It was then fitted again on all your labels." if self.draft.request.preset == Preset.TASTE else ""
        self.status.setText(metrics["conclusion"] + refitted)
        self.cells["current", "name"].setText(f"“{metrics['current_name']}”")
        for side, key in product(("new", "current"), TITLES):
            self.cells[side, key].setText("–" if metrics[side].get(key) is None else f"{metrics[side][key]:.2f}")
        for line, key in product(("title", "new", "current"), TITLES):
            self.cells[line, key].setVisible(metrics["new"].get(key) is not None)
        guide = [
            "In each figure 1 is perfect.",
            metrics["new"].get("auc") is not None and "Guessing would get an AUC of 0.5 and a rank correlation of 0.",
            not is_better(metrics["new"], metrics["current"]) and "More labels usually help.",
        ]
        self._guide.setText(" ".join(sentence for sentence in guide if sentence))
        self._roc.clear()
        self._roc.setVisible("roc" in metrics["new"])
        for side in ("new", "current"):
            if "roc" in metrics[side]:
                self._roc.plot(*metrics[side]["roc"], pen=pen(dashed=side == "current"), antialias=True)
        self._draw_scenes(
            metrics["new"].get("by_scene", {}), metrics["current"].get("by_scene", {}), metrics["current_name"]
        )

    def _draw_scenes(self, new: Metrics, current: Metrics, current_name: str) -> None:
        self._scenes.clear()
        self._scenes.setVisible(bool(new))
        self._scenes.setYRange(0, 1)
        self._scenes.getAxis("bottom").setTicks([[(place, scene.title()) for place, scene in enumerate(new)]])
        count = 0
        for place, (scene, values) in enumerate(new.items()):
            heights, count = [*values, current.get(scene, [0])[-1]], len(values) - 1
            width = 0.8 / len(heights)
            places = [place - 0.4 + width * (index + 0.5) for index in range(len(heights))]
            brushes = ["#777777"] * count + [theme.ACCENT, theme.WARNING]
            self._scenes.addItem(
                pyqtgraph.BarGraphItem(x=places, height=heights, width=width, brushes=brushes, pen="#1e1e1e")
            )
        subnets = f"the sub-networks from {POOL_SIZES[0]}×{POOL_SIZES[0]} to {POOL_SIZES[-1]}×{POOL_SIZES[-1]} (grey), "
        grey = {0: "", 1: "the network (grey), "}.get(count, subnets)
        self._key.setText(f"In each scene, from the left: {grey}the new model (blue), “{current_name}” (yellow).")
        self._key.setVisible(bool(new))
