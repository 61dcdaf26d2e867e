"""Importing photos, and looking after albums."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from wholeframe.catalog.records import Album
from wholeframe.jobs.albums import add_folder
from wholeframe.photos import formats
from wholeframe_app.window.commands.conditions import has_album, has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.dialogs.clock import ClockDialog
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.parts.controls import choice_of, label
from wholeframe_app.window.state import Mode


@command("file.ingest", "Ingest from a card…", Section.IMPORT, keys=["Ctrl+I"])
def ingest(context: Context) -> None:
    """Copy cards to a folder, and check every copy."""
    context.intake.ask()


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


def _has_folders(context: Context) -> bool:
    album = context.albums.loader.album
    return album is not None and any(formats.suffix(source) not in formats.PHOTO for source in album.sources[:20])


def _is_watched(context: Context) -> bool:
    return context.intake.is_watching(context.albums.loader.album)


@command("album.watch", "Watch for new photos", Section.ALBUM, enabled=_has_folders, checked=_is_watched)
def watch(context: Context) -> None:
    """Take in photos as they arrive in the album's folders, as from a tethered camera."""
    if album := context.albums.loader.album:
        (context.intake.stop_watching if _is_watched(context) else context.intake.watch)(album)


def _reopen(context: Context, album: Album) -> None:
    """With its new folders, which a watch takes in too."""
    was_watched = _is_watched(context)
    context.intake.stop_watching(album)
    context.albums.open(album.id, announce=True)
    if was_watched:
        context.intake.watch(album)


@command("album.add_folder", "Add a folder to the album…", Section.ALBUM, enabled=has_album)
def add_a_folder(context: Context) -> None:
    if (album := context.albums.current) and (
        folder := QFileDialog.getExistingDirectory(context.parent, "Add a folder")
    ):
        _reopen(context, add_folder(context.library, album, Path(folder)))


def _has_other_albums(context: Context) -> bool:
    return context.albums.count > 1


@command("album.merge", "Merge another album into this…", Section.ALBUM, enabled=_has_other_albums)
def merge_albums(context: Context) -> None:
    albums = {album.id: album for album in context.library.albums.all()}
    assert context.albums.current is not None
    this = albums.pop(context.albums.current.id)

    def merge() -> None:
        context.intake.stop_watching(other := albums[choice.currentData()])
        _reopen(context, context.library.albums.merge(this, other))

    dialog = FormDialog(context.parent, "Merge albums", "Merge")
    dialog.form.addRow("Album", choice := choice_of("Album", {key: album.name for key, album in albums.items()}))
    dialog.form.addRow("", label(f"Its folders and photos join “{this.name}”. No file is moved.", "faint", wrap=True))
    dialog.accepted.connect(merge)
    choice.setFocus()
    dialog.open()


@command("album.rename", "Rename the album", Section.ALBUM, keys=["F2"], enabled=has_album)
def rename_album(context: Context) -> None:
    context.state.panels_shown = True
    context.navigation.enter(Mode.GRID)
    context.albums.start_renaming()


@command("album.remove", "Remove the album…", Section.ALBUM, enabled=has_album)
def remove_album(context: Context) -> None:
    if album := context.albums.current:
        text = f"Remove “{album.name}” from the list? The photos stay where they are, and their marks are remembered."

        def remove() -> None:
            context.intake.stop_watching(album)
            context.albums.remove(album)

        message(context.parent, "Remove the album", text, Remove=remove)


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
