"""Crop suggestions for the current photo."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox

from wholeframe.analysis.crops.suggestions import SUGGESTIONS, Crop, CropSuggestions
from wholeframe.analysis.crops.windows import SHAPES, described, parse_shape
from wholeframe.catalog.records import Photo
from wholeframe.errors import UsageError
from wholeframe.geometry import Box
from wholeframe.jobs.composition import CropAnalysis
from wholeframe_app.window.parts.controls import STRETCH, button, column, holding, is_enter, label, named, row
from wholeframe_app.window.parts.image_view import ImageView
from wholeframe_app.window.parts.painting import draw_picture, fitted_rect
from wholeframe_app.window.state import DisplayOptions, WindowState
from wholeframe_app.window.tasks import Task, TaskSlot
from wholeframe_app.window.views.analysis_view import AnalysisView
from wholeframe_app.window.views.canvas import fitted_request
from wholeframe_app.window.views.crop_canvas import CropCanvas
from wholeframe_app.window.workspace import Workspace

SEARCH = "Try every window (slow)"
PREVIEW = QSize(112, 84)


def _headline(suggestions: CropSuggestions) -> str:
    if suggestions.whole.aesthetic is None:
        return "Checking the best crops…"
    return "A crop improves this photo." if suggestions.improving else suggestions.sentence


class CropView(AnalysisView):
    """The crop canvas, beside the controls that choose, score and accept a crop."""

    def __init__(self, space: Workspace, state: WindowState) -> None:
        super().__init__(space, "Crop suggestions")
        self.canvas = CropCanvas()
        self._scoring_box = TaskSlot(self)
        self._state = state
        self.analysis: CropAnalysis | None = None
        self._searching: Task | None = None
        self.shape = named(QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert), "Crop shape")
        self.shape.addItems(SHAPES)
        self.shape.setCurrentIndex(SHAPES.index(state.crop_shape))
        self.canvas.locked = parse_shape(state.crop_shape, 1) is not None
        self.shape.setToolTip("Choose a shape, or type one such as 5:7")
        self.choices = [button("", partial(self.choose, number), "preview") for number in range(SUGGESTIONS)]
        for choice in self.choices:
            choice.setCheckable(True)
            choice.setIconSize(PREVIEW)
            choice.setAccessibleName("A suggested crop")
            choice.setToolTip("Up and Down choose a crop")
        self.reading = label(wrap=True)
        self.map_switch = QCheckBox("Quality map")
        self.map_switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.map_switch.setToolTip("Each window's score at its centre, with the worst crop beside the best")
        self._best = ImageView("Best crop", 48)
        self._worst = ImageView("Worst crop", 48)
        self._captions = label(style="faint"), label(style="faint")
        self._extremes = holding(row(column(self._best, self._captions[0]), column(self._worst, self._captions[1])))
        self.accept_button = button("Accept (Enter)", self.accept, "primary")
        self.clear_button = button("Remove", self.clear)
        self.search_button = button(SEARCH, self.search)
        self.search_button.setToolTip("The paper's search: a window moved in 20 px steps, each scored as a photo")
        side = column(row(label("Shape"), self.shape), self.sentence, *self.choices, self.reading, margin=10)
        side.addLayout(column(row(self.accept_button, self.clear_button), self.map_switch, self._extremes, STRETCH))
        side.addWidget(self.search_button)
        panel = holding(side, "side")
        panel.setFixedWidth(310)
        self.setLayout(layout := row(self.canvas, panel))
        layout.setSpacing(0)

        self.shape.activated.connect(self._reshape)
        if edit := self.shape.lineEdit():
            edit.returnPressed.connect(self._reshape)
        self.map_switch.toggled.connect(self._redraw)
        self.canvas.changed.connect(self._read_box)
        self.canvas.released.connect(self._score_box)
        for changed in (space.updated, space.images.pictures.arrived, space.images.thumbnails.arrived):
            changed.connect(self._redraw)

    def begin(self, photo: Photo | None) -> None:
        self.analysis = self.canvas.suggestions = None
        self.canvas.box = photo.crop if photo else None
        self._scoring_box.cancel()
        self.reading.clear()
        self._redraw()
        if photo:
            self._suggest(photo, keep_box=photo.crop is not None)

    def _suggest(self, photo: Photo, keep_box: bool) -> None:
        shape, known = self._state.crop_shape, self.analysis

        def work(task: Task) -> CropSuggestions:
            analysis = known or CropAnalysis(self.space.library, photo, task.progress)
            suggestions = analysis.suggest(shape)
            task.post(self._show, analysis, suggestions, keep_box)
            return analysis.confirm(suggestions, task.progress)

        def confirmed(suggestions: CropSuggestions) -> None:
            first, photo = self.canvas.suggestions, self.space.photo
            offered = first and (first.improving or first.crops)[0].box
            untouched = self.canvas.box == offered and not (photo and photo.crop == offered)
            self._show(self.analysis, suggestions, keep_box or not untouched)

        self.run(work, confirmed)

    def _show(self, analysis: CropAnalysis | None, suggestions: CropSuggestions, keep_box: bool) -> None:
        self.analysis, self.canvas.suggestions = analysis, suggestions
        self.sentence.setText(_headline(suggestions))
        if not keep_box:
            self.canvas.box = (suggestions.improving or suggestions.crops)[0].box
        self._read_box()
        self._redraw()

    def _reshape(self) -> None:
        try:
            self.canvas.locked = parse_shape(self.shape.currentText(), 1) is not None
        except UsageError as error:
            return self.sentence.setText(str(error))
        self._state.crop_shape = self.shape.currentText().strip().lower()
        self.setFocus()
        if self.space.photo and self.space.photo.readable:
            self.canvas.box = None  # so that the Enter that ended the typing accepts nothing
            self._suggest(self.space.photo, keep_box=False)

    def search(self) -> None:
        analysis, shape = self.analysis, self._state.crop_shape
        if self._searching and self._searching.running:
            self.job.cancel()
            self.sentence.setText(_headline(self.canvas.suggestions) if self.canvas.suggestions else "")
        elif analysis:
            self._searching = task = self.run(
                lambda task: analysis.search(shape, task.progress), lambda found: self._show(analysis, found, False)
            )
            task.ended.connect(lambda: self.search_button.setText(SEARCH))
            self.search_button.setText("Stop")

    def _against_whole(self, crop: Crop) -> str:
        suggestions = self.canvas.suggestions
        assert suggestions is not None
        if suggestions.exhaustive and crop.aesthetic is None:  # a dragged crop's own pixels have yet to be judged
            return f"{described(crop.box)}."
        return f"{suggestions.judgement(crop)}. {described(crop.box)}."

    def _read_box(self) -> None:
        if self.analysis and self.canvas.suggestions and (box := self.canvas.box):
            crop = next((crop for crop in self.canvas.suggestions.crops if crop.box == box), None)
            self.reading.setText(self._against_whole(crop or Crop(box, self.analysis.score(box))))

    def _score_box(self) -> None:
        if (analysis := self.analysis) and (box := self.canvas.box):
            crop = Crop(box, analysis.score(box))

            def show(found: Crop) -> None:
                if box == self.canvas.box:
                    self.reading.setText(self._against_whole(found))

            self._scoring_box.start(lambda task: analysis.judged([crop])[0], show)
            self._redraw()

    def choose(self, number: int) -> None:
        if self.canvas.suggestions:
            self.canvas.box = self.canvas.suggestions.crops[number % len(self.canvas.suggestions.crops)].box
            self._read_box()
            self._redraw()

    def accept(self) -> None:
        if self.space.current is not None and self.canvas.box:
            self.space.mark("Crop", [self.space.current], crop=self.canvas.box)

    def clear(self) -> None:
        if self.space.current is not None:
            self.space.mark("Remove crop", [self.space.current], crop=None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        boxes = [crop.box for crop in self.canvas.suggestions.crops] if self.canvas.suggestions else []
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.choose(boxes.index(self.canvas.box) + step if self.canvas.box in boxes else 0)
        elif is_enter(event):
            self.accept()
        else:
            event.ignore()

    def _cut(self, box: Box) -> QImage:
        image = self.canvas.image or QImage(1, 1, QImage.Format.Format_RGB32)
        left, top, right, bottom = box.pixels(image.width(), image.height())
        return image.copy(QRect(left, top, right - left, bottom - top))

    def _preview(self, box: Box) -> QIcon:
        """All of one size, so that the words beside them line up."""
        (pixmap := QPixmap(PREVIEW * 2)).fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            if self.canvas.image:
                frame = fitted_rect((part := self._cut(box)).size(), QRectF(pixmap.rect()))
                draw_picture(painter, part, frame)
        return QIcon(pixmap)

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        photo = self.space.photo
        images = self.space.images
        canvas = self.canvas
        suggestions = self.canvas.suggestions
        canvas.image, canvas.show_map = None, self.map_switch.isChecked()
        if photo:
            request = fitted_request(photo, canvas, DisplayOptions())
            images.want_pictures(self, [(photo, request)])
            canvas.image = images.best_so_far(photo, request)
        canvas.update()
        crops = suggestions.crops if suggestions else []
        for number, choice in enumerate(self.choices):
            choice.setVisible(number < len(crops))
            if suggestions and number < len(crops):
                choice.setChecked(crops[number].box == canvas.box)
                choice.setText(suggestions.judgement(crops[number]).replace(", ", ",\n"))
                choice.setIcon(self._preview(crops[number].box))
        accepted = bool(photo and photo.crop and photo.crop == canvas.box)
        self.accept_button.setText("✓ Accepted" if accepted else "Accept (Enter)")
        self.accept_button.setEnabled(bool(canvas.box) and not accepted)
        self.clear_button.setEnabled(bool(photo and photo.crop))
        self._extremes.setVisible(bool(suggestions) and canvas.show_map)
        if suggestions and canvas.show_map:
            shown = zip(
                (self._best, self._worst), self._captions, ("Best", "Worst"), (crops[0], suggestions.worst), strict=True
            )
            for preview, caption, word, crop in shown:
                preview.show_image(self._cut(crop.box))
                caption.setText(word)
