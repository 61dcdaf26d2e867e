"""Photos in, and marks and copies out."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from wholeframe.jobs import syncing
from wholeframe.photos import formats
from wholeframe.wording import counted, first_few, listed
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.dialogs import PreferencesDialog
from wholeframe_app.window.widgets import message

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def open_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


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
    window.keeper.refresh(announce=True)


@command("File", "Rename the album", "F2", needs_photos=False)
def rename_album(window: MainWindow) -> None:
    if item := window.albums.currentItem():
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


def _sync(window: MainWindow, ids: list[int], rule: syncing.OnConflict) -> None:
    editor = window.library.settings.editor

    def report(result: syncing.Synced) -> None:
        text = result.text(editor)
        if result.crops_kept:
            text += f" {len(result.crops_kept):,} already had a crop, which was kept."
        if ignored := result.ignored_by_lightroom:
            names = first_few([photo.name for photo in ignored])
            text += f" Lightroom ignores sidecars beside JPEG, TIFF, PNG and DNG files, which affects {names}."
            offer = [photo.id for photo in ignored]
            window.banners.tell("sync", text, Export_copies_with_marks=lambda: _export(window, offer), OK=lambda: None)
        else:
            window.banners.tell("sync", text)
        if result.failed:
            text = (
                f"{counted(len(result.failed), 'sidecar')} could not be written. {next(iter(result.failed.values()))}"
            )
            message(window, "Some marks are not in XMP", text, listed(result.failed))
        if contested := list(result.conflicts):
            message(
                window,
                "Marks differ",
                f"Another program has changed the marks of {counted(len(contested), 'photo')}. Whose should stay?",
                "\n".join(result.conflicts.values()),
                Keep_mine=lambda: _sync(window, contested, syncing.OnConflict.MINE),
                Take_theirs=lambda: _sync(window, contested, syncing.OnConflict.THEIRS),
            )

    task = window.run(lambda task: syncing.sync(window.library, ids, editor, task.progress, rule), report)
    task.ended.connect(window.keeper.reload)


@command("File", "Write marks to sidecars", "Ctrl+S", starts_group=True)
def sync(window: MainWindow) -> None:
    """For the editor chosen in Preferences."""
    _sync(window, [photo.id for photo in window.space.sheet.photos], syncing.OnConflict.ASK)


def _export(window: MainWindow, embedded_ids: list[int] | None = None) -> None:
    from wholeframe.jobs import exporting
    from wholeframe_app.window.export_dialog import ExportDialog, RowChooser

    def start(choose_rows: RowChooser, options: exporting.ExportOptions) -> None:
        def report(result: exporting.Exported) -> None:
            window.banners.tell(
                "export", result.text, Show_the_folder=lambda: open_folder(options.folder), OK=lambda: None
            )
            if result.failed:
                message(
                    window,
                    "Export",
                    f"{counted(len(result.failed), 'photo')} could not be exported.",
                    listed(result.failed),
                )

        window.run(lambda task: exporting.export(window.library, sheet, choose_rows(), options, task.progress), report)

    sheet = window.space.sheet
    ExportDialog(window, window.space, window.memory, start, embedded_ids).open()


@command("File", "Export…", "Ctrl+E")
def export(window: MainWindow) -> None:
    """Copy photos to a folder."""
    _export(window)


@command("File", "Preferences…", "Ctrl+,", needs_photos=False, starts_group=True)
def preferences(window: MainWindow) -> None:
    dialog = PreferencesDialog(window, window.library)
    dialog.accepted.connect(window.refresh)
    dialog.open()


@command("File", "Quit", "Ctrl+Q", needs_photos=False)
def quit_program(window: MainWindow) -> None:
    window.close()
