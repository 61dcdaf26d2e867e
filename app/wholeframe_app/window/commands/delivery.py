"""Marks and copies out."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from wholeframe.jobs import syncing
from wholeframe.wording import by_name, counted, first_few, listed
from wholeframe_app.window.commands.application import open_folder
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.tasks import Task

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


UNFINISHED_SYNC = "Sidecars are still being written. If you quit now, write them again later."
UNFINISHED_EXPORT = "The export has not finished. If you quit now, exporting again will finish it."


def _tell_of_sidecars(window: MainWindow, result: syncing.Synced, editor: str) -> None:
    text = result.text(editor)
    if result.crops_kept:
        text += f" {len(result.crops_kept):,} already had a crop, which was kept."
    if ignored := result.ignored_by_lightroom:
        names = first_few([photo.name for photo in ignored])
        text += f" Lightroom ignores sidecars beside JPEG, TIFF, PNG and DNG files, which affects {names}."
        offer = [photo.id for photo in ignored]
        window.banners.tell("sync", text, Export_copies_with_marks=lambda: _export(window, offer), OK=lambda: None)
    elif result.crops_kept or result.flags_unshown or result.offline:
        window.banners.tell("sync", text)
    elif result.written or not (result.conflicts or result.failed):
        window.banners.mention("sync", text if result.written else "The sidecars are up to date.")
    if failed := result.failed:
        text = f"{counted(len(failed), 'sidecar')} could not be written.\n\n{by_name(failed)[0]}"
        message(window, "Some marks are not in XMP", text, listed(failed))


def _ask_whose_marks(window: MainWindow, conflicts: dict[int, str]) -> None:
    first = first_few([os.path.basename(line) for line in conflicts.values()], "\n")
    message(
        window,
        "Marks differ",
        f"Another program has changed the marks of {counted(len(conflicts), 'photo')}. Whose should stay?\n\n{first}",
        "\n".join(conflicts.values()),
        Keep_mine=lambda: _sync(window, list(conflicts), syncing.OnConflict.MINE),
        Take_theirs=lambda: _sync(window, list(conflicts), syncing.OnConflict.THEIRS),
    )


def _sync(window: MainWindow, ids: list[int], rule: syncing.OnConflict) -> None:
    editor = window.library.settings.editor

    def work(task: Task) -> syncing.Synced:
        return syncing.sync(window.library, ids, editor, task.progress, rule)

    def report(result: syncing.Synced) -> None:
        _tell_of_sidecars(window, result, editor)
        if result.conflicts:
            _ask_whose_marks(window, result.conflicts)

    window.jobs.run(work, report, UNFINISHED_SYNC).ended.connect(window.loader.reload)


@command("File", "Write marks to sidecars", "Ctrl+S", starts_group=True)
def sync(window: MainWindow) -> None:
    """For the editor chosen in Preferences."""
    _sync(window, [photo.id for photo in window.space.table.photos], syncing.OnConflict.ASK)


def _export(window: MainWindow, embedded_ids: list[int] | None = None) -> None:
    from wholeframe.jobs import exporting
    from wholeframe_app.window.dialogs.export import ExportDialog, RowChooser

    def start(choose_rows: RowChooser, options: exporting.ExportOptions) -> None:
        def work(task: Task) -> exporting.Exported:
            return exporting.export(window.library, table, choose_rows(), options, task.progress)

        def report(result: exporting.Exported) -> None:
            show_folder = partial(open_folder, options.folder)
            if result.names or not result.failed:
                window.banners.mention("export", result.text, Show_the_folder=show_folder, OK=lambda: None)
            if failed := result.failed:
                text = f"{counted(len(failed), 'photo')} could not be exported.\n\n{by_name(failed)[0]}"
                message(window, "Export", text, listed(failed))

        window.banners.drop("export")
        window.jobs.run(work, report, UNFINISHED_EXPORT)

    table = window.space.table
    ExportDialog(window, window.space, window.memory, start, embedded_ids).open()


@command("File", "Export…", "Ctrl+E")
def export(window: MainWindow) -> None:
    """Copy photos to a folder."""
    _export(window)
