"""The fields of the export dialog that a preset fills."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox

from wholeframe.jobs.export_presets import FULL_SIZE, ExportPreset
from wholeframe.photos.templates import UNCHANGED
from wholeframe_app.window.parts.controls import choice_of, label, named, row
from wholeframe_app.window.parts.path_field import PathField
from wholeframe_app.window.parts.template_field import TemplateField

FORMS = {
    "originals": ("Originals", "Exact copies, with their pairs, clips and sidecars."),
    "embedded": ("Full-size copies with marks", "Not recompressed. The marks go inside, or in a sidecar for RAW."),
    "jpeg": ("Resized JPEGs", "In sRGB, with marks and EXIF inside."),
}
_SWITCHES = {
    "apply_crop": "Apply accepted crops",
    "keep_location": "Keep the location",
    "names_as_keywords": "Add people's names as keywords",
    "rank_prefix": "Start each name with its rank",
    "csv": "Add a CSV of the scores",
    "gallery": "Add a gallery, titled",
}


class ExportForm(QObject):
    """Rows of a form that show and edit ExportPreset. `changed` carries nothing."""

    changed = Signal()

    def __init__(self, form: QFormLayout, has_names: bool) -> None:
        super().__init__(form)
        self._form, self._has_names = form, has_names
        self.kind = choice_of("Form", {key: form[0] for key, form in FORMS.items()})
        self.side = named(QSpinBox(minimum=16, maximum=FULL_SIZE, suffix=" px long", value=2048), "Long side")
        self.quality = named(QSpinBox(minimum=1, maximum=100, prefix="Quality "), "JPEG quality")
        self.watermark = PathField("Watermark", "Images (*.png *.jpg *.jpeg *.webp *.tif *.tiff)")
        self.watermark.edit.setPlaceholderText("Type a text, or choose an image")
        self.name, self.title = TemplateField(), named(QLineEdit(), "Title of the gallery")
        self.boxes = boxes = {name: QCheckBox(title) for name, title in _SWITCHES.items()}
        self._about, self._of_jpegs = label(style="faint", wrap=True), row(boxes["apply_crop"], boxes["keep_location"])
        form.addRow("As", row(self.kind, self.side, self.quality))
        form.addRow("", self._about)
        form.addRow("Watermark", self.watermark)
        form.addRow("", self._of_jpegs)
        form.addRow("", boxes["names_as_keywords"])
        form.addRow("Names", self.name)
        form.addRow("", row(boxes["rank_prefix"], boxes["csv"]))
        form.addRow("", row(boxes["gallery"], self.title))
        edits = self.watermark.edit.textChanged, self.name.edit.textChanged, *(box.toggled for box in boxes.values())
        for signal in (self.kind.currentIndexChanged, self.side.valueChanged, self.quality.valueChanged, *edits):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        kind = self.kind.currentData()
        for widget in (self.side, self.quality):
            widget.setVisible(kind == "jpeg")
        self._form.setRowVisible(self.watermark, kind == "jpeg")
        self._form.setRowVisible(self._of_jpegs, kind == "jpeg")
        self._form.setRowVisible(self.boxes["names_as_keywords"], kind != "originals" and self._has_names)
        self.title.setEnabled(self.boxes["gallery"].isChecked())
        self._about.setText(f"{FORMS[kind][1]} Nothing is overwritten.")
        self.changed.emit()

    def show(self, options: ExportPreset) -> None:
        self.blockSignals(True)
        kind = "jpeg" if options.jpeg_side else "embedded" if options.embed_marks else "originals"
        self.kind.setCurrentIndex(self.kind.findData(kind))
        self.side.setValue(options.jpeg_side or self.side.value())
        self.quality.setValue(options.quality)
        self.watermark.edit.setText(options.watermark)
        self.name.edit.setText(options.name)
        for name, box in self.boxes.items():
            box.setChecked(getattr(options, name))
        self.blockSignals(False)
        self._refresh()

    @property
    def options(self) -> ExportPreset:
        kind = self.kind.currentData()
        options = ExportPreset(
            embed_marks=kind == "embedded", name=self.name.edit.text().strip() or UNCHANGED, title=self.title.text()
        )
        if kind == "jpeg":
            watermark = self.watermark.edit.text().strip()
            options = replace(options, jpeg_side=self.side.value(), quality=self.quality.value(), watermark=watermark)
        return replace(options, **{name: box.isChecked() for name, box in self.boxes.items()})  # type: ignore[arg-type]
