"""A line for a name template, with a live example."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from wholeframe.errors import UsageError
from wholeframe.photos.templates import EXAMPLE, UNCHANGED, Naming, Template
from wholeframe_app.window.parts.controls import column, label, named, row

SUGGESTED = {
    "As they are": UNCHANGED,
    "Date and number": "{date:%Y%m%d}-{sequence:04}",
    "Album and number": "{album}-{sequence:04}",
    "Date, time and name": "{date:%Y%m%d-%H%M%S}-{name}",
    "Camera and name": "{camera}-{name}",
}


class TemplateField(QWidget):
    """`template` is None while the text cannot be used, and `example` then says why."""

    def __init__(self) -> None:
        super().__init__()
        self.edit, self.example = named(QLineEdit(UNCHANGED), "Name template"), label(style="faint", wrap=True)
        self.edit.setToolTip("{name}, {date:%Y%m%d}, {sequence:04}, {camera} and {album}, with any text between")
        self.template: Template | None = Template()
        self._shown = EXAMPLE, ""
        suggest = QPushButton("Usual", autoDefault=False)
        suggest.setMenu(menu := QMenu(suggest))
        for title, text in SUGGESTED.items():
            menu.addAction(title, partial(self.edit.setText, text))
        self.setLayout(column(row(self.edit, suggest), self.example))
        self.edit.textChanged.connect(lambda: self.show_for(*self._shown))

    def show_for(self, naming: Naming, suffix: str) -> None:
        self._shown = naming, suffix
        try:
            self.template = Template(self.edit.text().strip() or UNCHANGED)
            self.example.setText(f"For example, {self.template.stem(naming)}{suffix}")
        except UsageError as error:
            self.template = None
            self.example.setText(str(error))
