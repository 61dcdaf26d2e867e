"""Small dialogs: preferences, cameras' clocks and the list of keys."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QKeySequence, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QTextBrowser,
    QWidget,
)

from wholeframe.library.library import Library
from wholeframe.library.sheet import Sheet
from wholeframe.photos.editors import EDITORS
from wholeframe_app.window.commands.registry import COMMANDS
from wholeframe_app.window.widgets import PathField, column, label, named


def choice_of(name: str, options: dict, chosen: object = None) -> QComboBox:
    """`options` holds a title for each value."""
    box = named(QComboBox(), name)
    for value, title in options.items():
        box.addItem(title, value)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str = "OK") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(500)
        self.form, buttons = (QFormLayout(verticalSpacing=9), QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel))
        self.ok = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.form, buttons, margin=16))
        for one in buttons.findChildren(QPushButton):
            one.setAutoDefault(False)
        self.ok.setDefault(True)


class PreferencesDialog(FormDialog):
    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent, "Preferences")
        self._library, settings = library, library.settings
        self.device = choice_of(
            "Device", {True: "The GPU, where there is one", False: "The CPU only"}, settings.use_gpu
        )
        self.editor = choice_of("Editor", {key: editor.title for key, editor in EDITORS.items()}, settings.editor)
        self.cache_size = named(
            QSpinBox(minimum=50, maximum=10**6, singleStep=500, suffix=" MB"), "Thumbnail cache size"
        )
        self.cache_size.setValue(settings.cache_megabytes)
        self.cache_folder = PathField("Thumbnail cache folder")
        self.cache_folder.edit.setText(settings.cache_folder)
        self.cache_folder.edit.setPlaceholderText("Beside the catalog")
        self.auto_advance = QCheckBox("Go to the next photo after each mark")
        self.auto_advance.setChecked(settings.auto_advance)
        self.form.addRow("Score with", self.device)
        self.form.addRow("Write sidecars for", self.editor)
        self.form.addRow("Thumbnail cache", self.cache_size)
        self.form.addRow("Keep thumbnails in", self.cache_folder)
        self.form.addRow("", self.auto_advance)

    def accept(self) -> None:
        self._library.change_settings(
            use_gpu=self.device.currentData(),
            editor=self.editor.currentData(),
            cache_megabytes=self.cache_size.value(),
            cache_folder=self.cache_folder.path,
            auto_advance=self.auto_advance.isChecked(),
        )
        super().accept()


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


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        native = QKeySequence.SequenceFormat.NativeText
        lines = [
            (" or ".join(QKeySequence(key).toString(native) for key in found.keys if "Enter" not in key), found.title)
            for found in sorted(COMMANDS, key=lambda found: not (found.menu or "").startswith("Photo/"))
            if found.keys and not found.title.endswith("and advance")
        ]
        lines += [("Shift with a mark", "Mark, and advance"), ("Shift with an arrow", "Extend the selection")]
        lines += [("Up or Down", "In Crop, another suggestion"), ("Enter", "Open, or accept the crop"), ("Esc", "Back")]
        cells = [f"<td align=right><b>{escape(keys)}</b></td><td>{escape(title)}</td>" for keys, title in lines]
        depth = -(-len(cells) // 3)
        self.page = named(QTextBrowser(), "List of keys")
        rows = (f"<tr>{''.join(cells[at::depth])}</tr>" for at in range(depth))
        self.page.setHtml(f"<table cellpadding=4>{''.join(rows)}</table>")
        self.setLayout(column(self.page, margin=10))
        self.resize(1060, 560)
