"""Undoing and selecting."""

from wholeframe.library.marking import Edit
from wholeframe.library.name_lists import listed_photos
from wholeframe_app.window.commands.conditions import has_current_photo, has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.name_list import NameListDialog
from wholeframe_app.window.state import Mode


def _can_undo(context: Context) -> bool:
    return bool(context.space.history.done)


def _can_redo(context: Context) -> bool:
    return bool(context.space.history.undone)


def _show_reversal(context: Context, verb: str, edit: Edit) -> None:
    space = context.space
    rows = [space.table.row_of[photo_id] for photo_id in edit.after.photos if photo_id in space.table.row_of]
    if rows and (edit.at or len(edit.after.photos) == 1):
        space.reveal(space.table.row_of.get(edit.at or 0, rows[0]))
    elsewhere = "" if rows or edit.aside else ", in another album"
    context.status.showMessage(f"{verb}: {edit.title}{elsewhere}", 3000)


@command("edit.undo", "Undo", Section.HISTORY, keys=["Ctrl+Z"], enabled=_can_undo)
def undo(context: Context) -> None:
    _show_reversal(context, "Undone", context.space.history.undo())


@command("edit.redo", "Redo", Section.HISTORY, keys=["Ctrl+Shift+Z", "Ctrl+Y"], enabled=_can_redo)
def redo(context: Context) -> None:
    _show_reversal(context, "Redone", context.space.history.redo())


@command("edit.select_all", "Select all", Section.SELECTION, keys=["Ctrl+A"], enabled=has_current_photo)
def select_all(context: Context) -> None:
    """Select every photo on show. Of a closed stack, that is the one on top."""
    space = context.space
    assert space.current is not None
    space.select(space.current, space.shown)


@command("edit.select_one", "Select one", Section.SELECTION, keys=["Ctrl+D"], enabled=has_current_photo)
def select_one(context: Context) -> None:
    context.space.step(0)


@command("edit.select_listed", "Select from a list…", Section.SELECTION, keys=["Ctrl+V"], enabled=has_photos)
def select_listed(context: Context) -> None:
    """Paste names or numbers, such as a client's favourites."""
    space = context.space

    def select(text: str) -> None:
        found = listed_photos(context.library, space.table.photos, text)
        if found.ids:
            context.state.query = ""
            context.navigation.enter(Mode.GRID)
            space.rearrange(chosen={}, people=())
            context.navigation.show_only(found.ids, found.text, again=None)
            space.select(space.shown[0], space.shown)
        else:
            context.banners.tell("list", found.text)

    NameListDialog(context.parent, select).open()
