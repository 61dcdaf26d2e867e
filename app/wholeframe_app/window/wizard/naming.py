"""Naming the new model."""

from PySide6.QtWidgets import QCheckBox, QLineEdit

from wholeframe.errors import UsageError
from wholeframe.library.models import check_name
from wholeframe.nets.presets import PRESETS
from wholeframe.training.metrics import is_better
from wholeframe_app.window.parts.controls import STRETCH, column, label, named
from wholeframe_app.window.wizard.page import Draft, Page


class NamePage(Page):
    """Asks for the model's name, and whether to rank with it."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Name the model")
        self.name = named(QLineEdit(maxLength=60), "Name of the model")
        self.activate = QCheckBox("Rank my photos with it")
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
            self.status.setText("The model that has this name now will be kept as an earlier one." if taken else "")
            self.set_ready(True)
        except UsageError as error:
            self.status.setText(str(error))
            self.set_ready(False)
