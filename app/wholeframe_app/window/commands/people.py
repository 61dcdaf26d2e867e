"""Naming, merging, splitting and hiding the people who are chosen in the People panel."""

from PySide6.QtWidgets import QInputDialog

from wholeframe.library import naming
from wholeframe_app.window.commands.conditions import has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.split import SplitDialog


def _any_chosen(context: Context) -> bool:
    return bool(context.space.view.people)


def _one_chosen(context: Context) -> bool:
    return len(context.space.view.people) == 1


def _several_chosen(context: Context) -> bool:
    return len(context.space.view.people) > 1


@command("people.name", "Name…", Section.PEOPLE, keys=["Shift+N"], enabled=_one_chosen)
def name(context: Context) -> None:
    """Give this person a name. A name that someone has already merges the two."""
    space, (person_id,) = context.space, context.space.view.people

    def rename(text: str) -> None:
        if person_id in space.table.cast.faces:
            space.rearrange(people=(naming.rename(space.history, space.table, person_id, text),))

    dialog = QInputDialog(context.parent)
    dialog.setWindowTitle("Name")
    dialog.setLabelText("Who is this?")
    dialog.setTextValue(space.table.person(person_id).name or "")
    dialog.textValueSelected.connect(rename)
    dialog.open()


@command("people.merge", "Merge", Section.PEOPLE, enabled=_several_chosen)
def merge(context: Context) -> None:
    """These are all one person."""
    space = context.space
    space.rearrange(people=(naming.merge(space.history, space.table, space.view.people),))


@command("people.split", "Split…", Section.PEOPLE, enabled=_one_chosen)
def split(context: Context) -> None:
    """Take out the faces that are someone else's."""
    SplitDialog(context.parent, context.space, context.space.view.people[0]).open()


def _are_key(context: Context) -> bool:
    chosen = context.space.view.people
    return bool(chosen) and set(chosen) <= set(context.space.table.cast.key_people)


@command("people.key", "Key person", Section.PEOPLE, enabled=_any_chosen, checked=_are_key)
def toggle_key(context: Context) -> None:
    """Suggested picks include every key person."""
    space, key = context.space, not _are_key(context)
    said = {"key": True, "hidden": False} if key else {"key": False}
    naming.describe(space.history, space.table, "Key person", space.view.people, **said)


def _are_hidden(context: Context) -> bool:
    space = context.space
    return bool(space.view.people) and all(space.table.person(one).hidden for one in space.view.people)


@command("people.hide", "Hidden", Section.PEOPLE, enabled=_any_chosen, checked=_are_hidden)
def toggle_hidden(context: Context) -> None:
    """Leave them out of the People panel, and never treat them as key."""
    space, hidden = context.space, not _are_hidden(context)
    naming.describe(space.history, space.table, "Hide people", space.view.people, hidden=hidden)
    if hidden:
        space.rearrange(people=())


def _lists_all(context: Context) -> bool:
    return context.state.all_people


@command("people.all", "List the hidden, and those seen once", Section.PEOPLE, enabled=has_photos, checked=_lists_all)
def toggle_all(context: Context) -> None:
    context.state.all_people = not _lists_all(context)
