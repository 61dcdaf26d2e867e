"""The list of keys."""

from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from wholeframe_app.window import theme
from wholeframe_app.window.commands.registry import COMMANDS, Command
from wholeframe_app.window.dialogs.base import Dialog
from wholeframe_app.window.parts.controls import column, named

_COLUMNS = (("Photo", "Edit"), ("View",), ("Cull", "File", "Models", "Help"))
# Keys that the views handle themselves, or that are too many to list one by one.
_MORE = {
    "Photo": [("Shift with a mark", "Mark, and advance")],
    "View": [
        ("Up, Down", "Another line; in Crop, another suggestion"),
        ("Home, End, PgUp, PgDown", "Move through the grid"),
        ("Enter", "Open, or accept the crop"),
        ("Esc", "Back to the grid"),
    ],
    "Edit": [("Shift with an arrow", "Extend the selection")],
}


def _keys_text(declared: Command) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return " or ".join(QKeySequence(key).toString(native) for key in declared.keys if "Enter" not in key)


def _rows(menu: str) -> str:
    commands = [found for found in COMMANDS if found.keys and (found.menu or "").partition("/")[0] == menu]
    lines = [(_keys_text(found), found.title) for found in commands] + _MORE.get(menu, [])
    heading = f"<tr><td></td><td style='color: {theme.ACCENT.name()}'>&nbsp;<b>{menu.upper()}</b></td></tr>"
    return heading + "".join(
        f"<tr><td align=right><b>{escape(keys)}</b></td><td>&nbsp;{escape(title)}</td></tr>" for keys, title in lines
    )


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keys")
        tables = (f"<table cellpadding=3 cellspacing=0>{''.join(map(_rows, menus))}</table>" for menus in _COLUMNS)
        self.page = named(QTextBrowser(), "List of keys")
        self.page.setHtml(f"<table width=100%><tr>{''.join(f'<td>{table}</td>' for table in tables)}</tr></table>")
        self.setLayout(column(self.page, margin=10))
        self.resize(1240, 620)
