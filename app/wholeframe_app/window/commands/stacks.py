"""Opening, merging and splitting stacks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wholeframe.wording import counted
from wholeframe_app.window.commands.registry import command

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


@command("Photo", "Open or close the stack", "S", starts_group=True)
def toggle_stack(window: MainWindow) -> None:
    window.space.toggle_stack()


@command("Photo", "Merge into one stack", "Ctrl+G")
def merge_stacks(window: MainWindow) -> None:
    """Stack the selected photos together, with the rest of their stacks."""
    space = window.space
    rows = {member for row in space.selected_rows() for member in space.table.burst_rows(row)}
    space.show_edit(space.history.restack("Merge stacks", [space.photos(sorted(rows))]))
    window.status.showMessage(f"Stacked {counted(len(rows), 'photo')}.", 3000)


@command("Photo", "Split the stack here", "Ctrl+Shift+G")
def split_stack(window: MainWindow) -> None:
    """Start a new stack at the current photo, in order of capture."""
    space = window.space
    if space.current is not None and len(rows := space.table.burst_rows(space.current)) > 1:
        at = max(1, rows.index(space.current))
        space.keep_together(rows)
        space.show_edit(space.history.restack("Split stack", [space.photos(rows[:at]), space.photos(rows[at:])]))
        window.status.showMessage(f"Split into stacks of {at:,} and {len(rows) - at:,}.", 3000)
