"""What the program proposes: picks, crops and search results. None of it is a mark until it is accepted."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QInputDialog

from wholeframe.culling.selection import parse_amount
from wholeframe.errors import WrongCall
from wholeframe.jobs.searching import embed, nearest
from wholeframe.library.browsing import in_order
from wholeframe.wording import counted
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.dialogs import ClockDialog
from wholeframe_app.window.widgets import message

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def _review(window: MainWindow, ids: list[int]) -> None:
    sheet = window.space.sheet
    picked = sum(sheet.photos[sheet.row_of[photo_id]].flag == "pick" for photo_id in ids)
    yours = f", with your own {picked:,}" if picked else ""
    early = f" {counted(sheet.waiting, 'photo is', 'photos are')} not scored yet." if sheet.waiting else ""
    advice = "Delete leaves one out; Ctrl+Enter flags the rest as picks."
    text = f"{counted(len(ids), 'suggested pick')}{yours}.{early} {advice}"
    window.show_only(ids, text, suggested=True, Accept_as_picks=lambda: accept_picks(window))


@command("Cull", "Suggest picks…", "B")
def suggest_picks(window: MainWindow) -> None:
    """A varied best N, from every burst and every part of the shoot."""

    def suggest(text: str) -> None:
        sheet = window.space.sheet
        try:
            count = parse_amount(text, len(sheet))
        except WrongCall as error:
            return message(window, "Suggest picks", str(error))
        if not window.keeper.job.running:
            sheet.regroup()
        window.run(
            lambda task: in_order(sheet, sheet.best(count), "taken"),
            lambda rows: _review(window, [sheet.photos[row].id for row in rows]),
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
        dropped, position = {photo.id for photo in space.photos(space.selected_rows())}, space.position
        mode = window.mode
        _review(window, [photo_id for photo_id in space.view.only or [] if photo_id not in dropped])
        space.step(position)
        window.enter(mode)


@command("Cull", "Suggest crops for the selection", "Shift+R", starts_group=True)
def suggest_crops(window: MainWindow) -> None:
    """In the shape last chosen in the Crop view. The grid shows them dashed."""
    from wholeframe.jobs.composition import suggest_for_all

    photos, shape = window.space.photos(window.space.selected_rows()), window.crop_view.shape_text

    def report(count: int) -> None:
        text = f"Crops are suggested for {count:,} of {counted(len(photos), 'photo')}, and shown dashed."
        ids = [photo.id for photo in photos]
        choices = {"Accept_them": lambda: _accept_crops(window, ids), "Not_now": lambda: None} if count else {}
        window.banners.tell("crops", text, **choices)

    window.run(
        lambda task: suggest_for_all(
            window.library, photos, shape, task.progress, lambda ids: window.keeper.fetch(task, ids)
        ),
        report,
    )


def _accept_crops(window: MainWindow, ids: list[int]) -> None:
    photos = window.library.photos(ids)
    changes = [(photo, {"crop": photo.suggested_crop}) for photo in photos if photo.suggested_crop and not photo.crop]
    window.space.show_edit(window.space.history.apply("Accept suggested crops", changes))


@command("Cull", "Accept the selection's suggested crops")
def accept_crops(window: MainWindow) -> None:
    _accept_crops(window, [photo.id for photo in window.space.photos(window.space.selected_rows())])


def _show_nearest(window: MainWindow, embedding: np.ndarray, text: str) -> None:
    sheet = window.space.sheet
    window.show_only([sheet.photos[row].id for row in nearest(sheet, embedding)[0]], text)


def search(window: MainWindow) -> None:
    words = window.toolbar.search.text().strip()
    window.enter("grid")
    if not words:
        return window.show_only(None)
    window.run(
        lambda task: embed(window.library, words, task.progress),
        lambda embedding: _show_nearest(window, embedding, f"Best matches for “{words}” first."),
    )


@command("Cull", "Search…", "Ctrl+F", starts_group=True)
def start_search(window: MainWindow) -> None:
    window.toolbar.search.setFocus()
    window.toolbar.search.selectAll()


@command("Cull", "More like this", "M")
def more_like_this(window: MainWindow) -> None:
    space = window.space
    if space.current is not None and space.photo and space.photo.analysed:
        _show_nearest(window, space.sheet.embeddings[space.current], f"Most like {space.photo.name} first.")


@command("Cull", "Shift a camera's clock…", starts_group=True)
def shift_clock(window: MainWindow) -> None:
    """Bring several cameras into step. The files keep their own times."""

    def apply(shifts: dict[str, float]) -> None:
        if album := window.keeper.album:
            window.keeper.album = window.library.albums.change(album, clock_shifts=shifts)
            sheet = window.space.sheet
            sheet.clock_shifts = shifts
            sheet.regroup()
            window.space.sort()

    ClockDialog(window, window.space.sheet, apply).open()
