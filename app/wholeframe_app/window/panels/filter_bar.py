"""Filters with their counts, the order, and the size of the tiles."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QSizePolicy, QSlider, QToolButton, QWidget

from wholeframe.library.browsing import SORTS, filter_counts
from wholeframe.photos.marks import MARKS, Label
from wholeframe_app.window import theme
from wholeframe_app.window.parts.controls import STRETCH, column, holding, named, row
from wholeframe_app.window.parts.icons import icon
from wholeframe_app.window.state import WindowState
from wholeframe_app.window.workspace import Workspace

SETTLE_MS = 200  # so that a run of marks is not counted one by one
# The filters that have a button, by group and name: its icon, the icon's colour, and its words. Only the flags' are
# shown while they would let nothing through.
_CHIPS: dict[tuple[str, str], tuple[str, QColor, str]] = {
    ("Flag", "Picks"): ("flag", theme.ACCENT, ""),
    ("Flag", "Unflagged"): ("flag-outline", theme.FAINT, ""),
    ("Flag", "Rejects"): ("close-thick", theme.FAINT, ""),
    **{
        ("Stars", name): ("", theme.INK, f"{stars}★{'+' * (stars < 5)}")
        for stars, name in enumerate(MARKS["stars"].filters)
        if stars
    },
    **{("Label", label.title()): ("circle", theme.label_colour(label), "") for label in Label},
    ("People", "Eyes closed"): ("eye-off-outline", theme.WARNING, ""),
    ("Focus", "Soft"): ("image-filter-center-focus-weak", theme.WARNING, ""),
}


def _chip(name: str, picture: QIcon | None = None) -> QToolButton:
    chip = named(QToolButton(), name)
    chip.setToolTip(name)
    chip.setCheckable(True)
    chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if picture:
        chip.setIcon(picture)
        chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return chip


class MoreFilters(QFrame):
    """Every group of filters as one list, in a panel that drops down. `boxes` holds them by group."""

    def __init__(self, parent: "FilterBar", space: Workspace) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._space, self.boxes, form = space, dict[str, QComboBox](), QFormLayout(self)
        for group in filter_counts(space.table, space.view):
            box = self.boxes[group] = named(QComboBox(), group)
            box.setMinimumWidth(260)
            box.activated.connect(lambda _, group=group, box=box: parent.choose(group, box.currentData()))
            form.addRow(group, box)
        space.arranged.connect(self._refill)
        self._refill()

    def _refill(self) -> None:
        table, view = self._space.table, self._space.view
        for group, counts in filter_counts(table, view).items():
            (box := self.boxes[group]).clear()
            box.addItem("Any", None)
            for place, (name, count) in enumerate(counts.items()):
                box.addItem(f"{table.chapter_title(place) if group == 'Chapter' else name} ({count:,})", name)
            box.setCurrentIndex(max(0, box.findData(view.chosen.get(group))))


class FilterBar(QWidget):
    """One filter may be chosen from each group. Each count is what choosing it would leave."""

    def __init__(self, space: Workspace, state: WindowState, show_all: Callable[[], None]) -> None:
        super().__init__()
        self._space = space
        self.everything = _chip("Show all photos")
        self.everything.clicked.connect(lambda: show_all() if space.view.only is not None else None)
        self.everything.clicked.connect(lambda: space.sort(chosen={}, people=()))
        self.chips = {
            key: _chip(key[1], icon(name, colour) if name else None) for key, (name, colour, _) in _CHIPS.items()
        }
        for (group, name), chip in self.chips.items():
            chip.clicked.connect(partial(self._toggle, group, name))
        self.more = _chip("More filters", icon("tune-variant"))
        self.more.setText("More")
        self.more.clicked.connect(self._show_more)
        self.sort = named(QComboBox(placeholderText="As found"), "Sort by")
        self.sort.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for field, (title, _, _) in SORTS.items():
            self.sort.addItem(f"By {title.lower()}", field)
        self.sort.activated.connect(lambda: space.sort(sort=self.sort.currentData(), reverse=False))
        self.size_slider = named(QSlider(Qt.Orientation.Horizontal), "Thumbnail size")
        self.size_slider.setRange(130, 480)
        self.size_slider.setFixedWidth(80)
        self.size_slider.setToolTip("Thumbnail size")
        self.size_slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.size_slider.setValue(state.tile_width)
        self.size_slider.valueChanged.connect(lambda width: setattr(state, "tile_width", width))
        state.events.tile_width.connect(self._show_tile_width)

        chips = row(self.everything, *self.chips.values(), STRETCH)
        chips.setSpacing(2)
        (squeezed := holding(chips)).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line = row(squeezed, self.more, self.sort, self.size_slider)
        line.setContentsMargins(8, 3, 10, 3)
        line.setStretch(0, 1)
        self.setLayout(column(holding(line, "filters")))
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self._count)
        space.arranged.connect(self._show_view)
        space.updated.connect(self._count_soon)

    def choose(self, group: str, name: str | None) -> None:
        others = {key: value for key, value in self._space.view.chosen.items() if key != group}
        self._space.sort(chosen=others | ({group: name} if name else {}))

    def _toggle(self, group: str, name: str, _: bool = False) -> None:
        self.choose(group, None if self._space.view.chosen.get(group) == name else name)

    def _show_more(self) -> None:
        self._show_view()
        popup = MoreFilters(self, self._space)
        corner = self.more.mapToGlobal(self.more.rect().bottomRight())
        popup.move(corner.x() - popup.sizeHint().width(), corner.y() + 4)
        popup.show()

    def _show_tile_width(self, width: int) -> None:
        self.size_slider.setValue(width)

    def _show_view(self) -> None:
        view = self._space.view
        self.sort.setCurrentIndex(self.sort.findData(view.sort) if view.only is None else -1)
        self.sort.setEnabled(view.only is None)
        self.everything.setChecked(not (view.chosen or view.people) and view.only is None)
        for (group, name), chip in self.chips.items():
            chip.setChecked(view.chosen.get(group) == name)
        self.more.setChecked(any(choice not in self.chips for choice in view.chosen.items()))
        self._count_soon()

    def showEvent(self, event: object) -> None:
        self._count()

    def _count_soon(self) -> None:
        if not self._settle.isActive() and self.isVisible():
            self._settle.start()

    def _count(self) -> None:
        counts = filter_counts(self._space.table, self._space.view, only=self.chips)
        self.everything.setText(f"All {len(self._space.table):,}")
        for (group, name), chip in self.chips.items():
            chip.setText(f"{_CHIPS[group, name][2]} {counts[group][name]:,}".strip())
            chip.setVisible(group == "Flag" or counts[group][name] > 0 or chip.isChecked())
