"""Puts the commands' actions into menus."""

from PySide6.QtWidgets import QMenu, QMenuBar

from wholeframe_app.window.actions import CommandActions
from wholeframe_app.window.commands.sections import SECTIONS, SUBMENUS, Menu, Section


def _fill(menu: QMenu, sections: tuple[Section, ...], actions: CommandActions) -> None:
    needs_separator = False
    for section in sections:
        if needs_separator:
            menu.addSeparator()
        holder = menu.addMenu(SUBMENUS[section]) if section in SUBMENUS else menu
        holder.addActions(actions.of(section))
        needs_separator = section not in SUBMENUS


def build_menus(bar: QMenuBar, actions: CommandActions) -> dict[Menu, QMenu]:
    menus = {name: QMenu(name.value, bar) for name in Menu}
    for name, menu in menus.items():
        _fill(menu, SECTIONS[name], actions)
        bar.addMenu(menu)
    return menus
