"""Suggested picks. They are no marks until they are accepted."""

from PySide6.QtWidgets import QInputDialog

from wholeframe.culling.selection import parse_amount
from wholeframe.errors import UsageError
from wholeframe.library import review
from wholeframe.library.browsing import in_order
from wholeframe.library.explaining import missing_text
from wholeframe.wording import counted
from wholeframe_app.window.commands.conditions import has_photos, has_selection
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.review import is_reviewing, keep_none
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.state import Mode


def _is_suggesting(context: Context) -> bool:
    return context.state.suggesting and context.state.mode is not Mode.REVIEW


def _can_leave_out(context: Context) -> bool:
    return _is_suggesting(context) and has_selection(context)


def _show(context: Context, ids: list[int], amount: str) -> None:
    table = context.space.table
    if not all(photo_id in table.row_of for photo_id in ids):  # another album was opened meanwhile
        return
    rows = [table.row_of[photo_id] for photo_id in ids]
    yours = f", with your own {picked:,}" if (picked := int(table["picked"][rows].sum())) else ""
    missing = missing_text(table.cast.missing_from(rows)) or "Delete leaves one out."
    choices = {"Review_them": lambda: _review(context), "Accept_as_picks": lambda: accept_picks(context)}
    text = f"{counted(len(ids), 'suggested pick')}{yours}. {missing}"
    context.navigation.show_only(ids, text, lambda: _suggest(context, amount), True, **choices)


def _review(context: Context) -> None:
    context.navigation.show_all()
    context.navigation.enter(Mode.REVIEW)


def _suggest(context: Context, amount: str) -> None:
    table = context.space.table
    try:
        count = parse_amount(amount, len(table))
    except UsageError as error:
        return message(context.parent, "Suggest picks", str(error))
    if (picked := int(table["picked"].sum())) >= count:
        text = f"You already have {counted(picked, 'pick')}, and they count too. Ask for more than that."
        return message(context.parent, "Suggest picks", text)
    context.review.set_target(count)
    if context.state.mode is Mode.REVIEW:
        return None
    if not context.albums.loader.job.running:
        table.regroup()
    context.jobs.run(
        lambda task: in_order(table, review.suggest(table, count), "taken"),
        lambda rows: _show(context, [table.photos[row].id for row in rows], amount),
    )


@command("picks.suggest", "Suggest picks…", Section.PICKS, keys=["B"], enabled=has_photos, icon="auto-fix")
def suggest_picks(context: Context) -> None:
    """Suggest picks: a varied best N, from every burst and every part of the shoot."""
    dialog = QInputDialog(context.parent)
    dialog.setWindowTitle("Suggest picks")
    dialog.setLabelText("How many? Give a count, such as 200, or a share.")
    dialog.setTextValue(str(context.review.target) if context.state.mode is Mode.REVIEW else "10%")
    dialog.textValueSelected.connect(lambda amount: _suggest(context, amount))
    dialog.open()


@command(
    "picks.accept",
    "Accept the suggested picks",
    Section.PICKS,
    keys=["Ctrl+Return", "Ctrl+Enter"],
    enabled=_is_suggesting,
)
def accept_picks(context: Context) -> None:
    space = context.space
    count = space.history.accept_picks(space.photos(space.shown.tolist()))
    context.navigation.show_all()
    context.status.showMessage(f"Flagged {counted(count, 'pick')}. Ctrl+Z undoes it.", 6000)


@command(
    "picks.leave_out",
    "Leave out of the suggestions",
    Section.PICKS,
    keys=["Del", "Backspace"],
    enabled=lambda context: _can_leave_out(context) or is_reviewing(context),
)
def leave_out(context: Context) -> None:
    """Nothing is ever deleted."""
    if is_reviewing(context):
        return keep_none(context)
    space = context.space
    dropped = {photo.id for photo in space.photos(space.selected_rows())}
    before, position = space.view.only or [], space.position
    after = [photo_id for photo_id in before if photo_id not in dropped]

    def step(forward: bool) -> None:
        if _is_suggesting(context) and space.view.only == (before if forward else after):
            mode = context.state.mode
            _show(context, after if forward else before, str(len(before)))
            space.step(position - space.position)
            context.navigation.enter(mode)

    space.history.do("Leave out of the suggestions", step)
