"""The list of keys."""

from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from wholeframe_app.window.commands.registry import COMMANDS
from wholeframe_app.window.dialogs.base import Dialog
from wholeframe_app.window.parts.controls import column, named


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keys")
        native = QKeySequence.SequenceFormat.NativeText
        lines = [
            (" or ".join(QKeySequence(key).toString(native) for key in found.keys if "Enter" not in key), found.title)
            for found in sorted(COMMANDS, key=lambda found: not (found.menu or "").startswith("Photo/"))
            if found.keys and not found.title.endswith("and advance")
        ]
        lines += [("Shift with a mark", "Mark, and advance"), ("Shift with an arrow", "Extend the selection")]
        lines += [("Up or Down", "In Crop, another suggestion"), ("Enter", "Open, or accept the crop"), ("Esc", "Back")]
        cells = [f"<td align=right><b>{escape(keys)}</b></td><td>{escape(title)}</td>" for keys, title in lines]
        depth = -(-len(cells) // 3)
        self.page = named(QTextBrowser(), "List of keys")
        rows = (f"<tr>{''.join(cells[at::depth])}</tr>" for at in range(depth))
        self.page.setHtml(f"<table cellpadding=4>{''.join(rows)}</table>")
        self.setLayout(column(self.page, margin=10))
        self.resize(1060, 560)
