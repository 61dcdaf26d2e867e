"""Moving between modes and photos, and narrowing the album to a few."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal

from wholeframe.signals import Face
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.panes import Panes
from wholeframe_app.window.state import DisplayOptions, Mode, WindowState
from wholeframe_app.window.workspace import Workspace


class Navigation(QObject):
    """Takes the user from view to view and from photo to photo.

    `entered` follows each `enter`, even of the mode already on show. `search_wanted` asks for the keyboard to go to
    the search field. Neither carries anything.
    """

    entered = Signal()
    search_wanted = Signal()

    def __init__(self, space: Workspace, state: WindowState, banners: Banners) -> None:
        super().__init__(space)
        self._space = space
        self._state = state
        self._banners = banners
        self.panes = Panes(space, state)
        self.display = DisplayOptions()
        state.events.mode.connect(lambda mode: space.roam(mode.shows_whole_bursts), priority=1)

    def enter(self, mode: Mode) -> None:
        if mode is not Mode.GRID:
            self._space.touch()
        if mode is self._state.mode:
            self.panes.fill()  # the same key again starts afresh, though the state has nothing to announce
        self._state.mode = mode
        self.entered.emit()

    def go_back(self) -> None:
        """To the grid, and from there to the whole album."""
        if self._state.mode is Mode.GRID and self._space.view.only is not None:
            self.show_all()
        self.enter(Mode.GRID)

    def show_viewer(self) -> None:
        if not self._state.mode.uses_viewer:
            self.enter(Mode.LOUPE)

    def zoom_to_face(self, face: Face) -> None:
        self.display.centre = face.box.centre
        self.display.zoomed = True
        self.show_viewer()

    def step(self, by: int) -> None:
        if self._state.mode is Mode.SURVEY:
            self.panes.highlight_next(by)
        elif self._state.mode is Mode.COMPARE:
            self.panes.replace_highlighted(by)
        elif self._state.mode.shows_whole_bursts and (current := self._space.current) is not None:
            rivals = self._space.rivals(current)
            self._space.select(rivals[(rivals.index(current) + by) % len(rivals)])
        else:
            self._space.step(by)

    def step_to_burst(self, by: int) -> None:
        """In order of capture, to its best frame."""
        table, current = self._space.table, self._space.current
        if current is not None and len(rows := np.flatnonzero(table["burst"] == table["burst"][current] + by)):
            self._space.select(rows[table["burst_rank"][rows].argmin()])

    def show_only(self, ids: list[int], text: str, suggested: bool = False, **choices: Callable[[], object]) -> None:
        """Show these photos in this order, under a banner with these buttons."""
        self._state.suggesting = suggested
        if suggested:
            self._space.view.chosen, self._space.view.people = {}, ()
        self._space.show_only(ids)
        self._banners.tell("only", text, **choices, Show_all_photos=self.show_all)
        self.enter(Mode.GRID)

    def show_all(self) -> None:
        self._state.suggesting = False
        self._state.query = ""
        self._space.show_only(None)
        self._banners.drop("only")
