"""Who is in the album. Choosing people shows their photos."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from wholeframe.wording import counted
from wholeframe_app.window.face_list import FaceEntry, FaceList
from wholeframe_app.window.parts.controls import STRETCH, button, column, label, named, row
from wholeframe_app.window.state import Mode, WindowState
from wholeframe_app.window.workspace import Workspace

SETTLE_MS = 300  # so that scoring, or a run of marks, does not have everyone counted each time


class PeoplePanel(QWidget):
    """Each person's face, with counts of photos and picks. `actions` act on those who are chosen; the first names."""

    def __init__(self, space: Workspace, state: WindowState, actions: list[QAction]) -> None:
        super().__init__()
        self._space, self._state = space, state
        self.list = FaceList(space.images, "People", 44)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setToolTip(
            "Click to see their photos; Ctrl+click for several. Double-click to name. ★ is a key person"
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.addActions(actions)
        edit = named(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), "Edit people")
        edit.setText("Edit ▾")
        edit.setObjectName("quiet")
        edit.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        edit.addActions(actions)
        self.everyone = button("All", lambda: space.sort(people=()), "quiet")
        self.together = QCheckBox("Only together")
        self.together.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(row(label("PEOPLE", "heading"), STRETCH, self.everyone, edit), self.list, self.together))
        self.hide()

        self._following = False
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self._refill)
        for changed in (space.updated, space.arranged, state.events.mode, state.events.all_people):
            changed.connect(self._refill_soon)
        space.arranged.connect(self._show_choice)
        self.list.selectionModel().selectionChanged.connect(self._choose)
        self.list.doubleClicked.connect(actions[0].trigger)
        self.together.clicked.connect(lambda together: space.sort(together=together))

    def _refill_soon(self) -> None:
        if not len(self._space.table):
            self._refill()
        elif not self._settle.isActive():
            self._settle.start()

    def _refill(self) -> None:
        if self._state.mode is not Mode.GRID:
            return
        table = self._space.table
        cast, picked = table.cast, table["picked"]
        entries = []
        for person_id in cast.listed(self._state.all_people, self._space.view.people):
            person, rows, (at, number) = cast.person(person_id), cast.rows(person_id), cast.best_face(person_id)
            title = "★ " * (person_id in cast.key_people) + person.title + " (hidden)" * person.hidden
            counts = f"{counted(len(rows), 'photo')}, {counted(int(picked[rows].sum()), 'pick')}"
            entries.append(FaceEntry(person_id, f"{title}\n{counts}", table.photos[at], number))
        self.list.show_entries(entries)
        self.setVisible(bool(cast.faces))
        self._show_choice()

    def _show_choice(self) -> None:
        view, selection = self._space.view, QItemSelection()
        self.everyone.setVisible(bool(view.people))
        self.together.setVisible(len(view.people) > 1)
        self.together.setChecked(view.together)
        if set(view.people) != set(self.list.chosen()):
            for place, entry in enumerate(self.list.entries):
                if entry.key in view.people:
                    selection.select(index := self.list.model().index(place, 0), index)
            self._following = True
            self.list.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._following = False

    def _choose(self) -> None:
        if not self._following:
            self._space.sort(people=tuple(self.list.chosen()))
