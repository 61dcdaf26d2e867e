"""Finding photos by words or by likeness."""

import numpy as np

from wholeframe.jobs.searching import embed, nearest
from wholeframe.wording import counted
from wholeframe_app.window.commands.conditions import has_photos
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.state import Mode
from wholeframe_app.window.tasks import Task


def _current_is_analysed(context: Context) -> bool:
    photo = context.space.photo
    return photo is not None and photo.analysed


def _show_nearest(context: Context, embedding: np.ndarray, text: str) -> None:
    table = context.space.table
    if table.waiting:
        text += f" {counted(table.waiting, 'photo is', 'photos are')} not scored yet, and left out."
    context.navigation.show_only([table.photos[row].id for row in nearest(table, embedding)[0]], text)


def warm_up(context: Context) -> None:
    """Load the text model while the first words are being typed. Any failure is left for the search to report."""
    Task(context.parent, lambda task: embed(context.library, "a photo", task.progress))


def search(context: Context) -> None:
    words = context.state.query.strip()
    context.navigation.enter(Mode.GRID)
    if not words:
        return context.navigation.show_all()
    context.jobs.run(
        lambda task: embed(context.library, words, task.progress),
        lambda embedding: _show_nearest(context, embedding, f"Best matches for “{words}” first."),
    )


@command("search.words", "Search…", Section.SEARCH, keys=["Ctrl+F"], enabled=has_photos)
def start_search(context: Context) -> None:
    context.navigation.search_wanted.emit()


@command("search.similar", "More like this", Section.SEARCH, keys=["M"], enabled=_current_is_analysed)
def more_like_this(context: Context) -> None:
    table, row = context.space.table, context.space.current
    assert row is not None
    context.state.query = ""
    _show_nearest(context, table.embeddings[row], f"Most like {table.photos[row].name} first.")
