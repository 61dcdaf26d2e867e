"""Training with its curves, the results, and naming the model."""

from pathlib import Path
from typing import Any

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit

from wholeframe.analysis.cards import Card
from wholeframe.errors import WrongCall
from wholeframe.jobs import training
from wholeframe.jobs.labelling import gather
from wholeframe.library.models import check_name
from wholeframe.nets.presets import PRESETS
from wholeframe.progress import Step
from wholeframe.signals import POOL_SIZES
from wholeframe.training.metrics import TITLES, Metrics, is_better
from wholeframe_app.window import theme
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.widgets import STRETCH, button, column, label, named, row
from wholeframe_app.window.wizard.page import Draft, Page

SOLID = pyqtgraph.mkPen(theme.ACCENT, width=2)
DASHED = pyqtgraph.mkPen(theme.WARNING, width=2, style=Qt.PenStyle.DashLine)


def _plot(name: str, across: str, up: str, corner: tuple[int, int] = (-10, 10)) -> Any:
    plot = named(pyqtgraph.PlotWidget(background=theme.BACKDROP, enableMenu=False), name)
    plot.setLabels(bottom=across, left=up)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    plot.addLegend(offset=corner, labelTextColor=theme.INK)
    for side in ("left", "bottom"):
        plot.getAxis(side).setTextPen(theme.FAINT)
        plot.getAxis(side).enableAutoSIPrefix(False)
    return plot


class TrainingPage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Training")
        self.plot = _plot("Loss curves", "Epoch", "Loss (lower is better)")
        self.curves = {
            "loss": self.plot.plot(name="Training photos", pen=SOLID, connect="finite", antialias=True),
            "validation": self.plot.plot(name="Validation photos", pen=DASHED, connect="finite", antialias=True),
        }
        self.points: list[dict[str, Any]] = []
        self.stop_button = button("Stop", self._stop_or_resume)
        self.setLayout(column(line := row(self.status, self.stop_button), self.bar, self.plot))
        line.setStretch(0, 1)

    def initializePage(self) -> None:
        request, self.points = self.draft.request, []
        self.plot.setLabels(
            bottom="Closeness of fit tried" if request.preset == "taste" else "Epochs, one network after another"
        )
        self.status.setText("Starting…")
        self.stop_button.setText("Stop")
        self.stop_button.show()

        def work(task: Task) -> tuple[Card, Path]:
            gathered = gather(self.library, request, task.progress) if request.seed else self.draft.gathered
            assert gathered is not None
            return training.train(self.library, request, gathered, task.progress)

        task = self.run(work, self._finish)
        task.stepped.connect(self._draw)
        task.failed.connect(lambda: self.stop_button.setText("Resume"))

    def _stop_or_resume(self) -> None:
        if not self.job.running:
            return self.initializePage()
        self.job.cancel()
        self.status.setText("Stopped. It can go on from its last finished epoch, now or another day.")
        self.stop_button.setText("Resume")

    def _draw(self, step: Step) -> None:
        if step.detail:
            if self.points and step.detail["epoch"] == 1:
                self.points.append({})  # a gap between one network and the next
            self.points.append(step.detail)
            for key, curve in self.curves.items():
                curve.setData([float("nan") if point.get(key) is None else point[key] for point in self.points])

    def _finish(self, trained: tuple[Card, Path]) -> None:
        self.draft.trained = trained
        self.status.setText("Training is done.")
        self.stop_button.hide()
        self.set_ready(True)


class ResultsPage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Results on held-back photos")
        self.status.setObjectName("strong")
        table, self.cells = QGridLayout(), {}
        for place, title in enumerate(TITLES.values(), 1):
            table.addWidget(label(title, "faint"), 0, place)
        for line, side in enumerate(("new", "current"), 1):
            table.addWidget(label(f"{side.title()} model"), line, 0)
            for place, key in enumerate(TITLES, 1):
                self.cells[side, key] = label()
                table.addWidget(self.cells[side, key], line, place)
        self._roc = _plot("ROC curve", "False positive rate", "True positive rate", (-10, -10))
        self._scenes = _plot("Accuracy by scene", "", "Accuracy", (5, 1))
        self._key = label(style="faint", wrap=True)
        plots = row(self._roc, self._scenes)
        plots.setStretch(0, 2)
        plots.setStretch(1, 3)
        self.setLayout(column(self.status, table, plots, self._key))

    def initializePage(self) -> None:
        assert self.draft.trained is not None
        metrics = self.draft.trained[0].metrics
        refitted = " It was then fitted again on all your labels." * (self.draft.request.preset == "taste")
        self.status.setText(metrics["conclusion"] + refitted)
        for (side, key), cell in self.cells.items():
            cell.setText("–" if metrics[side].get(key) is None else f"{metrics[side][key]:.2f}")
        self._roc.clear()
        self._roc.setVisible("roc" in metrics["new"])
        for side, pen in (("new", SOLID), ("current", DASHED)):
            if "roc" in metrics[side]:
                self._roc.plot(*metrics[side]["roc"], pen=pen, name=side.title(), antialias=True)
        self._draw_scenes(metrics["new"].get("by_scene", {}), metrics["current"].get("by_scene", {}))

    def _draw_scenes(self, new: Metrics, current: Metrics) -> None:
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
        subnets = (
            f"the sub-networks from {POOL_SIZES[0]}×{POOL_SIZES[0]} to 2×2 (grey), "
            if count > 1
            else "the network (grey), " * count
        )
        self._key.setText(
            f"In each scene, from the left: {subnets}the new model (blue), the current one (yellow)." * bool(new)
        )


class NamePage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Name the model")
        self.name, self.activate = (
            named(QLineEdit(maxLength=60), "Name of the model"),
            QCheckBox("Rank my photos with it"),
        )
        self.name.textChanged.connect(self._check)
        note = label("Your marks are left alone, and the Models menu switches back at any time.", "faint", wrap=True)
        self.setLayout(column(self.name, self.activate, note, self.status, STRETCH))

    def initializePage(self) -> None:
        assert self.draft.trained is not None
        self.name.setText(PRESETS[self.draft.request.preset].title)
        metrics = self.draft.trained[0].metrics
        self.activate.setChecked(is_better(metrics["new"], metrics["current"]) is not False)

    def _check(self) -> None:
        try:
            taken = check_name(self.name.text()) in [card.name for card in self.library.models.all()]
            self.status.setText("The model that has this name now will be kept as an earlier one." * taken)
            self.set_ready(True)
        except WrongCall as error:
            self.status.setText(str(error))
            self.set_ready(False)
