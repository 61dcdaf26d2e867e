"""The side panel: what is known about the current photo, plain words first."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from wholeframe.library.explaining import exif_text, findings
from wholeframe.signals import SCENES, SIGNALS
from wholeframe_app.window.panels.face_strip import FaceStrip
from wholeframe_app.window.panels.histogram import Histogram
from wholeframe_app.window.parts.bars import Bars, subnet_values
from wholeframe_app.window.parts.controls import STRETCH, column, holding, label, named
from wholeframe_app.window.workspace import Workspace


class DetailsPanel(QScrollArea):
    """The current photo's findings, faces, signals and camera settings."""

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space = space
        self._shown: tuple | None = None
        self.name = label(wrap=True)
        self.score = label(style="title")
        self.findings = label(style="strong", wrap=True)
        self.histogram = named(Histogram(), "Histogram")
        self.faces = FaceStrip(space)
        self.histogram.setFixedHeight(64)
        self.measures = Bars("Measures")
        self.subnets = Bars("Sub-network scores")
        self.scenes = Bars("Scenes")
        self.subnets.setToolTip("Each sub-network judges the whole frame through a grid of this size")
        self.exif = label(style="faint", wrap=True)
        scores = column(label("COMPOSITION, FINE TO COARSE", "heading"), self.subnets)
        scores.addLayout(column(label("SCENE", "heading"), self.scenes))
        self._scores = holding(scores)
        top = self.histogram, self.name, self.score, self.findings, self.faces, self.measures
        self._body = body = holding(
            column(*top, label("PHOTO", "heading"), self.exif, self._scores, STRETCH, margin=10), "side"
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

    def _refresh(self) -> None:
        space, photo = self._space, self._space.photo
        self._body.setVisible(photo is not None)
        if photo is None or space.current is None:
            return
        found = findings(space.table, space.current)  # which a mark on another frame of its burst can change
        if self._shown == (shown := (photo, found, id(space.table.grouping))):
            return
        self._shown = shown
        self.name.setText(self.fontMetrics().elidedText(photo.name, Qt.TextElideMode.ElideMiddle, 225))
        unscored = "Not scored yet" if photo.readable else "Not scored"
        self.score.setText(unscored if photo.score is None else f"Score {photo.score:.0f}")
        self.findings.setText("\n".join(found))
        self.findings.setVisible(bool(self.findings.text()))
        for part in (self.measures, self._scores):
            part.setVisible(photo.score is not None)
        prediction = photo.prediction
        measures = {field.title: getattr(photo, name) for name, field in SIGNALS.items() if field.bar}
        self.measures.show_values({name: value for name, value in measures.items() if value is not None})
        self.subnets.show_values(subnet_values(prediction.subnets))
        self.scenes.show_values(dict(zip(map(str.title, SCENES), prediction.scenes, strict=False)))
        self.exif.setText(exif_text(photo, space.table.clock_shifts.get(photo.camera, 0)))
