"""Looking over the labels before training."""

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QPlainTextEdit

from wholeframe.jobs.labelling import LabelledPhotos, gather
from wholeframe.nets.presets import Preset
from wholeframe.signals import SCENES
from wholeframe.training.options import LabelSource
from wholeframe.wording import listed
from wholeframe_app.window.parts.controls import STRETCH, column, label, named, row
from wholeframe_app.window.parts.image_view import ImageView
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.wizard.page import Draft, Page, PageId

SAMPLES = 5


class ReviewPage(Page):
    """Gathers the labels, and shows their balance, samples of both ends, and what was left out."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "What it will learn from")
        self.status.setObjectName("strong")
        self._headings = [label(style="heading") for _ in range(2)]
        self.previews = [[ImageView("Sample photo", 135) for _ in range(SAMPLES)] for _ in range(2)]
        self.left_out = named(QPlainTextEdit(readOnly=True), "Files left out")
        self.left_out.setMaximumHeight(90)
        samples = [
            column(heading, row(*previews)) for heading, previews in zip(self._headings, self.previews, strict=True)
        ]
        self.setLayout(column(self.status, self.bar, *samples, self.left_out, STRETCH))

    def initializePage(self) -> None:
        request = self.draft.request
        self.left_out.hide()
        self.status.setText("Reading the labels…")
        self._show_samples([("", []), ("", [])])

        def work(task: Task) -> LabelledPhotos:
            gathered = gather(self.library, request, task.progress)
            data = gathered.data
            order = np.argsort(-gathered.data.values, kind="stable")
            groups = [("RATED HIGHEST", order), ("RATED LOWEST", order[::-1])]
            if request.source == LabelSource.CHOICES:
                groups = [("PREFERRED", data.pairs[:, 0]), ("PASSED OVER", data.pairs[:, 1])]
            elif request.preset == Preset.SCENE:
                groups = [
                    (SCENES[int(code)].upper(), np.flatnonzero(data.values == code))
                    for code in data.values[order[[0, -1]]]
                ]
            read = self.draft.space.images.read_thumbnail
            task.post(
                self._show_samples,
                [(title, [read(gathered.photos[n]).image for n in rows[:SAMPLES]]) for title, rows in groups],
            )
            return gathered

        self.run(work, self._show)

    def _show_samples(self, groups: list[tuple[str, list[QImage | None]]]) -> None:
        for heading, previews, (title, images) in zip(self._headings, self.previews, groups, strict=True):
            heading.setText(title)
            for index, preview in enumerate(previews):
                preview.show_image(images[index] if index < len(images) else None)

    def _show(self, gathered: LabelledPhotos) -> None:
        self.draft.gathered, missing = gathered, gathered.left_out
        left_out = f" Left out: {len(missing):,}." if missing else ""
        self.status.setText(gathered.balance(self.draft.request) + left_out)
        self.left_out.setPlainText(listed(missing))
        self.left_out.setVisible(bool(missing))
        self.set_ready(True)

    def cleanupPage(self) -> None:
        super().cleanupPage()
        self.draft.resuming = False

    def nextId(self) -> int:
        return PageId.TRAINING if self.draft.resuming or not self.draft.advanced else PageId.SETTINGS
