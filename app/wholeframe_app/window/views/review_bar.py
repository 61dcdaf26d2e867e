"""How far the review has got, and how many it aims to keep."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from wholeframe.library.review import Outcome
from wholeframe_app.window import theme
from wholeframe_app.window.controllers.review import ReviewSession
from wholeframe_app.window.parts.controls import column, holding, keeping_its_keys, label, named, row
from wholeframe_app.window.workspace import Workspace

_COLOURS = {
    Outcome.OPEN: theme.BACKDROP,
    Outcome.SUGGESTED: theme.PICKED,
    Outcome.PASSED: theme.DIM,
    Outcome.KEPT: theme.ACCENT,
}


class Timeline(QWidget):
    """The moments from left to right, each in the colour of its outcome. A click goes to one."""

    def __init__(self, session: ReviewSession) -> None:
        super().__init__()
        self._session = session
        self.outcomes, self.at = np.zeros(0, int), 0
        self.setFixedHeight(18)
        self.setAccessibleName("Moments")
        self.setToolTip("Bright blue is kept, dark blue suggested, and grey passed over. Click to go there")

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (count := len(self.outcomes)):
            return
        shown = self.outcomes[np.linspace(0, count, min(count, self.width() // 2), endpoint=False).astype(int)]
        width, starts = self.width() / len(shown), np.flatnonzero(np.diff(shown, prepend=0))
        with QPainter(self) as painter:
            for start, end in zip(starts.tolist(), [*starts[1:].tolist(), len(shown)], strict=True):
                painter.fillRect(QRectF(start * width, 5, (end - start) * width, 8), _COLOURS[shown[start]])
            painter.fillRect(QRectF((self.at + 0.5) * self.width() / count - 1, 0, 3, self.height()), theme.INK)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.go_to(int(event.position().x() * len(self.outcomes) / self.width()))


class ReviewBar(QWidget):
    """The timeline, the counts, and the field in which the target can be changed."""

    def __init__(self, space: Workspace, session: ReviewSession) -> None:
        super().__init__()
        self._space, self._session = space, session
        self.timeline, self.place, self.kept = Timeline(session), label(), label()
        self.target = keeping_its_keys(named(QSpinBox(minimum=1, maximum=10**6), "How many to keep"))
        self.target.setKeyboardTracking(False)
        self.target.setToolTip("The moments still to come are refilled around your choices (B)")
        self.target.valueChanged.connect(session.set_target)
        for text, width in ((self.place, 260), (self.kept, 96)):  # so that the timeline keeps its length
            text.setFixedWidth(width)
        self.kept.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        line = row(self.place, self.timeline, self.kept, self.target)
        line.setContentsMargins(10, 4, 10, 4)
        line.setStretch(1, 1)
        self.setLayout(column(holding(line, "side")))
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        table, current = self._space.table, self._space.current
        if current is None or not self._session.is_on_show:
            return
        outcomes, at = self._session.outcomes(), int(table["burst"][current])
        self.timeline.outcomes, self.timeline.at = outcomes, at
        self.timeline.update()
        chapter = f"  ·  Chapter {table['chapter'][current] + 1}" if len(table["chapter_starts"]) > 1 else ""
        self.place.setText(f"Moment {at + 1:,} of {len(outcomes):,}{chapter}")
        self.kept.setText(f"{table['picked'].sum():,} kept of")
        if not self.target.hasFocus():
            self.target.blockSignals(True)
            self.target.setValue(self._session.target)
            self.target.blockSignals(False)
