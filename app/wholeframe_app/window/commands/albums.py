"""Importing photos, and looking after albums."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from wholeframe.photos import formats
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.dialogs.clock import ClockDialog
from wholeframe_app.window.dialogs.message import message

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


@command("File", "Import a folder…", "Ctrl+O", needs_photos=False)
def import_folder(window: MainWindow) -> None:
    if folder := QFileDialog.getExistingDirectory(window, "Import a folder"):
        window.import_paths([Path(folder)])


@command("File", "Import files…", "Ctrl+Shift+O", needs_photos=False)
def import_files(window: MainWindow) -> None:
    pattern = f"Photos ({' '.join(f'*{suffix} *{suffix.upper()}' for suffix in sorted(formats.PHOTO))})"
    files = QFileDialog.getOpenFileNames(
        window, "Import files", "", pattern, options=QFileDialog.Option.HideNameFilterDetails
    )[0]
    window.import_paths([Path(file) for file in files])


@command("File", "Rescan the album", "Ctrl+R", needs_photos=False, starts_group=True)
def rescan(window: MainWindow) -> None:
    """Look for new, changed and missing files."""
    window.loader.refresh(announce=True)


@command("File", "Rename the album", "F2", needs_photos=False)
def rename_album(window: MainWindow) -> None:
    if item := window.albums.currentItem():
        window.panels_shown = True
        window.enter("grid")
        window.albums.editItem(item)


@command("File", "Remove the album…", needs_photos=False)
def remove_album(window: MainWindow) -> None:
    if window.albums.currentRow() < 0:
        return
    album = window.albums.albums[window.albums.currentRow()]

    def remove() -> None:
        window.library.albums.remove(album)
        window.open_album(window.albums.refill(None))

    text = f"Remove “{album.name}” from the list? The photos stay where they are, and their marks are remembered."
    message(window, "Remove the album", text, Remove=remove)


@command("File", "Shift a camera's clock…")
def shift_clock(window: MainWindow) -> None:
    """Bring several cameras into step. The files keep their own times."""

    def apply(shifts: dict[str, float]) -> None:
        if album := window.loader.album:
            window.loader.album = window.library.albums.change(album, clock_shifts=shifts)
            table = window.space.table
            table.clock_shifts = shifts
            table.regroup()
            window.space.sort()
            window.status.showMessage("Order, bursts and chapters now follow the shifted clocks.", 5000)

    ClockDialog(window, window.space.table, apply).open()
