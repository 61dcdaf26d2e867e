"""The current photo in the shapes that people deliver, and cropped, squashed and padded as in the paper."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFileDialog, QGridLayout, QSizePolicy, QWidget

from wholeframe.analysis.crops.comparison import ACCEPTED, DELIVERED, ORIGINAL, TRANSFORMS, Version, summary
from wholeframe.catalog.records import Photo
from wholeframe.files import write_new
from wholeframe.jobs.composition import CropAnalysis, fixed_input_models
from wholeframe.viewing.figures import comparison_sheet, png_bytes
from wholeframe_app.window.parts.bars import Bars, subnet_values
from wholeframe_app.window.parts.controls import STRETCH, button, column, label, row
from wholeframe_app.window.parts.image_view import ImageView
from wholeframe_app.window.parts.painting import from_pillow
from wholeframe_app.window.views.analysis_view import AnalysisView
from wholeframe_app.window.workspace import Workspace


class VersionCard(QWidget):
    """One version of the photo, with its heading and its scores."""

    def __init__(self) -> None:
        super().__init__()
        self.preview = ImageView("Version of the photo", 40)
        self.bars = Bars("Sub-network scores")
        self.title = label(style="strong")
        self.note = label(wrap=True)
        self.baselines = label(style="faint", wrap=True)
        self.bars.hide()
        for words in (self.title, self.note, self.baselines):
            words.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(layout := column(self.preview, self.title, self.note, self.bars, self.baselines, margin=6))
        layout.setStretch(0, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_version(self, version: Version) -> None:
        self.preview.show_image(from_pillow(version.image))
        self.title.setText(version.heading)
        self.note.setText(version.sentence)
        self.bars.show_values(subnet_values(version.prediction.subnets))
        self.baselines.setText("\n".join(f"{name}: {value:.0%}" for name, value in version.baselines.items()))
        self.baselines.setVisible(bool(version.baselines))


class CompositionView(AnalysisView):
    """Cards that show what other shapes, cropping, squashing and padding cost the current photo."""

    def __init__(self, space: Workspace) -> None:
        super().__init__(space, "Composition comparison")
        self.versions: list[Version] = []
        self.cards = {name: VersionCard() for name in (ORIGINAL, *DELIVERED, ACCEPTED, *TRANSFORMS)}
        self.with_bars = QCheckBox("Show the sub-networks")
        grid = QGridLayout()
        for place, card in enumerate(self.cards.values()):
            self.with_bars.toggled.connect(card.bars.setVisible)
            grid.addWidget(card, *divmod(place, 4))
            grid.setRowStretch(place // 4, 1)
        self.with_baselines = QCheckBox("Show my fixed-input baselines")
        self.with_baselines.toggled.connect(self.follow)
        self.save_button = button("Save as PNG…", self._ask_where)
        note = label("Each figure is the chance that the version is rated high.", "faint", wrap=True)
        top = row(column(self.sentence, note), self.with_bars, self.with_baselines, self.save_button)
        top.setStretch(0, 1)
        self.setLayout(layout := column(top, grid, STRETCH, margin=12))
        layout.setStretch(1, 100)

    def subject(self, photo: Photo) -> tuple:
        return *super().subject(photo), photo.crop, self.with_baselines.isChecked()

    def begin(self, photo: Photo | None) -> None:
        library, baselines = self.space.library, self.with_baselines.isChecked()
        self.with_baselines.setVisible(bool(fixed_input_models(library)))
        self._show([])
        if photo:
            self.run(
                lambda task: CropAnalysis(library, photo, task.progress).compare(task.progress, baselines, True),
                self._show,
            )

    def _show(self, versions: list[Version]) -> None:
        self.versions = versions
        self.save_button.setEnabled(bool(versions))
        for version in versions:
            self.cards[version.name].show_version(version)
        for name, card in self.cards.items():
            card.setVisible(any(version.name == name for version in versions))
        if versions:
            self.sentence.setText(summary(versions))

    def _ask_where(self) -> None:
        if photo := self.space.photo:
            start = str(Path.home() / f"{Path(photo.path).stem}-comparison.png")
            options = QFileDialog.Option.DontConfirmOverwrite  # a name that is taken gets a number
            if chosen := QFileDialog.getSaveFileName(self, "Save as PNG", start, "PNG (*.png)", options=options)[0]:
                self.save(photo, Path(chosen if chosen.lower().endswith(".png") else f"{chosen}.png"))

    def save(self, photo: Photo, target: Path) -> None:
        versions, model_name = self.versions, self.space.library.card.name
        self.run(
            lambda task: write_new(target, png_bytes(comparison_sheet(versions, photo.name, model_name))),
            lambda saved: self.sentence.setText(f"{summary(versions)} Saved as {saved.name}."),
        )
