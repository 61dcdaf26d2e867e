"""Which photos to export, where, and in what form."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from wholeframe.jobs.export_selection import ExportSelection, Which
from wholeframe.jobs.exporting import ExportOptions
from wholeframe.library.browsing import matching_rows, ordered_rows
from wholeframe.wording import counted
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.parts.controls import choice_of, label, named, row
from wholeframe_app.window.parts.path_field import PathField
from wholeframe_app.window.workspace import Workspace

FORMS = {
    "originals": ("Originals", "Exact copies, with their pairs and sidecars."),
    "embedded": ("Full-size copies with marks", "Not recompressed. The marks go inside, or in a sidecar for RAW."),
    "jpeg": ("Resized JPEGs", "In sRGB, with marks and EXIF inside."),
}


class ExportDialog(FormDialog):
    """Asks for an export's selection and options, and hands them to `start`."""

    def __init__(
        self,
        parent: QWidget,
        space: Workspace,
        sources: list[str],
        memory: QSettings,
        start: Callable[[ExportSelection, ExportOptions], None],
        embedded_ids: list[int] | None = None,
    ) -> None:
        super().__init__(parent, "Export", "Export")
        self._table, self._sources, self._memory, self._start = space.table, sources, memory, start
        table = self._table
        self._sets = {
            "Picks": np.flatnonzero(table["picked"]).tolist(),
            "The selection": space.selected_rows(),
            "All that pass the filter": matching_rows(table, space.view, ordered_rows(table, space.view)).tolist(),
        }
        first = "Picks" if self._sets["Picks"] else Which.BEST.value
        if len(self._sets["The selection"]) > 1:
            first = "The selection"
        if embedded_ids:
            first = "Those Lightroom would miss"
            self._sets[first] = [table.row_of[photo_id] for photo_id in embedded_ids if photo_id in table.row_of]
        options = {Which.BEST.value: "The best, varied", Which.TOP.value: "The highest scores"}
        options |= {name: f"{name} ({len(rows):,})" for name, rows in self._sets.items() if rows}
        self.which = choice_of("Photos to export", options, first)
        self.count = named(QSpinBox(minimum=1, maximum=len(table), value=max(1, len(table) // 10)), "How many")
        self.folder = PathField("Export to the folder")
        self.folder.edit.setText(str(memory.value("export_folder", "")))
        self.kind = choice_of(
            "Form",
            {key: form[0] for key, form in FORMS.items()},
            "embedded" if embedded_ids else memory.value("export_form"),
        )
        self.side = named(QSpinBox(minimum=16, maximum=65_000, suffix=" px on the long side"), "Long side")
        self.crop = QCheckBox("Apply accepted crops")
        self.location = QCheckBox("Keep the location")
        self.prefix = QCheckBox("Start each name with its rank")
        self.csv = QCheckBox("Add a CSV of the scores")
        self.html = QCheckBox("Add an HTML contact sheet")
        self.names = QCheckBox("Add people's names as keywords")
        self._about = label(style="faint", wrap=True)
        self._warning = label(style="warning", wrap=True)
        # The location and the names are not among them: giving those away is a choice to make each time.
        self._remembered = {"crop": self.crop, "prefix": self.prefix, "csv": self.csv, "html": self.html}
        for name, box in self._remembered.items():
            box.setChecked(bool(memory.value(f"export_{name}", name == "crop", bool)))
        self.side.setValue(int(str(memory.value("export_side", 2048))))
        self.form.addRow("Photos", row(self.which, self.count))
        self.form.addRow("To", self.folder)
        self.form.addRow("As", row(self.kind, self.side))
        for part in (
            self._about,
            row(self.crop, self.location),
            self.names,
            self.prefix,
            self.csv,
            self.html,
            self._warning,
        ):
            self.form.addRow("", part)
        for changed in (self.which.currentIndexChanged, self.kind.currentIndexChanged, self.folder.edit.textChanged):
            changed.connect(self._refresh)
        self._refresh()
        self.folder.edit.setFocus()

    def _refresh(self) -> None:
        ranked = self.which.currentData() not in self._sets
        kind = self.kind.currentData()
        table = self._table
        self.count.setVisible(ranked)
        for widget in (self.side, self.crop, self.location):
            widget.setVisible(kind == "jpeg")
        self.names.setVisible(kind != "originals" and any(table.person(one).name for one in table.cast.faces))
        self._about.setText(f"{FORMS[kind][1]} Nothing is overwritten.")
        warnings = []
        if ranked and (waiting := table.waiting):
            warnings.append(f"{counted(waiting, 'photo is', 'photos are')} not scored yet, and will be left out.")
        rows = self._sets.get(self.which.currentData(), [])
        if rejects := int(table["rejected"][rows].sum()):
            warnings.append(f"This includes {counted(rejects, 'reject')}.")
        if offline := sum(table.photos[row].offline for row in rows):
            warnings.append(f"{counted(offline, 'photo is', 'photos are')} offline.")
        if kind == "originals" and table["unsynced"].any():
            warnings.append("Some marks are not yet in sidecars. To take them along, choose copies with marks.")
        self._warning.setText(" ".join(warnings))
        self.ok.setEnabled(bool(self.folder.path))

    def _selection(self, folder: Path) -> ExportSelection:
        if (chosen := self.which.currentData()) not in self._sets:
            return ExportSelection(Which(chosen), self._sources, folder, self.count.value())
        ids = frozenset(self._table.photos[row].id for row in self._sets[chosen])
        return ExportSelection(Which.ALL, self._sources, folder, only=ids)

    def accept(self) -> None:
        kind, folder = self.kind.currentData(), Path(self.folder.path)
        switches = (box.isChecked() for box in (self.crop, self.location, self.prefix, self.csv, self.html, self.names))
        side = self.side.value() if kind == "jpeg" else None
        answers = {"folder": self.folder.path, "form": kind, "side": self.side.value()}
        for name, value in (answers | {name: box.isChecked() for name, box in self._remembered.items()}).items():
            self._memory.setValue(f"export_{name}", value)
        self._start(self._selection(folder), ExportOptions(folder, kind == "embedded", side, *switches))
        super().accept()
