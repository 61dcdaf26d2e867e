"""Crops for a whole selection. They are no marks until they are accepted."""

import numpy as np

from wholeframe.catalog.records import Photo
from wholeframe.wording import counted
from wholeframe_app.window.commands.conditions import has_selection
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.tasks import Task

MOST_SEARCHED = 1000  # photos; looking through more at every change would slow the window


def _awaits_acceptance(photo: Photo) -> bool:
    return photo.suggested_crop is not None and photo.crop is None


def _may_have_crops_to_accept(context: Context) -> bool:
    rows = np.flatnonzero(context.space.selected)
    return len(rows) > MOST_SEARCHED or any(map(_awaits_acceptance, context.space.photos(rows.tolist())))


def _accept(context: Context, ids: list[int]) -> None:
    photos = filter(_awaits_acceptance, context.library.photos(ids))
    changes = [(photo, {"crop": photo.suggested_crop}) for photo in photos]
    context.space.history.apply("Accept suggested crops", changes)


@command("crops.suggest", "Suggest crops for the selection", Section.CROPS, keys=["Shift+R"], enabled=has_selection)
def suggest_crops(context: Context) -> None:
    """In the shape last chosen in the Crop view. The grid shows them dashed."""
    from wholeframe.jobs.composition import suggest_for_all

    photos = context.space.photos(context.space.selected_rows())
    shape = context.state.crop_shape

    def work(task: Task) -> int:
        return suggest_for_all(context.library, photos, shape, task.progress)

    def report(count: int) -> None:
        if count:
            text = f"Crops are suggested for {count:,} of {counted(len(photos), 'photo')}, and shown dashed."
            ids = [photo.id for photo in photos]
            context.banners.tell("crops", text, Accept_them=lambda: _accept(context, ids), Not_now=lambda: None)
        else:
            context.banners.tell("crops", f"No crop improves {'this photo' if len(photos) == 1 else 'these photos'}.")

    context.jobs.run(work, report)


@command("crops.accept", "Accept the selection's suggested crops", Section.CROPS, enabled=_may_have_crops_to_accept)
def accept_crops(context: Context) -> None:
    _accept(context, [photo.id for photo in context.space.photos(context.space.selected_rows())])
