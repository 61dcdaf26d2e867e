"""What the window shows while it has no photos."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from wholeframe_app.window.album_loader import AlbumLoader
from wholeframe_app.window.parts.controls import STRETCH, button, column, label, row
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.workspace import Workspace


class Welcome(QWidget):
    """Invites the user to choose a folder, or says why the open album shows nothing."""

    def __init__(self, space: Workspace, loader: AlbumLoader, choose_folder: Callable[[], object]) -> None:
        super().__init__()
        self._loader = loader
        self.invitation = label(style="title")
        promise = label("Photos are read where they are, never changed, and never leave this computer.", "faint")
        parts = self.invitation, promise, button("Choose a folder…", choose_folder, "primary")
        self.setLayout(column(STRETCH, *(row(STRETCH, part, STRETCH) for part in parts), STRETCH))
        space.arranged.connect(self._invite)
        loader.started.connect(self._follow)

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
