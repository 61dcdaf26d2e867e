"""A place to paste a list of names or numbers."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.parts.controls import label, named


class NameListDialog(FormDialog):
    """It starts with what is on the clipboard, and hands `select` its text."""

    def __init__(self, parent: QWidget, select: Callable[[str], None]) -> None:
        super().__init__(parent, "Select from a list", "Select")
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Names or numbers")
        self.text.setPlainText(QApplication.clipboard().text())
        self.form.addRow(
            label("Paste names or numbers, such as a client's favourites. Exported names are known too.", wrap=True)
        )
        self.form.addRow(self.text)
        (self.ok if self.text.toPlainText() else self.text).setFocus()
        self.accepted.connect(lambda: select(self.text.toPlainText()))
