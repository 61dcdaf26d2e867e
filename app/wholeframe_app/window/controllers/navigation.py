"""Moving between modes and photos, and narrowing the album to a few."""

from collections.abc import Callable
from functools import partial
from itertools import compress

from PySide6.QtCore import QObject, Signal

from wholeframe.library.review import same_face_in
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
        space.moved.connect(self._hold_on_to_the_face)  # before the panes ask for pictures
        self.panes = Panes(space, state)
        self.display = DisplayOptions()
        state.events.mode.connect(lambda mode: space.roam(mode.shows_whole_bursts, mode is not Mode.GRID), priority=1)
        self._once_scored: Callable[[], None] | None = None
        self._viewed: int | None = None  # the id of the photo that the display's centre was last meant for
        space.updated.connect(self._offer_to_update)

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

    def _subjects(self) -> list[Face]:
        """The largest first."""
        space = self._space
        if space.current is None:
            return []
        return list(
            compress(space.table.photos[space.current].faces, space.table.face_findings[space.current]["subject"])
        )

    def aim_at_a_face(self) -> None:
        """Unless the centre is on one already."""
        faces = self._subjects()
        if faces and not any(face.box.holds(*self.display.centre) for face in faces):
            self.display.centre = faces[0].box.centre

    def zoom_to_next_face(self) -> None:
        if faces := sorted(self._subjects(), key=lambda face: face.box.centre):
            at = [face.box.holds(*self.display.centre) and self.display.zoomed for face in faces]
            self.zoom_to_face(faces[(at.index(True) + 1) % len(faces) if any(at) else 0])

    def _hold_on_to_the_face(self) -> None:
        """At 100%, the view moves with the face that it is on. In a review, a new moment starts at its main face."""
        space, before = self._space, self._space.table.row_of.get(self._viewed or -1)
        self._viewed = space.photo.id if space.photo else None
        if space.current in (None, before) or not self.display.zoomed or self._state.mode.is_side_by_side:
            return
        assert space.current is not None
        if before is not None and (moved := same_face_in(space.table, before, space.current, self.display.centre)):
            self.display.centre = moved
        elif self._state.mode is Mode.REVIEW and before not in space.table.burst_rows(space.current):
            self.aim_at_a_face()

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

    def show_only(
        self,
        ids: list[int],
        text: str,
        again: Callable[[], object] | None,
        suggested: bool = False,
        **choices: Callable[[], object],
    ) -> None:
        """Show these photos in this order, under a banner with these buttons.

        `again` finds them anew, and is given where photos that are not yet scored could have been among them.
        """
        self._state.suggesting = suggested
        if suggested:
            self._space.view.chosen, self._space.view.people = {}, ()
        self._space.show_only(ids)
        waiting, choices = self._space.table.waiting if again else 0, choices | {"Show_all_photos": self.show_all}
        self._banners.tell("only", text + " Photos that are not scored yet are left out." * bool(waiting), **choices)
        later = f"{text} More photos have been scored since."
        self._once_scored = (
            partial(self._banners.tell, "only", later, Update=again, **choices) if again and waiting else None
        )
        self.enter(Mode.GRID)

    def _offer_to_update(self) -> None:
        if self._once_scored and not self._space.table.waiting:
            offer, self._once_scored = self._once_scored, None
            if "only" in self._banners.shown:
                offer()

    def show_all(self) -> None:
        self._state.suggesting = False
        self._state.query = ""
        self._space.show_only(None)
        self._banners.drop("only")
