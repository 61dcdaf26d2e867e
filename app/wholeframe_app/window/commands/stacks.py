"""Opening, merging and splitting stacks."""

from wholeframe.wording import counted
from wholeframe_app.window.commands.conditions import has_selection
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section


def _is_in_stack(context: Context) -> bool:
    space = context.space
    return space.current is not None and bool(space.table["burst_size"][space.current] > 1)


@command("stack.toggle", "Open or close the stack", Section.STACKS, keys=["S"], enabled=_is_in_stack)
def toggle_stack(context: Context) -> None:
    context.space.toggle_stack()


@command("stack.merge", "Merge into one stack", Section.STACKS, keys=["Ctrl+G"], enabled=has_selection)
def merge_stacks(context: Context) -> None:
    """Stack the selected photos together, with the rest of their stacks."""
    space = context.space
    rows = {member for row in space.selected_rows() for member in space.table.burst_rows(row)}
    space.history.restack("Merge stacks", [space.photos(sorted(rows))])
    context.status.showMessage(f"Stacked {counted(len(rows), 'photo')}.", 3000)


@command("stack.split", "Split the stack here", Section.STACKS, keys=["Ctrl+Shift+G"], enabled=_is_in_stack)
def split_stack(context: Context) -> None:
    """Start a new stack at the current photo, in order of capture."""
    space = context.space
    assert space.current is not None
    rows = space.table.burst_rows(space.current)
    at = max(1, rows.index(space.current))
    space.keep_together(rows)
    space.history.restack("Split stack", [space.photos(rows[:at]), space.photos(rows[at:])])
    context.status.showMessage(f"Split into stacks of {at:,} and {len(rows) - at:,}.", 3000)
