"""Which photos to export, where, and in what form."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from wholeframe.jobs.exporting import ExportOptions
from wholeframe.library.browsing import in_order, matching_rows, ordered_rows
from wholeframe.wording import counted
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.parts.controls import choice_of, label, named, row
from wholeframe_app.window.parts.path_field import PathField
from wholeframe_app.window.workspace import Workspace

RowChooser = Callable[[], list[int]]
FORMS = {
    "originals": ("Originals", "Exact copies, with their pairs and sidecars."),
    "embedded": ("Full-size copies with marks", "Not recompressed. The marks go inside, or in a sidecar for RAW."),
    "jpeg": ("Resized JPEGs", "In sRGB, with marks and EXIF inside."),
}


class ExportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        space: Workspace,
        memory: QSettings,
        start: Callable[[RowChooser, ExportOptions], None],
        embedded_ids: list[int] | None = None,
    ) -> None:
        super().__init__(parent, "Export", "Export")
        self._table, self._memory, self._start = space.table, memory, start
        table = self._table
        self._sets = {
            "Picks": np.flatnonzero(table["flag"] > 0).tolist(),
            "The selection": space.selected_rows(),
            "All that pass the filter": matching_rows(table, space.view, ordered_rows(table, space.view)).tolist(),
        }
        first = "The selection" if len(self._sets["The selection"]) > 1 else "Picks" if self._sets["Picks"] else "top"
        if embedded_ids:
            first = "Those Lightroom would miss"
            self._sets[first] = [table.row_of[photo_id] for photo_id in embedded_ids if photo_id in table.row_of]
        options = {"top": "The highest scores", "best": "The best, varied"}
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
        self._about = label(style="faint", wrap=True)
        self._warning = label(style="warning", wrap=True)
        # The location is not among them: giving it away is a choice to make each time.
        self._remembered = {"crop": self.crop, "prefix": self.prefix, "csv": self.csv, "html": self.html}
        for name, box in self._remembered.items():
            box.setChecked(bool(memory.value(f"export_{name}", name == "crop", bool)))
        self.side.setValue(int(str(memory.value("export_side", 2048))))
        self.form.addRow("Photos", row(self.which, self.count))
        self.form.addRow("To", self.folder)
        self.form.addRow("As", row(self.kind, self.side))
        for part in (self._about, row(self.crop, self.location), self.prefix, self.csv, self.html, self._warning):
            self.form.addRow("", part)
        for changed in (self.which.currentIndexChanged, self.kind.currentIndexChanged, self.folder.edit.textChanged):
            changed.connect(self._refresh)
        self._refresh()
        self.folder.edit.setFocus()

    def _refresh(self) -> None:
        ranked = self.which.currentData() in ("top", "best")
        kind = self.kind.currentData()
        table = self._table
        self.count.setVisible(ranked)
        for widget in (self.side, self.crop, self.location):
            widget.setVisible(kind == "jpeg")
        self._about.setText(f"{FORMS[kind][1]} Nothing is overwritten.")
        warnings = []
        if ranked and (waiting := table.waiting):
            warnings.append(f"{counted(waiting, 'photo is', 'photos are')} not scored yet, and will be left out.")
        rows = self._sets.get(self.which.currentData(), [])
        if rejects := int((table["flag"][rows] < 0).sum()):
            warnings.append(f"This includes {counted(rejects, 'reject')}.")
        if offline := sum(table.photos[row].offline for row in rows):
            warnings.append(f"{counted(offline, 'photo is', 'photos are')} offline.")
        if kind == "originals" and table["unsynced"].any():
            warnings.append("Some marks are not yet in sidecars. To take them along, choose copies with marks.")
        self._warning.setText(" ".join(warnings))
        self.ok.setEnabled(bool(self.folder.path))

    def accept(self) -> None:
        table = self._table
        which = self.which.currentData()
        count = self.count.value()
        kind = self.kind.currentData()
        fixed = self._sets.get(which)

        def rows() -> list[int]:
            return in_order(table, fixed or (table.top if which == "top" else table.best)(count))

        switches = (box.isChecked() for box in (self.crop, self.location, self.prefix, self.csv, self.html))
        side = self.side.value() if kind == "jpeg" else None
        answers = {"folder": self.folder.path, "form": kind, "side": self.side.value()}
        for name, value in (answers | {name: box.isChecked() for name, box in self._remembered.items()}).items():
            self._memory.setValue(f"export_{name}", value)
        self._start(rows, ExportOptions(Path(self.folder.path), kind == "embedded", side, *switches))
        super().accept()
