"""Brings the cameras' clocks into step."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from wholeframe.library.sheet import Sheet
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.parts.controls import label, named


class ClockDialog(FormDialog):
    PATTERN = r"([+-]?)(\d{1,6}):([0-5]\d):([0-5]\d)"

    def __init__(self, parent: QWidget, sheet: Sheet, apply: Callable[[dict[str, float]], None]) -> None:
        super().__init__(parent, "Shift a camera's clock")
        self._apply, self.fields = apply, {}
        self.form.addRow(
            label("Hours, minutes and seconds to add to each camera's times, such as -1:00:00.", wrap=True)
        )
        for camera in sheet.grouping.cameras:
            shift = round(sheet.clock_shifts.get(camera, 0))
            text = f"{'-' if shift < 0 else '+'}{abs(shift) // 3600}:{abs(shift) // 60 % 60:02}:{abs(shift) % 60:02}"
            field = self.fields[camera] = named(QLineEdit(text), f"Shift of {camera}")
            field.setValidator(QRegularExpressionValidator(QRegularExpression(self.PATTERN), field))
            field.textChanged.connect(
                lambda: self.ok.setEnabled(all(one.hasAcceptableInput() for one in self.fields.values()))
            )
            self.form.addRow(label(camera or "Unknown camera"), field)

    def accept(self) -> None:
        shifts = {}
        for camera, field in self.fields.items():
            if found := re.fullmatch(self.PATTERN, field.text()):
                seconds = int(found[2]) * 3600 + int(found[3]) * 60 + int(found[4])
                shifts[camera] = float(-seconds if found[1] == "-" else seconds)
        self._apply(shifts)
        super().accept()
