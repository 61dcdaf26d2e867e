"""Training, with its curves."""

from pathlib import Path
from typing import Any

from wholeframe.inference.cards import ModelCard
from wholeframe.jobs import training
from wholeframe.jobs.labelling import gather
from wholeframe.nets.presets import Preset
from wholeframe.progress import Step
from wholeframe.training.options import LabelSource
from wholeframe_app.window.parts.controls import STRETCH, button, column, label, row
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.wizard.page import Draft, Page, PageId
from wholeframe_app.window.wizard.plots import new_plot, pen


class TrainingPage(Page):
    """Runs the training and draws its losses. It can be stopped and resumed."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Training")
        self.plot = new_plot("Loss curves", "Epoch", "Loss (lower is better)")
        self.curves = {
            "loss": self.plot.plot(pen=pen(dashed=False), connect="finite", antialias=True),
            "validation": self.plot.plot(pen=pen(dashed=True), connect="finite", antialias=True),
        }
        self.points: list[dict[str, Any]] = []
        self.stop_button = button("Stop", self._stop_or_resume)
        self._key = label(
            "Solid: on the photos that it learns from. Dashed: on photos kept aside to check it.", "faint"
        )
        line = row(self.status, self.stop_button)
        layout = column(line, self.bar, self.plot, self._key, STRETCH)
        self.setLayout(layout)
        line.setStretch(0, 1)
        layout.setStretch(2, 100)

    def initializePage(self) -> None:
        request, self.points = self.draft.request, []
        self.plot.setLabels(
            bottom="From a loose fit to a close one; the best is kept"
            if request.preset == Preset.TASTE
            else "Epochs, one network after another"
        )
        for part in (self.plot, self._key):
            part.setVisible(self.draft.advanced and request.source != LabelSource.CHOICES)  # choices give no curve
        self.status.setText("Learning…")
        self.bar.setRange(0, 0)
        self.bar.show()
        self.stop_button.setText("Stop")
        self.stop_button.show()

        def work(task: Task) -> tuple[ModelCard, Path]:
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

    def _finish(self, trained: tuple[ModelCard, Path]) -> None:
        self.draft.trained = trained
        self.status.setText("Training is done.")
        self.stop_button.hide()
        self.set_ready(True)
        if not self.draft.advanced:
            self.wizard().next()

    def nextId(self) -> int:
        return PageId.RESULTS if self.draft.advanced else PageId.NAME
