"""Moving between photos and between views."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wholeframe_app.window.commands.registry import command

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow

MODES = {
    "grid": ("G", "All the photos"),
    "loupe": ("E", "One photo, large"),
    "compare": ("C", "Two photos side by side"),
    "survey": ("N", "The selection, or the current photo's burst"),
    "crop": ("R", "Suggested crops"),
    "composition": ("T", "What cropping, squashing and padding cost this photo"),
}


def _declare(mode: str) -> None:
    def enter(window: MainWindow) -> None:
        window.enter(mode)

    key, enter.__doc__ = MODES[mode]
    command("View", mode.title(), key, checked=lambda window: window.mode == mode)(enter)


for _mode in MODES:
    _declare(_mode)


@command("View", "100%", "Z", "Space", checked=lambda window: window.viewer.look.zoomed, starts_group=True)
def zoom(window: MainWindow) -> None:
    """One sensor pixel to each screen pixel. Drag to pan."""
    look = window.viewer.look
    look.zoomed = not look.zoomed or not window.viewer.isVisible()
    window.show_viewer()


@command("View", "Clipping warnings", "J", checked=lambda window: window.viewer.look.clipping)
def clipping(window: MainWindow) -> None:
    """Paint blown highlights red and blocked shadows blue."""
    window.viewer.look.clipping = not window.viewer.look.clipping
    window.show_viewer()


@command("View", "Focus peaking", "F", checked=lambda window: window.viewer.look.peaking)
def peaking(window: MainWindow) -> None:
    """Paint the edges that are in focus green."""
    window.viewer.look.peaking = not window.viewer.look.peaking
    window.show_viewer()


@command("View", "Next photo", "Right", starts_group=True)
def next_photo(window: MainWindow) -> None:
    window.step(1)


@command("View", "Previous photo", "Left")
def previous_photo(window: MainWindow) -> None:
    window.step(-1)


@command("View", "Highlight the other side", "O")
def switch_side(window: MainWindow) -> None:
    """In Compare, choose which photo the marks and arrow keys act on."""
    if window.mode in ("compare", "survey"):
        window.viewer.switch_side()


@command("View", "Sort again", "F5", starts_group=True)
def sort_again(window: MainWindow) -> None:
    """Put the photos in order by the newest scores."""
    window.space.table.regroup()
    window.space.sort()


@command("View", "Reverse the order", checked=lambda window: window.space.view.reverse)
def reverse(window: MainWindow) -> None:
    window.space.sort(reverse=not window.space.view.reverse)


@command("View", "Stack bursts", "Shift+S", checked=lambda window: window.space.view.stacked)
def stack_bursts(window: MainWindow) -> None:
    window.space.rearrange(stacked=not window.space.view.stacked, opened=set())


@command("View", "Side panels", "I", checked=lambda window: window.panels_shown)
def panels(window: MainWindow) -> None:
    window.panels_shown = not window.panels_shown
    window.refresh()
