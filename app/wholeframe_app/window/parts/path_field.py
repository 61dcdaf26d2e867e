"""A line for a path, with a button to choose one."""

import os
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from wholeframe_app.window.parts.controls import button, named, row


class PathField(QWidget):
    """A line edit for a path, with a button that opens a file dialog."""

    def __init__(self, name: str, pattern: str = "") -> None:
        """Chooses a folder, or with a `pattern` a file."""
        super().__init__()
        self.pattern, self.edit = pattern, named(QLineEdit(), name)
        self.setLayout(row(self.edit, button("Choose…", self._choose)))

    def _choose(self) -> None:
        title, start = self.edit.accessibleName(), self.edit.text()
        if self.pattern:
            chosen = QFileDialog.getOpenFileName(self, title, start, self.pattern)[0]
        else:
            chosen = QFileDialog.getExistingDirectory(self, title, start)
        self.edit.setText(chosen or start)

    @property
    def path(self) -> str:
        text = self.edit.text().strip()
        return text and str(Path(os.path.expanduser(text)).absolute())
