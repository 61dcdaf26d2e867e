"""Lists, switches, exports, imports and removes models."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from wholeframe.inference.cards import SHIPPED, ModelCard
from wholeframe.library.library import Library
from wholeframe.nets.presets import PRESETS
from wholeframe_app.window.dialogs.base import Dialog
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.parts.controls import STRETCH, button, column, label, named, row
from wholeframe_app.window.tasks import Task


class ModelsDialog(Dialog):
    """The saved models, with what the highlighted one learnt from and the buttons that act on it."""

    def __init__(self, parent: QWidget, library: Library, use_model: Callable[[ModelCard], None]) -> None:
        super().__init__(parent, "Models")
        self._window, self._library, self._use_model = parent, library, use_model
        self.list = named(QListWidget(), "Models")
        self.about = label(style="faint", wrap=True)
        self.about.setMinimumHeight(54)
        self.use_button = button("Rank with this", self._use, "primary")
        self._own_only = [button("Export…", self._export), button("Remove…", self._remove)]
        buttons = row(
            self.use_button, *self._own_only, button("Import…", self._import), STRETCH, button("Close", self.close)
        )
        self.setLayout(column(self.list, self.about, buttons, margin=16))
        self.resize(560, 360)
        self.list.currentRowChanged.connect(self._describe)
        self._refill()

    @property
    def card(self) -> ModelCard:
        return self._cards[self.list.currentRow()]

    def _refill(self, chosen: ModelCard | None = None) -> None:
        self._cards, active = self._library.models.all(), self._library.card.id
        self.list.clear()
        self.list.addItems([f"{card.name}   (in use)" if card.id == active else card.name for card in self._cards])
        self.list.setCurrentRow(
            next((n for n, card in enumerate(self._cards) if card.id == (chosen.id if chosen else active)), 0)
        )

    def _describe(self) -> None:
        card = self.card
        for own in self._own_only:
            own.setEnabled(card != SHIPPED)
        if card == SHIPPED:
            return self.about.setText("The model that comes with Wholeframe. Switching models leaves your marks alone.")
        made = f"{PRESETS[card.preset].title}, from {card.labels:,} labels on {card.created[:10]}."
        self.about.setText(f"{made} Its test then said: {card.metrics.get('conclusion', 'nothing.')}")

    def _use(self) -> None:
        self._use_model(self.card)
        self._refill()

    def _run(self, work: Callable[[Task], tuple[ModelCard | None, str]]) -> None:
        """`work` returns the model to highlight, and what to say."""
        task = Task(self._window, work)
        task.failed.connect(lambda text: message(self._window, "Models", text))
        task.done.connect(self._show_outcome)

    def _show_outcome(self, outcome: tuple[ModelCard | None, str]) -> None:
        self._refill(outcome[0])
        self.about.setText(outcome[1])

    def export_to(self, parent: Path) -> None:
        card = self.card
        name = "".join(letter if letter.isalnum() else "-" for letter in card.name)

        def work(task: Task) -> tuple[ModelCard, str]:
            self._library.models.export(card, target := parent / f"{name}-model")
            return card, f"Exported to {target}."

        self._run(work)

    def import_from(self, folder: Path) -> None:
        def work(task: Task) -> tuple[ModelCard, str]:
            card = self._library.import_model(folder)
            return card, f"Imported “{card.name}”."

        self._run(work)

    def _export(self) -> None:
        if parent := QFileDialog.getExistingDirectory(self, "Make the model's folder in"):
            self.export_to(Path(parent))

    def _import(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "The folder of an exported model"):
            self.import_from(Path(folder))

    def _remove(self) -> None:
        card = self.card

        def work(task: Task) -> tuple[None, str]:
            self._library.remove_model(card)
            return None, f"Deleted “{card.name}”."

        def remove() -> None:
            if card.id == self._library.card.id:
                self._use_model(SHIPPED)
            self._run(work)

        message(self, "Remove the model", f"Delete “{card.name}”? This cannot be undone.", Delete=remove)
