"""The preferences."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from wholeframe.photos.editors import EDITORS
from wholeframe.photos.labels import LABEL_SETS
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.parts.controls import STRETCH, button, choice_of, label, named, row
from wholeframe_app.window.parts.path_field import PathField
from wholeframe_app.window.preferences import Preferences


class PreferencesDialog(FormDialog):
    """A form for the library's settings, which change only when it is accepted."""

    def __init__(self, parent: QWidget, preferences: Preferences, delete_faces: Callable[[], None]) -> None:
        super().__init__(parent, "Preferences")
        self._preferences = preferences
        settings = preferences.library.settings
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
        self.program = PathField("The editor's program", "All files (*)")
        self.program.edit.setText(settings.editor_program)
        self.program.edit.setPlaceholderText("Where it is usually installed")
        self.editor.currentIndexChanged.connect(self.program.edit.clear)
        self.auto_sync = QCheckBox("Write sidecars as I go")
        self.auto_sync.setChecked(settings.auto_sync)
        self.form.addRow("My editor", self.editor)
        self.form.addRow("Its program", self.program)
        sets = {"": "As it comes, in English"} | {words: words for words in LABEL_SETS}
        self.label_set = choice_of("The editor's colour labels", sets, settings.label_set)
        self.editor.currentIndexChanged.connect(self._offer_label_sets)
        self._offer_label_sets()
        self.form.addRow("Its colour labels", self.label_set)
        self.form.addRow("", self.auto_sync)
        self.form.addRow("Thumbnail cache", self.cache_size)
        self.form.addRow("Keep thumbnails in", self.cache_folder)
        self.form.addRow("", self.auto_advance)
        self._delete_faces = delete_faces
        self.faces = QCheckBox("Check focus, eyes and smiles, and tell who is who")
        self.faces.setChecked(settings.faces)
        self.form.addRow("Faces", self.faces)
        promise = label("Face data never leaves this computer.", "faint")
        self.form.addRow("", row(promise, STRETCH, button("Delete face data…", self._confirm_deleting)))

    def _offer_label_sets(self) -> None:
        self.label_set.setEnabled(EDITORS[self.editor.currentData()].is_adobes)

    def _confirm_deleting(self) -> None:
        def delete() -> None:
            self.faces.setChecked(False)
            self._delete_faces()

        text = (
            "This deletes every face that was found, all names, and your corrections of blinks and soft faces, in "
            "every album. It cannot be undone. Faces are switched off, so that they are not found again. Photos and "
            "their stars, flags, labels and crops stay."
        )
        message(self, "Delete face data", text, Delete=delete)

    def accept(self) -> None:
        self._preferences.change(
            use_gpu=self.device.currentData(),
            editor=self.editor.currentData(),
            editor_program=self.program.path,
            label_set=self.label_set.currentData(),
            auto_sync=self.auto_sync.isChecked(),
            cache_megabytes=self.cache_size.value(),
            cache_folder=self.cache_folder.path,
            faces=self.faces.isChecked(),
            auto_advance=self.auto_advance.isChecked(),
        )
        super().accept()
