"""The Help menu."""

from PySide6.QtGui import QKeySequence

import wholeframe
from wholeframe_app.logs import log_folder
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import Command, command, commands_in
from wholeframe_app.window.commands.sections import SECTIONS, Menu, Section
from wholeframe_app.window.dialogs.keys import KeyLines, KeysDialog
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.parts.desktop import open_path

_COLUMNS = ((Menu.PHOTO, Menu.EDIT, Menu.PEOPLE), (Menu.VIEW,), (Menu.CULL, Menu.FILE, Menu.MODELS, Menu.HELP))
# Keys that the views handle themselves, or that are too many to list one by one.
_MORE_KEYS = {
    Menu.PHOTO: [("Shift with a mark", "Mark, and advance")],
    Menu.VIEW: [
        ("Up, Down", "Another line; in Crop, another suggestion"),
        ("Home, End, PgUp, PgDown", "Move through the grid"),
        ("Enter", "Open, or accept the crop"),
        ("Esc", "Back to the grid"),
    ],
    Menu.EDIT: [("Shift with an arrow", "Extend the selection")],
}


def _keys_text(declared: Command) -> str:
    keys = [key for key in declared.keys if "Enter" not in key]  # the keypad's twin of Return
    return " or ".join(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)


def _key_lines(menu: Menu) -> KeyLines:
    commands = [found for section in SECTIONS[menu] for found in commands_in(section)]
    lines = [(_keys_text(found), found.title) for found in commands if found.keys]
    return lines + _MORE_KEYS.get(menu, [])


@command("help.keys", "Keys", Section.HELP, keys=["?", "F1"])
def list_keys(context: Context) -> None:
    columns = [{menu.name: _key_lines(menu) for menu in menus} for menus in _COLUMNS]
    KeysDialog(context.parent, columns).show()


@command("help.logs", "Show the log folder", Section.HELP)
def show_logs(context: Context) -> None:
    open_path(log_folder())


@command("help.about", "About Wholeframe", Section.HELP)
def about(context: Context) -> None:
    text = (
        f"Wholeframe {wholeframe.__version__}\n\nA local photo culler that judges the whole frame, after Mai, Jin and "
        "Liu's “Composition-preserving Deep Photo Aesthetics Assessment” (CVPR 2016).\n\nYour photos never leave "
        "this computer. Free software under the GNU General Public License, version 3 or later, with no warranty."
    )
    message(context.parent, "About Wholeframe", text)
