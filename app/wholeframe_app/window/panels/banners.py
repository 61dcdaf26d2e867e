"""Notices, shown one at a time in a line of fixed height, so that they move nothing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.parts.controls import button, holding, label, row

GOOD_NEWS_MS = 15_000
HEIGHT = 36  # two lines
FITS = 130  # letters; a longer notice can be opened whole


class Banners(QStackedWidget):
    """The newest notice is on show, and the others wait behind it. `shown` holds them by kind, one of each.

    `changed` carries whether there are any.
    """

    changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, QWidget] = {}
        self.setFixedHeight(HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def tell(self, kind: str, text: str, **choices: Callable[[], object]) -> None:
        """Each keyword is a button, with spaces for its underscores. Any button closes the banner."""
        self.drop(kind)
        words = label(text, wrap=True)
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        def press(chosen: Callable[[], object]) -> None:
            self.drop(kind)
            chosen()

        actions = choices or {"OK": lambda: None}
        buttons = [button(name.replace("_", " "), partial(press, chosen)) for name, chosen in actions.items()]
        if len(text) > FITS or "\n" in text:
            buttons.insert(0, button("More…", lambda: message(self.window(), "Wholeframe", text), "quiet"))
        line = row(words, *buttons)
        line.setContentsMargins(8, 0, 4, 0)
        line.setStretch(0, 1)
        self.shown[kind] = holding(line, "banner")
        self.addWidget(self.shown[kind])
        self._show_newest()

    def mention(self, kind: str, text: str, **choices: Callable[[], object]) -> None:
        """Good news, which goes away by itself."""
        self.tell(kind, text, **choices)
        timer = QTimer(self.shown[kind], singleShot=True)
        timer.timeout.connect(lambda: self.drop(kind))
        timer.start(GOOD_NEWS_MS)

    def _show_newest(self) -> None:
        self.setCurrentIndex(self.count() - 1)
        self.changed.emit(bool(self.shown))

    def drop_all(self) -> None:
        for kind in list(self.shown):
            self.drop(kind)

    def drop(self, kind: str) -> None:
        if banner := self.shown.pop(kind, None):
            self.removeWidget(banner)
            banner.hide()
            banner.deleteLater()
            self._show_newest()
