"""Brings the cameras' clocks into step."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QScrollArea, QWidget

from wholeframe.library.table import PhotoTable
from wholeframe.wording import shift_text
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.parts.controls import holding, label, named

_SHIFT = re.compile(r"\s*([+-]?)([0-9]{1,6})(?::([0-5][0-9]))?(?::([0-5][0-9]))?\s*")
MOST_HEIGHT = 330


def _seconds(text: str) -> float | None:
    if not (found := _SHIFT.fullmatch(text or "0")):
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[1:])
    return (-1.0 if found[1] == "-" else 1.0) * (3600 * hours + 60 * minutes + seconds)


class ClockDialog(FormDialog):
    """Asks for the time to add to each camera of the album."""

    def __init__(self, parent: QWidget, table: PhotoTable, apply: Callable[[dict[str, float]], None]) -> None:
        super().__init__(parent, "Shift a camera's clock")
        self._apply, self.fields = apply, {}
        cameras = QFormLayout()
        for camera in table.grouping.cameras:
            field = self.fields[camera] = named(QLineEdit(), f"Shift of {camera}")
            field.setText(shift_text(table.clock_shifts.get(camera, 0)))
            field.textChanged.connect(self._check)
            cameras.addRow(label(camera or "Unknown camera"), field)
        listing = QScrollArea(widgetResizable=True)
        listing.setFrameShape(QFrame.Shape.NoFrame)
        listing.setWidget(holding(cameras))
        listing.setFixedHeight(min(MOST_HEIGHT, cameras.sizeHint().height()))
        self._warning = label(style="warning", wrap=True)
        about = label(
            "Hours to add to each camera's times, such as -1 or +0:02:30. The files are not changed.", wrap=True
        )
        for part in (about, listing, self._warning):
            self.form.addRow(part)
        next(iter(self.fields.values())).setFocus()

    def _check(self) -> None:
        wrong = [field.text() for field in self.fields.values() if _seconds(field.text()) is None]
        self._warning.setText(
            f"“{wrong[0]}” is not a time to add. Type hours, such as -1, or 0:30:00." if wrong else ""
        )
        self.ok.setEnabled(not wrong)

    def accept(self) -> None:
        self._apply({camera: _seconds(field.text()) or 0.0 for camera, field in self.fields.items()})
        super().accept()
