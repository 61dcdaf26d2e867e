"""Stars, flags and labels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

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
    window.status.clearMessage()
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
