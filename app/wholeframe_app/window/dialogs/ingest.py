"""Which cards to copy, where to, and under what names."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QWidget

from wholeframe.errors import UsageError
from wholeframe.ingest.ingesting import IngestRequest
from wholeframe.library.describing import LONGEST_TEXT, TEXTS, Description, split_keywords
from wholeframe.photos.templates import EXAMPLE, UNCHANGED
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.dialogs.describe import word_fields
from wholeframe_app.window.parts.controls import STRETCH, button, column, label, named, row
from wholeframe_app.window.parts.path_field import PathField
from wholeframe_app.window.parts.template_field import TemplateField
from wholeframe_app.window.workspace import Workspace


class IngestDialog(FormDialog):
    """Hands `start` the request, and the words for every photo. It remembers its answers for the next card."""

    def __init__(
        self,
        parent: QWidget,
        space: Workspace,
        cards: Sequence[Path],
        memory: QSettings,
        start: Callable[[IngestRequest, Description], None],
    ) -> None:
        super().__init__(parent, "Ingest", "Ingest")
        self.setMinimumWidth(620)
        self._memory, self._start = memory, start
        self.sources = named(QListWidget(), "Cards")
        self.sources.setFixedHeight(84)
        self.folder, self.backup = PathField("Copy to the folder"), PathField("Second destination")
        self.backup.edit.setPlaceholderText("Optional: a folder on another drive")
        self.name = TemplateField()
        self._problem = label(style="warning", wrap=True)
        self.form.addRow("From", row(self.sources, column(button("Add a folder…", self._choose), STRETCH)))
        self.form.addRow("To", self.folder)
        self.form.addRow("Also to", self.backup)
        self.form.addRow("Names", self.name)
        self.form.addRow("", label("Give every photo:", "faint"))
        self.words = word_fields(self.form, space.table.photos)
        self.form.addRow("", self._problem)
        self._remembered = {
            "folder": self.folder.edit,
            "backup": self.backup.edit,
            "name": self.name.edit,
            **self.words,
        }
        for name, edit in self._remembered.items():
            edit.setText(str(memory.value(f"ingest_{name}", UNCHANGED * (name == "name"))))
        for changed in (self.sources.itemChanged, *(edit.textChanged for edit in self._remembered.values())):
            changed.connect(self._refresh)
        for card in cards:
            self.add_source(card)
        self._refresh()
        self.folder.edit.setFocus()

    def _choose(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Ingest from a card or a folder"):
            self.add_source(Path(folder))

    def add_source(self, source: Path) -> None:
        QListWidgetItem(str(source), self.sources).setCheckState(Qt.CheckState.Checked)

    def _request(self) -> IngestRequest | None:
        """None until it is complete."""
        items = map(self.sources.item, range(self.sources.count()))
        sources = [Path(item.text()) for item in items if item.checkState() == Qt.CheckState.Checked]
        if not (sources and self.folder.path and self.name.template):
            return None
        backup = Path(self.backup.path) if self.backup.path else None
        return IngestRequest(sources, Path(self.folder.path), backup, self.name.template)

    def _refresh(self) -> None:
        self.name.show_for(EXAMPLE._replace(album=Path(self.folder.path).name or EXAMPLE.album), ".CR3")
        try:
            self.ok.setEnabled(self._request() is not None)
            self._problem.setText("" if self.sources.count() else "No card was found. Plug one in, or add a folder.")
        except UsageError as error:
            self.ok.setEnabled(False)
            self._problem.setText(str(error))

    def accept(self) -> None:
        for name, edit in self._remembered.items():
            self._memory.setValue(f"ingest_{name}", edit.text())
        texts: dict[str, Any] = {name: self.words[name].text().strip() or None for name in TEXTS}
        keywords = [word[:LONGEST_TEXT] for word in split_keywords(self.words["keywords"].text())]
        request = self._request()
        super().accept()
        if request:
            self._start(request, Description(**texts, add_keywords=keywords))
