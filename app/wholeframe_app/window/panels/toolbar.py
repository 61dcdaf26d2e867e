"""Views, sorting, filters, search and thumbnail size."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from wholeframe.library.browsing import SORTS, filters, passing
from wholeframe_app.window.parts.controls import named
from wholeframe_app.window.state import WindowState
from wholeframe_app.window.workspace import Workspace


class Toolbar(QToolBar):
    """The buttons for the modes and for finishing, around the controls that sort, filter, search and size the grid."""

    def __init__(self, space: Workspace, state: WindowState, modes: list[QAction], finishers: list[QAction]) -> None:
        super().__init__("Tools", movable=False)
        self._space = space
        self.toggleViewAction().setVisible(False)
        self.sort = named(QComboBox(placeholderText="As found"), "Sort by")
        self.sort.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for field, (title, _, _) in SORTS.items():
            self.sort.addItem(f"By {title.lower()}", field)
        self.sort.activated.connect(lambda: space.sort(sort=self.sort.currentData(), reverse=False))
        self.filter = named(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), "Filter")
        self.filter_menu = QMenu("F&ilter", self)
        self.filter_menu.aboutToShow.connect(self._fill_filters)
        self.filter.setMenu(self.filter_menu)
        self.search = named(QLineEdit(placeholderText="Search: bride laughing", clearButtonEnabled=True), "Search")
        self.search.setFixedWidth(180)
        self.search.textChanged.connect(lambda text: setattr(state, "query", text))
        state.events.query.connect(self._show_query)
        self.size_slider = named(QSlider(Qt.Orientation.Horizontal), "Thumbnail size")
        self.size_slider.setRange(130, 480)
        self.size_slider.setFixedWidth(80)
        self.size_slider.setToolTip("Thumbnail size")
        self.size_slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.size_slider.setValue(state.tile_width)
        self.size_slider.valueChanged.connect(lambda width: setattr(state, "tile_width", width))
        state.events.tile_width.connect(self._show_tile_width)

        self.addActions(modes)
        for widget in (self._spring(), self.sort, self.filter, self.search, self.size_slider, self._spring()):
            self.addWidget(widget)
        self.addActions(finishers)
        space.arranged.connect(self._refresh)
        self._refresh()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _show_query(self, query: str) -> None:
        if query != self.search.text():  # else it was typed here, and the cursor must stay
            self.search.setText(query)

    def _show_tile_width(self, width: int) -> None:
        self.size_slider.setValue(width)

    def _spring(self) -> QWidget:
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        return spring

    def _refresh(self) -> None:
        view = self._space.view
        self.setVisible(len(self._space.table) > 0)
        self.sort.setCurrentIndex(self.sort.findData(view.sort) if view.only is None else -1)
        self.sort.setEnabled(view.only is None)
        self.filter.setText(f"Filter ({len(view.chosen)}) ▾" if view.chosen else "Filter ▾")
        self.filter.setObjectName("primary" if view.chosen else "")
        self.filter.style().polish(self.filter)

    def _choose(self, group: str, name: str | None) -> Callable[[], None]:
        def choose() -> None:
            others = {key: value for key, value in self._space.view.chosen.items() if key != group}
            self._space.sort(chosen=others | ({group: name} if name else {}))

        return choose

    def _fill_filters(self) -> None:
        space, chosen = self._space, self._space.view.chosen
        self.filter_menu.clear()
        for stale in self.filter_menu.findChildren(QMenu):
            stale.deleteLater()
        self.filter_menu.addAction("Show all photos", lambda: space.sort(chosen={})).setEnabled(bool(chosen))
        self.filter_menu.addSeparator()
        for group, tests in filters(space.table).items():
            menu = self.filter_menu.addMenu(
                f"{group}: {chosen[group].replace('&', '&&')}" if group in chosen else group
            )
            # Each count is what choosing it would leave, given the other groups' choices.
            others = passing(space.table, {key: value for key, value in chosen.items() if key != group})
            counts = {None: others.sum()} | {name: (test(space.table) & others).sum() for name, test in tests.items()}
            for place, (name, count) in enumerate(counts.items()):
                title = space.table.chapter_title(place - 1) if group == "Chapter" and name else name or "Any"
                action = menu.addAction(f"{title.replace('&', '&&')}\t{count:,}", self._choose(group, name))
                action.setCheckable(True)
                action.setChecked(chosen.get(group) == name)
