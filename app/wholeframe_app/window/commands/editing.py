"""Undoing and selecting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wholeframe.catalog.catalog import Changes
from wholeframe_app.window.commands.registry import command

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def _show_reversal(window: MainWindow, verb: str, title: str, changes: Changes) -> None:
    space = window.space
    space.show_edit(changes)
    if len(changes) == 1 and (row := space.table.row_of.get(next(iter(changes)))) is not None:
        space.reveal(row)
    elsewhere = ", in another album" if space.table.row_of.keys().isdisjoint(changes) else ""
    window.status.showMessage(f"{verb}: {title}{elsewhere}", 3000)


@command("Edit", "Undo", "Ctrl+Z", needs_photos=False)
def undo(window: MainWindow) -> None:
    if (history := window.space.history).done:
        _show_reversal(window, "Undone", history.done[-1].title, history.undo())


@command("Edit", "Redo", "Ctrl+Shift+Z", "Ctrl+Y", needs_photos=False)
def redo(window: MainWindow) -> None:
    if (history := window.space.history).undone:
        _show_reversal(window, "Redone", history.undone[-1].title, history.redo())


@command("Edit", "Select all", "Ctrl+A", starts_group=True)
def select_all(window: MainWindow) -> None:
    """Select every photo on show. Of a closed stack, that is the one on top."""
    if window.space.current is not None:
        window.space.select(window.space.current, window.space.shown)


@command("Edit", "Select one", "Ctrl+D")
def select_one(window: MainWindow) -> None:
    window.space.step(0)
