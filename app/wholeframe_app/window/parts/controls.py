"""Short ways to make controls and lay them out. Labels made here never take text for markup."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QHBoxLayout, QLabel, QLayout, QPushButton, QVBoxLayout, QWidget

Part = QWidget | QLayout | None  # None stretches
STRETCH = None


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setObjectName(style)
    return made


def button(text: str, pressed: Callable[[], object], style: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setObjectName(style)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the photos
    made.clicked.connect(lambda: pressed())
    return made


def is_enter(event: QKeyEvent) -> bool:
    """Not Ctrl+Enter, which is a command's key and reaches a view only while that command is disabled."""
    with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not with_control


class _KeyKeeper(QObject):
    """Claims the keys that a field uses without saying so."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(is_enter(event) or event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down))
        return False


def keeping_its_keys[W: QWidget](field: W) -> W:
    """While it has the focus, Enter, Up and Down run no command."""
    field.installEventFilter(_KeyKeeper(field))
    return field


def named[W: QWidget](widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def holding(layout: QLayout, style: str = "") -> QWidget:
    made = QWidget()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def choice_of(name: str, options: dict, chosen: object = None) -> QComboBox:
    """`options` holds a title for each value."""
    box = named(QComboBox(), name)
    for value, title in options.items():
        box.addItem(title, value)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box
