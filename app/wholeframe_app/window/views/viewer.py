"""The loupe, and two or more photos side by side."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from wholeframe.catalog.records import Photo
from wholeframe.viewing.pictures import PictureRequest
from wholeframe_app.window.controllers.review import ReviewSession
from wholeframe_app.window.panes import MOST_PANES, Panes
from wholeframe_app.window.state import DisplayOptions, Mode, WindowState
from wholeframe_app.window.views.canvas import Canvas
from wholeframe_app.window.workspace import Workspace

READ_AHEAD = (1, -1, 2, 3)  # steps from the current photo, likeliest first
FRAMES_AHEAD = 5  # of the next moment


class Viewer(QWidget):
    """Shows each of the panes on a canvas, and fetches their pictures.

    `histogram_changed` carries the highlighted photo's counts, or None while there are none.
    """

    histogram_changed = Signal(object)

    def __init__(
        self, space: Workspace, state: WindowState, panes: Panes, display: DisplayOptions, review: ReviewSession
    ) -> None:
        super().__init__()
        self._space = space
        self._state = state
        self.panes, self._review = panes, review
        self._laid_out: int | None = None  # for how many panes
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(2)
        self.canvases = [Canvas(space, display) for _ in range(MOST_PANES)]
        for index, canvas in enumerate(self.canvases):
            self._layout.addWidget(canvas, 0, index)
            canvas.pressed.connect(lambda index=index: panes.highlight(index))
            canvas.photo_resized.connect(self._redraw, Qt.ConnectionType.QueuedConnection)
        self.setAccessibleName("Loupe")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        panes.changed.connect(self._show_panes)
        for changed in (space.updated, space.images.pictures.arrived, space.images.thumbnails.arrived, display.events):
            changed.connect(self._redraw)

    def _lay_out(self, count: int) -> None:
        self._laid_out = count
        columns = math.ceil(math.sqrt(count))
        for index, canvas in enumerate(self.canvases):
            self._layout.removeWidget(canvas)
            if index < count:
                self._layout.addWidget(canvas, *divmod(index, columns))
            canvas.setVisible(index < count)
            canvas.among_others = count > 1
        self._layout.activate()

    def _show_panes(self) -> None:
        ids = self.panes.ids
        if len(ids) != self._laid_out:
            self._lay_out(len(ids))
        for index, canvas in enumerate(self.canvases):
            canvas.show_photo(ids[index] if index < len(ids) else None)
        self._redraw()

    def showEvent(self, event: object) -> None:
        self._space.images.warm_up_magnifier()
        self._redraw()

    def resizeEvent(self, event: object) -> None:
        self._redraw()

    def hideEvent(self, event: object) -> None:
        self._space.images.want_pictures(self, [])
        self.histogram_changed.emit(None)

    def _read_ahead(self, canvas: Canvas) -> list[tuple[Photo, PictureRequest]]:
        """The likeliest next photos fitted, and the very next one at 100% too if the view is."""
        space, wanted = self._space, []
        places = [space.position + step for step in READ_AHEAD if 0 <= space.position + step < len(space.shown)]
        rows = self._review.upcoming() if self._state.mode is Mode.REVIEW else space.shown[places].tolist()
        for place, neighbour in enumerate(space.photos(rows)):
            wanted += [(neighbour, request) for request in canvas.requests(neighbour)[: 1 if place else None]]
        if self._state.mode is Mode.REVIEW and rows:
            upcoming = space.photos(space.rivals(rows[0])[:FRAMES_AHEAD])
            space.images.want_thumbnails(self._review, upcoming)
            space.images.want_close_ups(self._review, [(photo, 0) for photo in upcoming if photo.faces])
        return wanted

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        images, active = self._space.images, self.canvases[self.panes.active]
        filled = [(canvas, photo) for canvas in self.canvases if (photo := canvas.photo)]
        wanted = [(photo, request) for canvas, photo in filled for request in canvas.requests(photo)]
        if self._state.mode is not Mode.SURVEY:
            wanted += self._read_ahead(active)
        images.want_pictures(self, wanted)
        images.want_thumbnails(self, [photo for _, photo in filled])
        loaded = active.photo and images.picture(active.photo, active.requests(active.photo)[0])
        self.histogram_changed.emit(loaded.picture.histogram if loaded and loaded.picture else None)
        for canvas, _ in filled:
            canvas.update()
