"""Every module that declares commands. Importing one registers them."""

from wholeframe_app.window.commands import (  # noqa: F401
    albums,
    application,
    crops,
    delivery,
    editing,
    editor,
    help_menu,
    marks,
    models,
    people,
    picks,
    review,
    searching,
    stacks,
    views,
)
from wholeframe_app.window.commands.registry import COMMANDS, Command


def all_commands() -> list[Command]:
    return list(COMMANDS.values())
