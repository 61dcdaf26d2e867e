"""Crops for a whole selection. They are no marks until they are accepted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wholeframe.wording import counted
from wholeframe_app.window.commands.registry import command

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


@command("Cull", "Suggest crops for the selection", "Shift+R", starts_group=True)
def suggest_crops(window: MainWindow) -> None:
    """In the shape last chosen in the Crop view. The grid shows them dashed."""
    from wholeframe.jobs.composition import suggest_for_all

    photos = window.space.photos(window.space.selected_rows())
    shape = window.crop_view.shape_text

    def report(count: int) -> None:
        text = f"Crops are suggested for {count:,} of {counted(len(photos), 'photo')}, and shown dashed."
        if not count:
            text = f"No crop improves {'this photo' if len(photos) == 1 else 'these photos'}."
        ids = [photo.id for photo in photos]
        choices = {"Accept_them": lambda: _accept_crops(window, ids), "Not_now": lambda: None} if count else {}
        window.banners.tell("crops", text, **choices)

    window.jobs.run(
        lambda task: suggest_for_all(
            window.library, photos, shape, task.progress, lambda ids: window.loader.fetch(task, ids)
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
