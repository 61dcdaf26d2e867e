"""Views, the current photo's marks, search, and finishing."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QHelpEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolBar, QToolButton, QToolTip, QWidget

from wholeframe_app.window import theme
from wholeframe_app.window.parts.badges import Target, mark_targets, paint_marks, target_at
from wholeframe_app.window.parts.controls import keeping_its_keys, named
from wholeframe_app.window.parts.icons import icon
from wholeframe_app.window.parts.painting import smooth_painter
from wholeframe_app.window.state import WindowState
from wholeframe_app.window.workspace import Workspace

NAMED_MODES = 3  # the first few have their names beside their icons


class MarkBar(QWidget):
    """The current photo's flag, stars and colour. A click does what the mark's key does, or takes the mark off."""

    def __init__(self, space: Workspace, action_for: Callable[[str, Any], QAction]) -> None:
        super().__init__()
        self._space, self._action_for = space, action_for
        self.setFixedSize(13 * 22, 22)
        self.setAccessibleName("Marks of the current photo")
        space.moved.connect(self.update)
        space.updated.connect(self.update)

    @property
    def targets(self) -> list[Target]:
        return mark_targets(self._space.photo, QRectF(self.rect()), True) if self._space.photo else []

    def paintEvent(self, event: QPaintEvent) -> None:
        if photo := self._space.photo:
            with smooth_painter(self) as painter:
                paint_marks(painter, photo, QRectF(self.rect()), True, True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (target := target_at(self.targets, event.position())) and self._space.photo:
            self._action_for(target.mark, target.toggled(self._space.photo)).trigger()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (target := target_at(self.targets, event.pos().toPointF())):
            QToolTip.showText(event.globalPos(), self._action_for(target.mark, target.value).toolTip(), self)
            return True
        return super().event(event)


class Toolbar(QToolBar):
    """The buttons for the modes and for finishing, around the marks and the search field."""

    def __init__(
        self, space: Workspace, state: WindowState, modes: list[QAction], marks: MarkBar, finishers: list[QAction]
    ) -> None:
        super().__init__("Tools", movable=False)
        self.marks = marks
        self.toggleViewAction().setVisible(False)
        self.setIconSize(QSize(20, 20))
        self.search = keeping_its_keys(named(QLineEdit(clearButtonEnabled=True), "Search"))
        self.search.setPlaceholderText("A name, or: bride laughing")
        self.search.addAction(icon("magnify", theme.FAINT), QLineEdit.ActionPosition.LeadingPosition)
        self.search.setFixedWidth(220)
        self.search.textChanged.connect(lambda text: setattr(state, "query", text))
        state.events.query.connect(self._show_query)

        self.addActions(modes)
        for widget in (self._spring(), marks, self._spring(), self.search):
            self.addWidget(widget)
        self.addActions(finishers)
        for action in (*modes[:NAMED_MODES], finishers[-1]):
            if isinstance(shown := self.widgetForAction(action), QToolButton):
                shown.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
                shown.setObjectName("primary" if action is finishers[-1] else "")
        space.arranged.connect(lambda: self.setVisible(len(space.table) > 0))
        self.hide()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _show_query(self, query: str) -> None:
        if query != self.search.text():  # else it was typed here, and the cursor must stay
            self.search.setText(query)

    def _spring(self) -> QWidget:
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        return spring
