"""Which photos to export, where, and in what form."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from wholeframe.catalog.records import Album
from wholeframe.jobs.export_presets import BUILT_IN, UNTITLED, ExportPreset, presets, save_preset
from wholeframe.jobs.export_selection import ExportSelection, Which
from wholeframe.jobs.exporting import namings
from wholeframe.library.browsing import matching_rows, ordered_rows
from wholeframe.validation import validated
from wholeframe.wording import counted
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.dialogs.export_form import ExportForm
from wholeframe_app.window.dialogs.watermark_preview import WatermarkPreview
from wholeframe_app.window.parts.controls import button, choice_of, label, named, row
from wholeframe_app.window.parts.path_field import PathField
from wholeframe_app.window.workspace import Workspace

NO_PRESET = "As below"


class ExportDialog(FormDialog):
    """Asks for an export's selection and options, and hands them to `start`."""

    def __init__(
        self,
        parent: QWidget,
        space: Workspace,
        album: Album,
        memory: QSettings,
        start: Callable[[ExportSelection, ExportPreset], None],
    ) -> None:
        super().__init__(parent, "Export", "Export")
        self._table, self._album, self._memory, self._start = space.table, album, memory, start
        self._library, self._current = space.library, space.current
        table = self._table
        self._sets = {
            "Picks": np.flatnonzero(table["picked"]).tolist(),
            "The selection": space.selected_rows(),
            "All that pass the filter": matching_rows(table, space.view, ordered_rows(table, space.view)).tolist(),
        }
        first = "Picks" if self._sets["Picks"] else Which.BEST.value
        if len(self._sets["The selection"]) > 1:
            first = "The selection"
        options = {Which.BEST.value: "The best, varied", Which.TOP.value: "The highest scores"}
        options |= {name: f"{name} ({len(rows):,})" for name, rows in self._sets.items() if rows}
        self.which = choice_of("Photos to export", options, first)
        self.count = named(QSpinBox(minimum=1, maximum=len(table), value=max(1, len(table) // 10)), "How many")
        self.folder = PathField("Export to the folder")
        self.folder.setMinimumWidth(500)
        self.folder.edit.setText(str(memory.value("export_folder", "")))
        self.preset, self._forget = (
            choice_of("Preset", {}),
            button("Remove", lambda: self._keep(self.preset.currentText(), None)),
        )
        self.preview, self._warning = WatermarkPreview(space), label(style="warning", wrap=True)
        self.form.addRow("Photos", row(self.which, self.count))
        self.form.addRow("To", self.folder)
        self.form.addRow("Preset", choosing := row(self.preset, button("Save as…", self._ask_for_a_name), self._forget))
        choosing.setStretch(0, 1)
        self.fields = ExportForm(self.form, has_names=any(table.person(one).name for one in table.cast.faces))
        self.fields.title.setPlaceholderText(UNTITLED)
        self.form.addRow("", self._warning)
        self.beside.addWidget(self.preview)
        self.fit_to_its_fields()
        self.preview.refused.connect(self._warning.setText)
        self.preset.activated.connect(self._use_preset)
        for changed in (self.which.currentIndexChanged, self.fields.changed, self.folder.edit.textChanged):
            changed.connect(self._refresh)
        self._presets = presets(self._library)
        self.fields.show(validated(ExportPreset, json.loads(str(memory.value("export_options", "{}"))), forgiving=True))
        self.folder.edit.setFocus()

    def _use_preset(self) -> None:
        if options := self._presets.get(self.preset.currentText()):
            self.fields.show(options)

    def _keep(self, name: str, options: ExportPreset | None) -> None:
        if name and name != NO_PRESET:
            save_preset(self._library, f"{name}, mine" if name in BUILT_IN else name, options)
            self._presets = presets(self._library)
            self._refresh()

    def _ask_for_a_name(self) -> None:
        asking = FormDialog(self, "Save a preset", "Save")
        asking.form.addRow("Name", name := named(QLineEdit(maxLength=60), "Name of the preset"))
        asking.accepted.connect(lambda: self._keep(name.text().strip(), self.fields.options))
        name.setFocus()
        asking.open()

    def _show_presets(self, options: ExportPreset) -> None:
        """The one that the fields agree with is chosen."""
        agreeing = [name for name, preset in self._presets.items() if preset == options.to_keep]
        chosen = (
            self.preset.currentText() if self.preset.currentText() in agreeing[1:] else (agreeing or [NO_PRESET])[-1]
        )
        self.preset.clear()
        self.preset.addItems([*self._presets, *[NO_PRESET] * (not agreeing)])
        self.preset.setCurrentText(chosen)
        self._forget.setVisible(bool(agreeing) and chosen not in BUILT_IN)

    def _refresh(self) -> None:
        ranked, options, table = self.which.currentData() not in self._sets, self.fields.options, self._table
        rows = self._sets.get(self.which.currentData(), [])
        example = rows[0] if rows else self._current or 0
        self.count.setVisible(ranked)
        self._show_presets(options)
        suffix = ".jpg" if options.jpeg_side else Path(table.photos[example].path).suffix
        self.fields.name.show_for(namings(table, [example], self._album.name)[example], suffix)
        self.preview.show_on(table.photos[example], options.watermark)
        warnings = []
        if ranked and (waiting := table.waiting):
            warnings.append(f"{counted(waiting, 'photo is', 'photos are')} not scored yet, and will be left out.")
        if rejects := int(table["rejected"][rows].sum()):
            warnings.append(f"This includes {counted(rejects, 'reject')}.")
        if offline := sum(table.photos[row].offline for row in rows):
            warnings.append(f"{counted(offline, 'photo is', 'photos are')} offline.")
        if options.copies_originals and table["unsynced"].any():
            warnings.append("Some marks are not yet in sidecars. To take them along, choose copies with marks.")
        self._warning.setText(" ".join(warnings))
        self.ok.setEnabled(bool(self.folder.path and self.fields.name.template))

    def _selection(self, folder: Path) -> ExportSelection:
        if (chosen := self.which.currentData()) not in self._sets:
            return ExportSelection(Which(chosen), self._album.sources, folder, self.count.value())
        ids = frozenset(self._table.photos[row].id for row in self._sets[chosen])
        return ExportSelection(Which.ALL, self._album.sources, folder, only=ids)

    def accept(self) -> None:
        self._memory.setValue("export_folder", self.folder.path)
        self._memory.setValue("export_options", json.dumps(asdict(self.fields.options.to_keep)))
        self._start(self._selection(Path(self.folder.path)), self.fields.options)
        super().accept()
