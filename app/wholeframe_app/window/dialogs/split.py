"""Takes faces out of a person's group."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QListView, QWidget

from wholeframe.library import naming
from wholeframe.library.people import Appearance
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.face_list import FaceEntry, FaceList
from wholeframe_app.window.parts.controls import label
from wholeframe_app.window.workspace import Workspace


class SplitDialog(FormDialog):
    """All of one person's faces. Those that are chosen become a new person."""

    def __init__(self, parent: QWidget, space: Workspace, person_id: int) -> None:
        super().__init__(parent, "Split", "Split off")
        self._space, self._person_id, table = space, person_id, space.table
        self.faces = FaceList(space.images, "Faces", 104)
        self.faces.setViewMode(QListView.ViewMode.IconMode)
        self.faces.setMovement(QListView.Movement.Static)
        self.faces.setResizeMode(QListView.ResizeMode.Adjust)
        self.faces.setSelectionMode(QListView.SelectionMode.MultiSelection)
        self.faces.setGridSize(QSize(120, 140))
        self.faces.setMinimumSize(740, 430)
        found = [(table.photos[row], number) for row, number in table.cast.faces[person_id]]
        self.faces.show_entries([FaceEntry((photo.id, number), photo.name, photo, number) for photo, number in found])
        self.form.addRow(label(f"Click the faces that are not {table.person(person_id).title}."))
        self.form.addRow(self.faces)
        self.faces.selectionModel().selectionChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.ok.setEnabled(0 < len(self.faces.chosen()) < len(self.faces.entries))

    def accept(self) -> None:
        space, table = self._space, self._space.table  # which may have been read again meanwhile
        chosen = {Appearance(table.row_of.get(photo_id, -1), number) for photo_id, number in self.faces.chosen()}
        if leaving := [face for face in table.cast.faces.get(self._person_id, ()) if face in chosen]:
            naming.split(space.history, table, self._person_id, leaving, space.library.catalog.people.create())
        super().accept()
