"""Turns the declared commands into actions and menus."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from wholeframe_app.window.commands import (
    albums,
    application,
    crops,
    delivery,
    editing,
    marks,
    models,
    picks,
    searching,
    stacks,
    views,
)
from wholeframe_app.window.commands.registry import COMMANDS, MENUS, Command

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


_IN_MENU_ORDER = albums, delivery, application, editing, marks, stacks, views, picks, crops, searching, models
COMMANDS.sort(key=lambda declared: [module.__name__ for module in _IN_MENU_ORDER].index(declared.run.__module__))


def build_actions(window: "MainWindow") -> tuple[dict[str, QMenu], dict[str, QAction]]:
    """The menus and the actions, by title."""
    menus: dict[str, QMenu] = {title.replace("&", ""): QMenu(title, window) for title in MENUS}
    for menu in menus.values():
        window.menuBar().addMenu(menu)
    actions = {}

    def run(declared: Command) -> None:
        declared.run(window)
        window.refresh()

    for declared in COMMANDS:
        action = actions[declared.title] = QAction(declared.title, window, checkable=declared.checked is not None)
        action.setShortcuts([QKeySequence(key) for key in declared.keys])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        help_text = declared.run.__doc__ or declared.title
        action.setToolTip(f"{help_text} ({shortcut})" if shortcut else help_text)
        action.triggered.connect(lambda _=False, declared=declared: run(declared))
        window.addAction(action)
        if declared.menu:
            parent, _, title = declared.menu.partition("/")
            if declared.menu not in menus:
                menus[declared.menu] = QMenu(title, window)
                menus[parent].addMenu(menus[declared.menu])
            if declared.starts_group:
                menus[declared.menu].addSeparator()
            menus[declared.menu].addAction(action)
    return menus, actions


def refresh_actions(window: "MainWindow") -> None:
    for declared in COMMANDS:
        action = window.actions_by_title[declared.title]
        action.setEnabled(not declared.needs_photos or len(window.space.table) > 0)
        if declared.checked:
            action.setChecked(declared.checked(window))
