"""Menus, shortcuts and the list of keys are all derived from these declarations."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wholeframe_app.window.commands.conditions import Condition, always
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.sections import Section

Handler = Callable[[Context], None]


class Command(NamedTuple):
    """Something that a user can do, apart from any widget."""

    id: str  # what code knows it by; a title may change
    title: str
    tip: str
    section: Section | None  # None for a key alone
    keys: tuple[str, ...]
    enabled: Condition
    checked: Condition | None  # None unless it shows a tick
    run: Handler
    icon: str  # the name of a Material Design icon, or empty


COMMANDS: dict[str, Command] = {}


def command(
    command_id: str,
    title: str,
    section: Section | None,
    *,
    keys: Sequence[str] = (),
    enabled: Condition = always,
    checked: Condition | None = None,
    tip: str = "",
    icon: str = "",
) -> Callable[[Handler], Handler]:
    """Without a `tip`, the function's docstring is the tooltip."""

    def register(run: Handler) -> Handler:
        if command_id in COMMANDS:
            raise ValueError(f"Two commands have the id {command_id}")
        tooltip = tip or run.__doc__ or title
        COMMANDS[command_id] = Command(command_id, title, tooltip, section, tuple(keys), enabled, checked, run, icon)
        return run

    return register


def commands_in(section: Section) -> list[Command]:
    """In the order of their declarations."""
    return [found for found in COMMANDS.values() if found.section is section]
