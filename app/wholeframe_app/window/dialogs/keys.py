"""The list of keys."""

from html import escape

from PySide6.QtWidgets import QTextBrowser, QWidget

from wholeframe_app.window import theme
from wholeframe_app.window.dialogs.base import Dialog
from wholeframe_app.window.parts.controls import column, named

KeyLines = list[tuple[str, str]]  # the keys, and what they do


def _rows(heading: str, lines: KeyLines) -> str:
    rows = [f"<tr><td></td><td style='color: {theme.ACCENT.name()}'>&nbsp;<b>{heading}</b></td></tr>"]
    for keys, title in lines:
        rows.append(f"<tr><td align=right><b>{escape(keys)}</b></td><td>&nbsp;{escape(title)}</td></tr>")
    return "".join(rows)


def _column(groups: dict[str, KeyLines]) -> str:
    rows = "".join(_rows(heading, lines) for heading, lines in groups.items())
    return f"<td><table cellpadding=3 cellspacing=0>{rows}</table></td>"


class KeysDialog(Dialog):
    """Lists keys in columns, each of which has lines under headings."""

    def __init__(self, parent: QWidget, columns: list[dict[str, KeyLines]]) -> None:
        super().__init__(parent, "Keys")
        self.page = named(QTextBrowser(), "List of keys")
        self.page.setHtml(f"<table width=100%><tr>{''.join(map(_column, columns))}</tr></table>")
        self.setLayout(column(self.page, margin=10))
        self.resize(1240, 620)
