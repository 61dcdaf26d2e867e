"""Marks and copies out."""

import os
from functools import partial

from wholeframe.jobs import syncing
from wholeframe.wording import by_name, counted, first_few, listed
from wholeframe_app.window.commands.conditions import has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.controllers.session import window_settings
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.parts.desktop import open_folder
from wholeframe_app.window.tasks import Task

UNFINISHED_SYNC = "Sidecars are still being written. If you quit now, write them again later."
UNFINISHED_EXPORT = "The export has not finished. If you quit now, exporting again will finish it."


def _tell_of_sidecars(context: Context, result: syncing.Synced, editor: str) -> None:
    text = result.text(editor)
    if result.crops_kept:
        text += f" {len(result.crops_kept):,} already had a crop, which was kept."
    if ignored := result.ignored_by_lightroom:
        names = first_few([photo.name for photo in ignored])
        text += f" Lightroom ignores sidecars beside JPEG, TIFF, PNG and DNG files, which affects {names}."
        offer = [photo.id for photo in ignored]
        context.banners.tell("sync", text, Export_copies_with_marks=lambda: _export(context, offer), OK=lambda: None)
    elif result.crops_kept or result.flags_unshown or result.offline:
        context.banners.tell("sync", text)
    elif result.written or not (result.conflicts or result.failed):
        context.banners.mention("sync", text if result.written else "The sidecars are up to date.")
    if failed := result.failed:
        text = f"{counted(len(failed), 'sidecar')} could not be written.\n\n{by_name(failed)[0]}"
        message(context.parent, "Some marks are not in XMP", text, listed(failed))


def _ask_whose_marks(context: Context, conflicts: dict[int, str]) -> None:
    first = first_few([os.path.basename(line) for line in conflicts.values()], "\n")
    message(
        context.parent,
        "Marks differ",
        f"Another program has changed the marks of {counted(len(conflicts), 'photo')}. Whose should stay?\n\n{first}",
        "\n".join(conflicts.values()),
        Keep_mine=lambda: _sync(context, list(conflicts), syncing.OnConflict.MINE),
        Take_theirs=lambda: _sync(context, list(conflicts), syncing.OnConflict.THEIRS),
    )


def _sync(context: Context, ids: list[int], rule: syncing.OnConflict) -> None:
    editor = context.library.settings.editor

    def work(task: Task) -> syncing.Synced:
        return syncing.sync(context.library, ids, editor, task.progress, rule)

    def report(result: syncing.Synced) -> None:
        _tell_of_sidecars(context, result, editor)
        if result.conflicts:
            _ask_whose_marks(context, result.conflicts)

    context.jobs.run(work, report, UNFINISHED_SYNC)


@command("file.write_sidecars", "Write marks to sidecars", Section.DELIVERY, keys=["Ctrl+S"], enabled=has_photos)
def sync(context: Context) -> None:
    """For the editor chosen in Preferences."""
    _sync(context, [photo.id for photo in context.space.table.photos], syncing.OnConflict.ASK)


def _export(context: Context, embedded_ids: list[int] | None = None) -> None:
    from wholeframe.jobs import exporting
    from wholeframe.jobs.export_selection import ExportSelection
    from wholeframe_app.window.dialogs.export import ExportDialog

    def start(selection: ExportSelection, options: exporting.ExportOptions) -> None:
        def work(task: Task) -> exporting.Exported:
            return exporting.export(context.library, table, selection.rows(table), options, task.progress)

        def report(result: exporting.Exported) -> None:
            show_folder = partial(open_folder, options.folder)
            if result.names or not result.failed:
                context.banners.mention("export", result.text, Show_the_folder=show_folder, OK=lambda: None)
            if failed := result.failed:
                text = f"{counted(len(failed), 'photo')} could not be exported.\n\n{by_name(failed)[0]}"
                message(context.parent, "Export", text, listed(failed))

        context.banners.drop("export")
        context.jobs.run(work, report, UNFINISHED_EXPORT)

    table, album = context.space.table, context.albums.current
    assert album is not None
    memory = window_settings(context.library)
    ExportDialog(context.parent, context.space, album.sources, memory, start, embedded_ids).open()


@command("file.export", "Export…", Section.DELIVERY, keys=["Ctrl+E"], enabled=has_photos, icon="export-variant")
def export(context: Context) -> None:
    """Copy photos to a folder."""
    _export(context)
