"""Finding photos by words or by likeness."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wholeframe.jobs.searching import embed, nearest
from wholeframe.wording import counted
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.tasks import Task

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def _show_nearest(window: MainWindow, embedding: np.ndarray, text: str) -> None:
    table = window.space.table
    if table.waiting:
        text += f" {counted(table.waiting, 'photo is', 'photos are')} not scored yet, and left out."
    window.show_only([table.photos[row].id for row in nearest(table, embedding)[0]], text)


def warm_up(window: MainWindow) -> None:
    """Load the text model while the first words are being typed. Any failure is left for the search to report."""
    Task(window, lambda task: embed(window.library, "a photo", task.progress))


def search(window: MainWindow) -> None:
    words = window.toolbar.search.text().strip()
    window.enter("grid")
    if not words:
        return window.show_only(None)
    window.jobs.run(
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
        window.toolbar.search.clear()
        _show_nearest(window, space.table.embeddings[space.current], f"Most like {space.photo.name} first.")
