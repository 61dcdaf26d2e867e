"""The wizard itself. It is not modal, so culling goes on beside it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget, QWizard

from wholeframe.inference.cards import ModelCard
from wholeframe.jobs import training
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.wizard.naming import NamePage
from wholeframe_app.window.wizard.page import Draft
from wholeframe_app.window.wizard.pairs import PairsPage
from wholeframe_app.window.wizard.results import ResultsPage
from wholeframe_app.window.wizard.review import ReviewPage
from wholeframe_app.window.wizard.running import TrainingPage
from wholeframe_app.window.wizard.settings import SettingsPage
from wholeframe_app.window.wizard.source import SourcePage
from wholeframe_app.window.wizard.what import WhatPage
from wholeframe_app.window.workspace import Workspace


class TrainingWizard(QWizard):
    """Leads from a preset to a named model. `saved` carries the new model's card."""

    saved = Signal(object)

    def __init__(self, parent: QWidget, space: Workspace, use_model: Callable[[ModelCard], None]) -> None:
        super().__init__(parent)
        self.draft, self._use_model = Draft(space), use_model
        self.setWindowTitle("Learn my taste")
        self.setWizardStyle(QWizard.WizardStyle.ClassicStyle)
        self.setOption(QWizard.WizardOption.NoBackButtonOnStartPage)
        self._naming = NamePage(self.draft)
        for page in (WhatPage, SourcePage, PairsPage, ReviewPage, SettingsPage, TrainingPage, ResultsPage):
            self.addPage(page(self.draft))  # in the order of PageId
        self.addPage(self._naming)
        for page_id in self.pageIds():
            if (added := self.page(page_id)) is not None:
                added.setContentsMargins(12, 10, 12, 4)
        self.resize(1000, 600)

    def done(self, result: int) -> None:
        for task in self.findChildren(Task):
            task.cancel()
        if result and self.validateCurrentPage() and self.draft.trained:
            card = training.keep(self.draft.space.library, self.draft.trained[1], self._naming.name.text())
            if self._naming.activate.isChecked():
                self._use_model(card)
            self.saved.emit(card)
        super().done(result)
        self._leave()

    def _leave(self) -> None:
        """It holds a copy of the album's embeddings. Its tasks must end before it goes."""
        if any(task.running for task in self.findChildren(Task)):
            QTimer.singleShot(100, self, self._leave)
        else:
            self.deleteLater()
