"""The status bar: counts, running jobs and the model in use."""

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStackedWidget, QStatusBar, QWidget

from wholeframe.progress import Step, TimeLeft
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.parts.controls import STRETCH, button, holding, label, named, row
from wholeframe_app.window.preferences import Preferences
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.workspace import Workspace


class JobProgress(QWidget):
    """One job's step, progress bar and Pause or Cancel button. It appears at the first step, and goes with the job."""

    def __init__(self, task: Task, pausable: bool) -> None:
        super().__init__()
        self._task = task
        self._time_left = TimeLeft()
        self.paused = False
        self.text = label()
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedWidth(130)
        self.button = button("Pause", self.toggle_pause) if pausable else button("Cancel", task.cancel)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self.text, self.bar, self.button))
        self.hide()
        task.stepped.connect(self._show)
        task.ended.connect(self.deleteLater)

    def _show(self, step: Step) -> None:
        if not self.paused:
            self.text.setText(self._time_left.describe(step))
        self.bar.setRange(0, step.total)
        self.bar.setValue(step.done)
        self.show()

    def toggle_pause(self) -> None:
        self.paused, self._time_left = not self.paused, TimeLeft()
        self._task.progress.pause(self.paused)
        self.button.setText("Resume" if self.paused else "Pause")
        self.text.setText("Paused" if self.paused else "Resuming…")


class StatusBar(QStatusBar):
    """The album's counts or else a notice, the progress of each running job, and the model and device in use."""

    def __init__(self, space: Workspace, preferences: Preferences, banners: Banners) -> None:
        super().__init__()
        self._space = space
        self.counts = label(style="faint")
        self.device = label(style="faint")
        self._jobs = row(STRETCH)
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 0, 8, 0)
        self.setFixedHeight(banners.height() + 6)
        self.counts.setMinimumWidth(1)
        (either := QStackedWidget()).addWidget(self.counts)
        either.addWidget(banners)
        banners.changed.connect(either.setCurrentIndex)
        banners.changed.connect(lambda any_shown: self.clearMessage() if any_shown else None)
        self.addWidget(either, 1)
        self.addPermanentWidget(holding(self._jobs))
        self.addPermanentWidget(self.device)
        for changed in (space.moved, space.updated, preferences.changed):
            changed.connect(self._refresh)

    def follow(self, task: Task, pausable: bool = False) -> None:
        self._jobs.addWidget(JobProgress(task, pausable))
        task.ended.connect(self._refresh)  # it may have loaded the model

    def _refresh(self) -> None:
        space = self._space
        table = self._space.table
        library = self._space.library
        counts = {
            "photo" if len(table) == 1 else "photos": len(table),
            "shown": len(space.shown) * (len(space.shown) != len(table)),
            "selected": (selected := space.selected.sum()) * (selected > 1),
            "picked": table["picked"].sum(),
            "rejected": table["rejected"].sum(),
            "not yet in XMP": int(table["unsynced"].sum()),
        }
        parts = [f"{count:,} {words}" for words, count in counts.items() if count]
        if only := [*space.view.chosen.values(), *(table.person(one).title for one in space.view.people)]:
            parts.insert(0, f"Only: {', '.join(only)}")
        self.counts.setText("  ·  ".join(parts))
        self.device.setText("  ·  ".join(filter(None, [f"  Model: {library.card.name[:24]}", library.device_name])))
