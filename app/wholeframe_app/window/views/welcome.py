"""What the window shows while it has no photos."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from wholeframe_app.window.parts.controls import STRETCH, button, column, label, row


class Welcome(QWidget):
    def __init__(self, choose_folder: Callable[[], object]) -> None:
        super().__init__()
        self.invitation = label(style="title")
        promise = label("Photos are read where they are, never changed, and never leave this computer.", "faint")
        parts = self.invitation, promise, button("Choose a folder…", choose_folder, "primary")
        self.setLayout(column(STRETCH, *(row(STRETCH, part, STRETCH) for part in parts), STRETCH))

    def invite(self, album_open: bool, reading: bool) -> None:
        if not album_open:
            self.invitation.setText("Drop a folder of photos here")
        else:
            self.invitation.setText("Reading the folder…" if reading else "No photos were found here")
