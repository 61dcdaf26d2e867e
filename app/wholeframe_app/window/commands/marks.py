"""Stars, flags, labels, stacks, and undoing them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wholeframe.catalog.catalog import Changes
from wholeframe.photos.marks import LABELS
from wholeframe.wording import counted
from wholeframe_app.window.commands.registry import command

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def give(window: MainWindow, title: str, name: str, value: Any, advance: bool) -> None:
    space, photo = window.space, window.space.photo
    rows = space.selected_rows() if window.mode == "grid" else [] if space.current is None else [space.current]
    if not rows or photo is None:
        return
    if name == "label" and all(marked.label == value for marked in space.photos(rows)):
        value = None  # as in Lightroom, the same key takes a label off
    dismissed = value == "reject" and window.mode in ("compare", "survey")
    if dismissed:
        window.viewer.dismiss(photo.id)  # first, or a filter that drops the photo would move the highlight
    space.mark(title, rows, **{name: value})
    advance = (advance or space.library.settings.auto_advance) and not dismissed
    if advance and len(rows) == 1 and space.current == rows[0]:
        window.step(1)  # unless a filter has just taken the photo away, which moves on by itself


def _declare(menu: str, title: str, key: str | None, name: str, value: Any) -> None:
    keys = [key] if key else []
    command(f"Photo/{menu}", title, *keys)(lambda window: give(window, title, name, value, False))
    if key:
        command(None, f"{title}, and advance", f"Shift+{key}")(lambda window: give(window, title, name, value, True))


for _title, _key, _flag in (("Pick", "P", "pick"), ("Reject", "X", "reject"), ("Unflag", "U", None)):
    _declare("Flag", _title, _key, "flag", _flag)
for _stars in range(6):
    _declare("Stars", counted(_stars, "star") if _stars else "No stars", str(_stars), "stars", _stars)
for _label, _digit in zip(LABELS, (*"6789", None), strict=True):
    _declare("Label", _label.title(), _digit, "label", _label)
_declare("Label", "No label", None, "label", None)


@command("Photo", "Advance after each mark", checked=lambda window: window.library.settings.auto_advance)
def auto_advance(window: MainWindow) -> None:
    window.library.change_settings(auto_advance=not window.library.settings.auto_advance)


def _show_reversal(window: MainWindow, verb: str, title: str, changes: Changes) -> None:
    space = window.space
    space.show_edit(changes)
    if len(changes) == 1 and (row := space.sheet.row_of.get(next(iter(changes)))) is not None:
        space.reveal(row)
    elsewhere = space.sheet.row_of.keys().isdisjoint(changes)
    window.status.showMessage(f"{verb}: {title}{', in another album' * elsewhere}", 3000)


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


@command("Photo", "Open or close the stack", "S", starts_group=True)
def toggle_stack(window: MainWindow) -> None:
    window.space.toggle_stack()


@command("Photo", "Merge into one stack", "Ctrl+G")
def merge_stacks(window: MainWindow) -> None:
    """Stack the selected photos together, with the rest of their stacks."""
    space = window.space
    rows = {member for row in space.selected_rows() for member in space.sheet.burst_rows(row)}
    space.show_edit(space.history.restack("Merge stacks", [space.photos(sorted(rows))]))


@command("Photo", "Split the stack here", "Ctrl+Shift+G")
def split_stack(window: MainWindow) -> None:
    """Start a new stack at the current photo, in order of capture."""
    space = window.space
    if space.current is not None and len(rows := space.sheet.burst_rows(space.current)) > 1:
        at = max(1, rows.index(space.current))
        space.show_edit(space.history.restack("Split stack", [space.photos(rows[:at]), space.photos(rows[at:])]))
