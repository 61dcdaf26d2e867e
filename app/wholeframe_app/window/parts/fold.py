"""A heading that opens and closes what is under it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSizePolicy, QToolButton, QWidget

from wholeframe_app.window import theme
from wholeframe_app.window.parts.controls import column, holding
from wholeframe_app.window.parts.icons import icon


class Fold(QWidget):
    """`heading` is checked while it is open."""

    def __init__(self, title: str, content: QLayout, is_open: bool = False) -> None:
        super().__init__()
        self.heading, self._body = QToolButton(), holding(content)
        self.heading.setText(title)
        self.heading.setObjectName("fold")
        self.heading.setCheckable(True)
        self.heading.setChecked(is_open)
        self.heading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.heading.toggled.connect(self._show)
        self.setLayout(column(self.heading, self._body))
        self._show(is_open)

    def _show(self, is_open: bool) -> None:
        self.heading.setIcon(icon("chevron-down" if is_open else "chevron-right", theme.FAINT))
        self._body.setVisible(is_open)
