"""A message box that never takes text for markup."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from wholeframe.wording import by_name, listed


def message(parent: QWidget | None, title: str, text: str, details: str = "", **choices: Callable[[], object]) -> None:
    """Shown without blocking. Each keyword is a button, with spaces for its underscores."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    for name, chosen in choices.items():
        added = box.addButton(name.replace("_", " "), QMessageBox.ButtonRole.AcceptRole)
        added.clicked.connect(lambda _=False, chosen=chosen: chosen())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel if choices else QMessageBox.StandardButton.Ok))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open() if parent else box.exec()


def message_of_failures(parent: QWidget, title: str, summary: str, reasons: dict[str, str]) -> None:
    """The first file's reason is on show, and all are in the details."""
    message(parent, title, f"{summary}\n\n{by_name(reasons)[0]}", listed(reasons))
