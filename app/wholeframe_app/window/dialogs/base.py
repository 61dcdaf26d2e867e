"""What the dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QPushButton, QWidget

from wholeframe_app.window.parts.controls import column, row


class Dialog(QDialog):
    """A dialog with a title, deleted when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


class FormDialog(Dialog):
    """A dialog of labelled fields in `form`, above Cancel and the default button, `ok`."""

    def __init__(self, parent: QWidget, title: str, verb: str = "OK") -> None:
        super().__init__(parent, title)
        self.setMinimumWidth(500)
        self.form = QFormLayout()
        self.form.setSpacing(9)
        self.beside = row(self.form)  # for what stands next to the fields
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.beside.setSpacing(16)
        self._layout = column(self.beside, buttons, margin=16)
        self.setLayout(self._layout)
        for one in buttons.findChildren(QPushButton):
            one.setAutoDefault(False)
        self.ok.setDefault(True)

    def fit_to_its_fields(self) -> None:
        """For one whose fields come and go."""
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
