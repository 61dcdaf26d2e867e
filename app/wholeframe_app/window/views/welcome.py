"""What the window shows while it has no photos."""

from collections.abc import Callable

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from wholeframe_app.window import theme
from wholeframe_app.window.album_loader import AlbumLoader
from wholeframe_app.window.parts.controls import STRETCH, button, column, label, row
from wholeframe_app.window.parts.icons import icon
from wholeframe_app.window.parts.painting import smooth_painter
from wholeframe_app.window.state import WindowState
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.workspace import Workspace


class Welcome(QWidget):
    """A drop zone, which lights up under a drag; or it says why the open album shows nothing."""

    def __init__(
        self,
        space: Workspace,
        state: WindowState,
        loader: AlbumLoader,
        choose_folder: Callable[[], object],
        ingest: Callable[[], object],
    ) -> None:
        super().__init__()
        self._loader, self._state = loader, state
        self.invitation, picture = label(style="title"), label()
        picture.setPixmap(icon("folder-multiple-image", theme.DIM).pixmap(88))
        kinds = label("RAW, JPEG, HEIC and more, from a card or a drive.", "faint")
        promise = label("Photos are read where they are, never changed, and never leave this computer.", "faint")
        buttons = row(button("Choose a folder…", choose_folder, "primary"), button("Ingest from a card…", ingest))
        parts = picture, self.invitation, kinds, buttons, promise
        self.setLayout(layout := column(STRETCH, *(row(STRETCH, part, STRETCH) for part in parts), STRETCH))
        layout.setSpacing(14)
        space.arranged.connect(self._invite)
        loader.started.connect(self._follow)
        state.events.dragging_over.connect(self._light_up)

    def _light_up(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.BACKDROP)
            painter.setPen(QPen(theme.ACCENT if self._state.dragging_over else theme.SELECTED, 2, Qt.PenStyle.DashLine))
            painter.setBrush(theme.PICKED if self._state.dragging_over else theme.BACKDROP)
            painter.drawRoundedRect(QRectF(self.rect()) - QMarginsF(40, 40, 40, 40), 16, 16)

    def _follow(self, task: Task) -> None:
        task.ended.connect(self._invite)
        self._invite()

    def _invite(self) -> None:
        if self._loader.album is None:
            self.invitation.setText("Drop a folder of photos here")
        elif self._loader.job.running:
            self.invitation.setText("Reading the folder…")
        else:
            self.invitation.setText("No photos were found here")
