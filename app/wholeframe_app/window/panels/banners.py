"""Lines of news at the foot of the window, one of each kind."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from wholeframe_app.window.parts.controls import button, column, holding, label, row

GOOD_NEWS_MS = 15_000


class Banners(QWidget):
    """A pile of notices with buttons. A new one replaces any of the same kind, and `shown` holds them by kind."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, QWidget] = {}
        self.setLayout(layout := column())
        layout.setSpacing(1)
        self._layout = layout

    def tell(self, kind: str, text: str, **choices: Callable[[], object]) -> None:
        """Each keyword is a button, with spaces for its underscores. Any button closes the banner."""
        self.drop(kind)
        words = label(text, wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        words.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        def press(chosen: Callable[[], object]) -> None:
            self.drop(kind)
            chosen()

        actions = choices or {"OK": lambda: None}
        buttons = [button(name.replace("_", " "), partial(press, chosen)) for name, chosen in actions.items()]
        line = row(words, *buttons, margin=6)
        line.setStretch(0, 1)
        self.shown[kind] = holding(line, "banner")
        self._layout.addWidget(self.shown[kind])

    def mention(self, kind: str, text: str, **choices: Callable[[], object]) -> None:
        """Good news, which goes away by itself."""
        self.tell(kind, text, **choices)
        timer = QTimer(self.shown[kind], singleShot=True)
        timer.timeout.connect(lambda: self.drop(kind))
        timer.start(GOOD_NEWS_MS)

    def drop_all(self) -> None:
        for kind in list(self.shown):
            self.drop(kind)

    def drop(self, kind: str) -> None:
        if banner := self.shown.pop(kind, None):
            banner.hide()
            banner.deleteLater()
