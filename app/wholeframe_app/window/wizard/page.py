"""What the wizard's pages share."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QLayout, QProgressBar, QRadioButton, QWizardPage

from wholeframe.inference.cards import ModelCard
from wholeframe.jobs.labelling import LabelledPhotos
from wholeframe.progress import Step, TimeLeft
from wholeframe.training.request import Request
from wholeframe_app.window.parts.controls import column, label, named
from wholeframe_app.window.tasks import Task, TaskSlot
from wholeframe_app.window.workspace import Workspace


class PageId(IntEnum):
    """The pages, in the order in which they are added."""

    WHAT, SOURCE, PAIRS, REVIEW, SETTINGS, TRAINING, RESULTS, NAME = range(8)


@dataclass
class Draft:
    """The answers so far."""

    space: Workspace
    request: Request = field(default_factory=Request)
    resuming: bool = False
    advanced: bool = False  # whether settings, curves and figures are shown
    gathered: LabelledPhotos | None = None
    trained: tuple[ModelCard, Path] | None = None

    def change(self, **values: Any) -> None:
        self.request = replace(self.request, **values)


class Page(QWizardPage):
    """A page that can run one job in the background, with a status line and a progress bar."""

    def __init__(self, draft: Draft, title: str) -> None:
        super().__init__()
        self.draft = draft
        self.library = draft.space.library
        self.job = TaskSlot(self)
        self._ready = True
        self.status = label(wrap=True)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.hide()
        self.setTitle(title)

    def isComplete(self) -> bool:
        return self._ready

    def set_ready(self, ready: bool) -> None:
        self._ready = ready
        self.completeChanged.emit()

    def cleanupPage(self) -> None:
        self.job.cancel()

    def run(self, work: Callable[[Task], Any], done: Callable[[Any], object]) -> Task:
        """The page waits for `done` to call set_ready()."""
        task, time_left = self.job.start(work, done), TimeLeft()

        def show(step: Step) -> None:
            self.status.setText(time_left.describe(step))
            self.bar.setRange(0, step.total)
            self.bar.setValue(step.done)
            self.bar.show()

        task.stepped.connect(show)
        task.failed.connect(self.status.setText)
        task.ended.connect(self.bar.hide)
        self.set_ready(False)
        return task


class Options[Key](QButtonGroup):
    """Radio buttons by key, each with a line of explanation."""

    def __init__(self, owner: Page) -> None:
        super().__init__(owner)
        self.by_key: dict[Key, QRadioButton] = {}

    def add(self, key: Key, title: str, about: str) -> QLayout:
        self.by_key[key] = QRadioButton(title)
        self.addButton(self.by_key[key])
        words = label(about, "faint", wrap=True)
        words.setContentsMargins(21, 0, 0, 6)
        layout = column(self.by_key[key], words)
        layout.setSpacing(1)
        return layout

    @property
    def chosen(self) -> Key:
        return next(key for key, option in self.by_key.items() if option.isChecked())
