"""Marks out to the user's editor."""

import os
from functools import partial

from wholeframe.jobs import syncing
from wholeframe.photos.editors import EDITORS
from wholeframe.wording import counted, first_few
from wholeframe_app.window.commands.conditions import has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.controllers.sidecars import UNFINISHED
from wholeframe_app.window.dialogs.message import message, message_of_failures
from wholeframe_app.window.parts.desktop import open_path
from wholeframe_app.window.tasks import Task


def _tell_of_sidecars(context: Context, result: syncing.Synced, editor: str) -> None:
    text = result.text(editor)
    if result.crops_kept:
        text += f" {len(result.crops_kept):,} already had a crop, which was kept."
    if result.ignored:
        names = first_few([photo.name for photo in result.ignored])
        text += (
            f" {EDITORS[editor].title} ignores sidecars beside JPEG, TIFF, PNG and DNG files, which affects {names}."
        )
        context.banners.tell("sync", text, Send_copies_with_marks=lambda: send(context), OK=lambda: None)
    elif result.crops_kept or result.flags_unshown or result.offline:
        context.banners.tell("sync", text)
    elif result.written or not (result.conflicts or result.failed):
        context.banners.mention("sync", text if result.written else "The sidecars are up to date.")
    if failed := result.failed:
        message_of_failures(
            context.parent,
            "Some marks are not in XMP",
            f"{counted(len(failed), 'sidecar')} could not be written.",
            failed,
        )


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

    context.jobs.run(work, report, UNFINISHED)


@command("file.send", "Send to my editor", Section.DELIVERY, keys=["Ctrl+Shift+E"], enabled=has_photos)
def send(context: Context) -> None:
    """Give it the marks in the way that it reads them, and open it. Preferences say which editor."""
    from wholeframe.jobs import sending

    ids, editor = [photo.id for photo in context.space.table.photos], context.library.settings.editor

    def report(result: sending.Sent) -> None:
        show = {"Show_the_folder": partial(open_path, result.folders[0])} if result.folders else {}
        context.banners.tell("sync", result.text, **show, OK=lambda: None)
        if failed := result.failed:
            message_of_failures(
                context.parent, "Send to my editor", f"{counted(len(failed), 'photo')} could not be sent.", failed
            )
        elif result.synced.conflicts:
            _ask_whose_marks(context, result.synced.conflicts)
        else:
            context.sidecars.forget(ids)

    context.jobs.run(lambda task: sending.send(context.library, ids, editor, task.progress), report, UNFINISHED)


@command("file.write_sidecars", "Write marks to sidecars", Section.DELIVERY, keys=["Ctrl+S"], enabled=has_photos)
def sync(context: Context) -> None:
    """For the editor chosen in Preferences."""
    _sync(context, [photo.id for photo in context.space.table.photos], syncing.OnConflict.ASK)
