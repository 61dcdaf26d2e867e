"""Stars, flags and labels."""

from collections.abc import Callable
from typing import Any

from wholeframe.library import naming
from wholeframe.library.describing import Description
from wholeframe.photos.marks import Flag, Label
from wholeframe.wording import counted
from wholeframe_app.window.commands.conditions import has_current_photo, has_photos, has_selection
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.describe import DescribeDialog
from wholeframe_app.window.state import Mode


def _can_mark(context: Context) -> bool:
    return has_selection(context) if context.state.mode is Mode.GRID else has_current_photo(context)


def _targets(context: Context) -> list[int]:
    """The selection in the grid, and elsewhere the highlighted photo alone."""
    assert context.space.current is not None
    return context.space.selected_rows() if context.state.mode is Mode.GRID else [context.space.current]


def _offer_to_mark(context: Context, covered: list[int], marked: int, mark: Callable[[list[int]], None]) -> None:
    space, ids = context.space, [photo.id for photo in context.space.photos(covered)]

    def mark_them() -> None:
        mark([space.table.row_of[photo_id] for photo_id in ids if photo_id in space.table.row_of])

    context.banners.drop("stacks")
    if covered:
        text = f"Marked the {marked:,} on show. {counted(len(ids), 'more is', 'more are')} inside their stacks."
        context.banners.tell("stacks", text, Mark_those_too=mark_them, Leave_them=lambda: None)


def _give(context: Context, title: str, mark: str, value: Any, advance: bool) -> None:
    space, mode = context.space, context.state.mode
    assert space.current is not None
    rows = _targets(context)
    if mark == "label" and all(photo.label == value for photo in space.photos(rows)):
        value = None  # as in Lightroom, the same key takes a label off
    dismissed = value == Flag.REJECT and mode.is_side_by_side
    if dismissed:  # first, or a filter that drops the photo would move the highlight
        context.navigation.panes.dismiss(space.table.photos[space.current].id)
    context.status.clearMessage()
    covered = space.under_closed_stacks(rows) if len(rows) > 1 else []
    space.mark(title, rows, **{mark: value})
    _offer_to_mark(context, covered, len(rows), lambda more: space.mark(title, more, **{mark: value}))
    advance = advance or (value == Flag.REJECT if mode is Mode.REVIEW else context.library.settings.auto_advance)
    still_current = rows == [space.current]  # a filter that takes the photo away moves on by itself
    if advance and still_current and not dismissed:
        context.navigation.step(1)


def mark_command_id(mark: str, value: Any) -> str:
    return f"mark.{mark}.{'none' if value is None else value}"


def _declare(section: Section, title: str, key: str | None, mark: str, value: Any) -> None:
    command_id = mark_command_id(mark, value)

    @command(command_id, title, section, keys=[key] if key else [], enabled=_can_mark)
    def give(context: Context) -> None:
        _give(context, title, mark, value, advance=False)

    if key:

        @command(f"{command_id}.advance", f"{title}, and advance", None, keys=[f"Shift+{key}"], enabled=_can_mark)
        def give_and_advance(context: Context) -> None:
            _give(context, title, mark, value, advance=True)


_declare(Section.FLAGS, "Pick", "P", "flag", Flag.PICK)
_declare(Section.FLAGS, "Reject", "X", "flag", Flag.REJECT)
_declare(Section.FLAGS, "Unflag", "U", "flag", None)
for _stars in range(6):
    _declare(Section.STARS, counted(_stars, "star") if _stars else "No stars", str(_stars), "stars", _stars)
for _label, _digit in zip(Label, ("6", "7", "8", "9", None), strict=True):
    _declare(Section.LABELS, _label.title(), _digit, "label", _label)
_declare(Section.LABELS, "No label", None, "label", None)


def _advances(context: Context) -> bool:
    return context.library.settings.auto_advance


@command("mark.auto_advance", "Advance after each mark", Section.MARKING, enabled=has_photos, checked=_advances)
def toggle_auto_advance(context: Context) -> None:
    context.preferences.change(auto_advance=not _advances(context))


@command("mark.dismiss_warnings", "Dismiss the warnings", Section.MARKING, keys=["W"], enabled=_can_mark)
def dismiss_warnings(context: Context) -> None:
    """Say that nobody here blinks, and that nothing is soft."""
    naming.dismiss_warnings(context.space.history, context.space.table, _targets(context))


@command("mark.describe", "Caption and keywords…", Section.MARKING, keys=["Ctrl+K"], enabled=_can_mark)
def describe(context: Context) -> None:
    """Also the creator and the copyright."""
    space, photos = context.space, context.space.photos(_targets(context))

    def apply(words: Description) -> None:
        if words:
            now = context.library.photos([photo.id for photo in photos])
            space.history.apply("Describe", [(photo, words.marks_for(photo)) for photo in now])

    DescribeDialog(context.parent, photos, space.table.photos, apply).open()
