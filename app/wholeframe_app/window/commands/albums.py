"""Importing photos, and looking after albums."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from wholeframe.photos import formats
from wholeframe_app.window.commands.conditions import has_album, has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.clock import ClockDialog
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.state import Mode


@command("file.import_folder", "Import a folder…", Section.IMPORT, keys=["Ctrl+O"])
def import_folder(context: Context) -> None:
    if folder := QFileDialog.getExistingDirectory(context.parent, "Import a folder"):
        context.albums.import_paths([Path(folder)])


@command("file.import_files", "Import files…", Section.IMPORT, keys=["Ctrl+Shift+O"])
def import_files(context: Context) -> None:
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in sorted(formats.PHOTO))
    options = QFileDialog.Option.HideNameFilterDetails
    files, _ = QFileDialog.getOpenFileNames(context.parent, "Import files", "", f"Photos ({patterns})", options=options)
    context.albums.import_paths([Path(file) for file in files])


@command("album.rescan", "Rescan the album", Section.ALBUM, keys=["Ctrl+R"], enabled=has_album)
def rescan(context: Context) -> None:
    """Look for new, changed and missing files."""
    context.albums.loader.refresh(announce=True)


@command("album.rename", "Rename the album", Section.ALBUM, keys=["F2"], enabled=has_album)
def rename_album(context: Context) -> None:
    context.state.panels_shown = True
    context.navigation.enter(Mode.GRID)
    context.albums.start_renaming()


@command("album.remove", "Remove the album…", Section.ALBUM, enabled=has_album)
def remove_album(context: Context) -> None:
    if album := context.albums.current:
        text = f"Remove “{album.name}” from the list? The photos stay where they are, and their marks are remembered."
        message(context.parent, "Remove the album", text, Remove=lambda: context.albums.remove(album))


@command("album.shift_clock", "Shift a camera's clock…", Section.ALBUM, enabled=has_photos)
def shift_clock(context: Context) -> None:
    """Bring several cameras into step. The files keep their own times."""
    space, loader = context.space, context.albums.loader

    def apply(shifts: dict[str, float]) -> None:
        if album := loader.album:
            loader.album = context.library.albums.change(album, clock_shifts=shifts)
            space.table.clock_shifts = shifts
            space.table.regroup()
            space.sort()
            context.status.showMessage("Order, bursts and chapters now follow the shifted clocks.", 5000)

    ClockDialog(context.parent, space.table, apply).open()
