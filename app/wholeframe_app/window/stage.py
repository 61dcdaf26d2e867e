"""The middle of the window: the view for the present mode, and the panels that go with it."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from wholeframe_app.window.parts.controls import column, row
from wholeframe_app.window.state import Mode, WindowState
from wholeframe_app.window.workspace import Workspace


class Page(NamedTuple):
    """A view, and the panels to show with it."""

    view: QWidget
    side_panels: Collection[QWidget] = ()  # which the user can hide
    strips: Collection[QWidget] = ()  # above or below the view


class Stage(QWidget):
    """Shows the page for the mode, or the empty one while there are no photos.

    `switched` carries nothing, and comes once another page has been laid out.
    """

    switched = Signal()

    def __init__(self, space: Workspace, state: WindowState, pages: dict[Mode, Page], empty: Page) -> None:
        super().__init__()
        self._space = space
        self._state = state
        self._pages = pages
        self._empty = empty
        self._all_pages = [empty, *pages.values()]
        self._views = QStackedWidget()
        for view in dict.fromkeys(page.view for page in self._all_pages):
            self._views.addWidget(view)
        for changed in (space.arranged, state.events.mode, state.events.panels_shown):
            changed.connect(self._show_page)

    def surround(self, above: list[QWidget], left: list[QWidget], right: list[QWidget], below: list[QWidget]) -> None:
        """Put each panel in its place. One that no page names is always shown."""
        centre = column(self._views, *below)
        middle = row(*left, centre, *right)
        whole = column(*above, middle)
        for layout, stretched in ((centre, 0), (middle, len(left)), (whole, len(above))):
            layout.setStretch(stretched, 1)
            layout.setSpacing(0)
        self.setLayout(whole)

    def focus_view(self) -> None:
        if view := self._views.currentWidget():
            view.setFocus()

    def _show_page(self) -> None:
        page = self._pages[self._state.mode] if len(self._space.table) else self._empty
        switched = page.view is not self._views.currentWidget()
        self._views.setCurrentWidget(page.view)
        wanted = {*page.strips, *(page.side_panels if self._state.panels_shown else ())}
        panels = {panel for other in self._all_pages for panel in (*other.side_panels, *other.strips)}
        for panel in (*panels - wanted, *wanted):  # hiding first, or the window would grow to hold them all
            panel.setVisible(panel in wanted)
        if switched:
            if layout := self.layout():
                layout.activate()  # the panels must have taken their room before anything scrolls
            self.switched.emit()
            self.focus_view()
