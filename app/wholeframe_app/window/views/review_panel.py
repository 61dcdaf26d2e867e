"""What is suggested for the current moment and why, its faces, and the buttons that decide it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from wholeframe.library.explaining import findings, missing_text
from wholeframe.library.review import Moment
from wholeframe.wording import ordinal
from wholeframe_app.window.controllers.review import ReviewSession
from wholeframe_app.window.panels.face_sheet import FaceSheet
from wholeframe_app.window.parts.controls import button, column, holding, label, row
from wholeframe_app.window.workspace import Workspace

WITH_FACES, WITHOUT_FACES = 0.3, 300  # a share of the window's width; pixels


def _headline(moment: Moment) -> str:
    photo = moment.table.photos[moment.current]
    if picks := moment.picks:
        return "Kept" if picks == [moment.current] else f"{len(picks)} kept from this moment"
    if photo.reviewed:
        return "Passed over"
    if photo.score is None:
        return "Not scored yet" if photo.readable else "Cannot be shown"
    if moment.current in moment.suggested:
        return "Suggested"
    return "A rival of the suggested frame" if moment.suggested else "Not needed for your count"


class ReviewPanel(QWidget):
    """`actions` are those that go on, keep only this, keep, and keep none, in that order."""

    def __init__(self, space: Workspace, session: ReviewSession, actions: list[QAction]) -> None:
        super().__init__()
        self._space, self._session = space, session
        self.headline, self.reasons = label(style="title"), label(wrap=True)
        self.missing = label(style="warning", wrap=True)
        self.reasons.setFixedHeight(3 * self.reasons.fontMetrics().lineSpacing() + 6)  # so the faces stay put
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sheet = FaceSheet(space)
        go_on, keep_only, keep, keep_none = actions[:4]
        self.go_on = self._button(go_on, "", "primary")
        others = row(self._button(keep, "Keep this (K)"), self._button(keep_none, "Keep none (D)"))
        rest = self._button(keep_only, "Keep, and reject the rest (Shift+Enter)")
        parts = column(self.headline, self.reasons, self.sheet, self.missing, self.go_on, others, rest, margin=10)
        parts.setStretch(2, 1)
        self.setLayout(column(holding(parts, "side")))
        self.setFixedWidth(WITHOUT_FACES)
        session.changed.connect(self._refresh)

    def _button(self, action: QAction, text: str, style: str = "") -> QPushButton:
        made = button(text, action.trigger, style)
        made.setToolTip(action.toolTip())
        made.setAccessibleName(action.text())
        made.setEnabled(action.isEnabled())
        action.enabledChanged.connect(made.setEnabled)
        return made

    def _refresh(self) -> None:
        if not self._session.is_on_show:
            return
        table, moment = self._space.table, self._session.moment
        has_faces = bool((table["face_count"] > 0).any())
        self.setFixedWidth(max(WITHOUT_FACES, int(has_faces * WITH_FACES * self.window().width())))
        is_ready = self._session.suggested is not None
        self.headline.setText(_headline(moment) if is_ready else "Choosing…")
        ranks = table["burst_rank"][self._space.rivals(moment.current)]
        best = f"the {ordinal(int(ranks.argmin()) + 1)}"
        found = findings(table, moment.current, best) or ["The only frame of this moment"]
        self.reasons.setText(" ".join(f"{text.rstrip('.')}." for text in found))
        self.go_on.setText(f"{moment.go_on().title} (Enter)")
        self.missing.setText(missing_text(self._session.missing))
        self.missing.setVisible(bool(self.missing.text()))
