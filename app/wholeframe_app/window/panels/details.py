"""The side panel: the current photo's faces, and plain words. Numbers fold away."""

from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from wholeframe.library.explaining import exif_text, findings
from wholeframe.signals import SCENES, SIGNALS
from wholeframe_app.window.panels.face_strip import FaceStrip
from wholeframe_app.window.panels.histogram import Histogram
from wholeframe_app.window.parts.bars import Bars, subnet_values
from wholeframe_app.window.parts.controls import STRETCH, column, holding, label, named
from wholeframe_app.window.parts.fold import Fold
from wholeframe_app.window.workspace import Workspace


class DetailsPanel(QScrollArea):
    """The current photo's faces, findings, signals and camera settings."""

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space = space
        self._shown: tuple | None = None
        self.name = label(style="faint")
        self.findings = label(style="reasons", wrap=True)
        self.histogram = named(Histogram(), "Histogram")
        self.faces = FaceStrip(space)
        self.histogram.setFixedHeight(64)
        self.measures = Bars("Measures")
        self.subnets = Bars("Sub-network scores")
        self.scenes = Bars("Scenes")
        self.subnets.setToolTip("Each sub-network judges the whole frame through a grid of this size")
        self.exif = label(style="faint", wrap=True)
        self.words = label(wrap=True)
        scores = Fold("Score", column(self.measures), is_open=True)
        self.score = scores.heading
        self._of_the_model = (
            Fold("Composition, fine to coarse", column(self.subnets)),
            Fold("Scene", column(self.scenes)),
        )
        folds = scores, Fold("Camera", column(self.histogram, self.exif), is_open=True), *self._of_the_model
        self._body = body = holding(
            column(self.name, self.faces, self.findings, self.words, *folds, STRETCH, margin=10), "side"
        )
        body.setFixedWidth(247)  # a long name must not widen it
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFixedWidth(258)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Details of the current photo")
        space.moved.connect(self._refresh)
        space.updated.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        space, photo = self._space, self._space.photo
        self._body.setVisible(photo is not None)
        if photo is None or space.current is None or not self.isVisible():
            return
        found = findings(space.table, space.current)  # which a mark on another frame of its burst can change
        if self._shown == (shown := (photo, found, id(space.table.grouping))):
            return
        self._shown = shown
        self.name.setText(self.fontMetrics().elidedText(photo.name, Qt.TextElideMode.ElideMiddle, 225))
        unscored = "Not scored yet" if photo.readable else "Not scored"
        self.score.setText(unscored if photo.score is None else f"Score {photo.score:.0f}")
        self.findings.setText("\n".join(f"• {text}" if len(found) > 1 else text for text in found))
        self.findings.setVisible(bool(self.findings.text()))
        words = photo.caption, ", ".join(photo.keywords), photo.creator and f"By {photo.creator}", photo.copyright
        self.words.setText("\n".join(shorten(text, 240, placeholder="…") for text in words if text))
        self.words.setVisible(any(words))
        for part in (self.measures, *self._of_the_model):
            part.setVisible(photo.score is not None)
        prediction = photo.prediction
        measures = {field.title: getattr(photo, name) for name, field in SIGNALS.items() if field.bar}
        self.measures.show_values({name: value for name, value in measures.items() if value is not None})
        self.subnets.show_values(subnet_values(prediction.subnets))
        self.scenes.show_values(dict(zip(map(str.title, SCENES), prediction.scenes, strict=False)))
        self.exif.setText(exif_text(photo, space.table.clock_shifts.get(photo.camera, 0)))
