"""Copies out, and rejects away."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from wholeframe.wording import counted
from wholeframe_app.window.commands.conditions import has_current_photo, has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.controllers.session import window_settings
from wholeframe_app.window.dialogs.message import message, message_of_failures
from wholeframe_app.window.parts.desktop import open_path, reveal
from wholeframe_app.window.tasks import Task

UNFINISHED_MOVE = "The rejects are still being moved."
UNFINISHED_EXPORT = "The export has not finished. If you quit now, exporting again will finish it."


@command("file.export", "Export…", Section.DELIVERY, keys=["Ctrl+E"], enabled=has_photos, icon="export-variant")
def export(context: Context) -> None:
    """Copy photos to a folder, with a gallery if you like."""
    from wholeframe.jobs import exporting
    from wholeframe.jobs.export_presets import ExportPreset
    from wholeframe.jobs.export_selection import ExportSelection
    from wholeframe_app.window.dialogs.export import ExportDialog

    table, album = context.space.table, context.albums.current
    assert album is not None

    def start(selection: ExportSelection, options: ExportPreset) -> None:
        def work(task: Task) -> exporting.Exported:
            placed = exporting.ExportOptions(selection.target, album.name, **vars(options))
            return exporting.export(context.library, table, selection.rows(table), placed, task.progress)

        def report(result: exporting.Exported) -> None:
            choices = {"Open_the_gallery": partial(open_path, result.gallery)} if result.gallery else {}
            choices["Show_the_folder"] = partial(open_path, selection.target)
            if result.names or not result.failed:
                context.banners.mention("export", result.text, **choices, OK=lambda: None)
            if failed := result.failed:
                message_of_failures(
                    context.parent,
                    "Export",
                    f"{counted(len(failed), 'photo')} could not be exported.",
                    failed | result.warnings,
                )
            elif warnings := result.warnings:
                message_of_failures(
                    context.parent, "Export", f"{counted(len(warnings), 'file is', 'files are')} damaged.", warnings
                )

        context.banners.drop("export")
        context.banners.drop("review")  # which offers to export
        context.jobs.run(work, report, UNFINISHED_EXPORT)

    ExportDialog(context.parent, context.space, album, window_settings(context.library), start).open()


def _has_rejects(context: Context) -> bool:
    return bool(context.space.table["rejected"].any())


def _move_rejects(context: Context, folder: Path | None) -> None:
    from wholeframe.jobs import rejects

    library, ids = context.library, [photo.id for photo in context.space.table.photos]

    def report(result: rejects.Moved) -> None:
        context.albums.loader.refresh()
        context.banners.tell("rejects", result.text)
        if failed := result.failed:
            message_of_failures(
                context.parent, "Move the rejects", f"{counted(len(failed), 'reject')} could not be moved.", failed
            )

    def confirm(found: rejects.Rejects) -> None:
        def move() -> None:
            context.jobs.run(
                lambda task: rejects.move_rejects(library, found, folder, task.progress), report, UNFINISHED_MOVE
            )

        if found.files:
            message(context.parent, "Move the rejects", found.question(folder), Move=move)
        else:
            context.banners.mention("rejects", "The rejects are offline, or there already.")

    context.jobs.run(lambda task: rejects.find_rejects(library, ids, folder, task.progress), confirm)


@command("file.trash_rejects", "Move rejects to the trash…", Section.REJECTS, enabled=_has_rejects)
def trash_rejects(context: Context) -> None:
    _move_rejects(context, None)


@command("file.move_rejects", "Move rejects to a folder…", Section.REJECTS, enabled=_has_rejects)
def move_rejects(context: Context) -> None:
    if folder := QFileDialog.getExistingDirectory(context.parent, "Move the rejects to"):
        _move_rejects(context, Path(folder))


@command("photo.show_in_folder", "Show in folder", Section.FILES, keys=["Ctrl+Shift+R"], enabled=has_current_photo)
def show_in_folder(context: Context) -> None:
    assert context.space.photo is not None
    reveal(Path(context.space.photo.path))
