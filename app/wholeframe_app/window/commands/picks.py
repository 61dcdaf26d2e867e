"""Suggested picks. They are no marks until they are accepted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QInputDialog

from wholeframe.culling.selection import parse_amount
from wholeframe.errors import UsageError
from wholeframe.library.browsing import in_order
from wholeframe.wording import counted
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.dialogs.message import message

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def _review(window: MainWindow, ids: list[int]) -> None:
    table = window.space.table
    if not all(photo_id in table.row_of for photo_id in ids):  # another album was opened meanwhile
        return
    picked = sum(table.photos[table.row_of[photo_id]].flag == "pick" for photo_id in ids)
    yours = f", with your own {picked:,}" if picked else ""
    early = f" {counted(table.waiting, 'photo is', 'photos are')} not scored yet." if table.waiting else ""
    advice = "Delete leaves one out; Ctrl+Enter flags the rest as picks."
    text = f"{counted(len(ids), 'suggested pick')}{yours}, from all through the shoot.{early} {advice}"
    window.show_only(ids, text, suggested=True, Accept_as_picks=lambda: accept_picks(window))


@command("Cull", "Suggest picks…", "B")
def suggest_picks(window: MainWindow) -> None:
    """A varied best N, from every burst and every part of the shoot."""

    def suggest(text: str) -> None:
        table = window.space.table
        try:
            count = parse_amount(text, len(table))
        except UsageError as error:
            return message(window, "Suggest picks", str(error))
        if (picked := int((table["flag"] > 0).sum())) >= count:
            text = f"You already have {counted(picked, 'pick')}, and they count too. Ask for more than that."
            return message(window, "Suggest picks", text)
        if not window.loader.job.running:
            table.regroup()
        window.jobs.run(
            lambda task: in_order(table, table.best(count), "taken"),
            lambda rows: _review(window, [table.photos[row].id for row in rows]),
        )

    dialog = QInputDialog(window)
    dialog.setWindowTitle("Suggest picks")
    dialog.setLabelText("How many? Give a count, such as 200, or a share.")
    dialog.setTextValue("10%")
    dialog.textValueSelected.connect(suggest)
    dialog.open()


@command("Cull", "Accept the suggested picks", "Ctrl+Return", "Ctrl+Enter")
def accept_picks(window: MainWindow) -> None:
    space = window.space
    if window.suggesting:
        changes = space.history.accept_picks(space.photos(space.shown.tolist()))
        space.show_edit(changes)
        window.show_only(None)
        window.status.showMessage(f"Flagged {counted(len(changes), 'pick')}. Ctrl+Z undoes it.", 6000)


@command("Cull", "Leave out of the suggestions", "Del", "Backspace")
def leave_out(window: MainWindow) -> None:
    """Nothing is ever deleted."""
    space = window.space
    if window.suggesting:
        dropped = {photo.id for photo in space.photos(space.selected_rows())}
        position = space.position
        mode = window.mode
        _review(window, [photo_id for photo_id in space.view.only or [] if photo_id not in dropped])
        space.step(position)
        window.enter(mode)
