"""Menus, shortcuts and the list of keys are all derived from these declarations."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow

MENUS = ("&File", "&Edit", "&Photo", "&View", "&Cull", "&Models", "&Help")
Handler = Callable[["MainWindow"], object]


class Command(NamedTuple):
    menu: str | None  # None for a key alone; "Photo/Stars" for a submenu
    title: str
    keys: tuple[str, ...]
    run: Handler
    needs_photos: bool
    checked: "Callable[[MainWindow], bool] | None"
    starts_group: bool


COMMANDS: list[Command] = []


def command(
    menu: str | None,
    title: str,
    *keys: str,
    needs_photos: bool = True,
    checked: "Callable[[MainWindow], bool] | None" = None,
    starts_group: bool = False,
) -> Callable[[Handler], Handler]:
    """The function's docstring is its help text."""

    def register(run: Handler) -> Handler:
        COMMANDS.append(Command(menu, title, keys, run, needs_photos, checked, starts_group))
        return run

    return register
