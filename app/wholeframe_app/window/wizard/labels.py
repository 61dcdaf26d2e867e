"""Giving labels by choosing between pairs, and looking over the labels before training."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit

from wholeframe.jobs.labelling import Gathered, gather
from wholeframe.signals import SCENES
from wholeframe.training.dataset import FEWEST_LABELS
from wholeframe.training.pairs import most_telling_pair
from wholeframe.wording import listed
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.widgets import STRETCH, Still, button, column, label, named, row
from wholeframe_app.window.wizard.page import Draft, Page, PageId

GOOD_ROUND = 30
SAMPLES = 5


class PairsPage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Which of these two do you prefer?")
        self.stills = [Still("Left photo", 240), Still("Right photo", 240)]
        self.buttons = [button("← This one", lambda: self._choose(0)), button("This one →", lambda: self._choose(1))]
        self._pair: tuple[int, int] | None = None
        self._random = np.random.default_rng()
        self.setLayout(
            layout := column(
                row(*self.stills), row(self.buttons[0], button("Neither ↓", self._ask), self.buttons[1]), self.status
            )
        )
        layout.setStretch(0, 1)
        for key, act in (
            (Qt.Key.Key_Left, self.buttons[0].click),
            (Qt.Key.Key_Right, self.buttons[1].click),
            (Qt.Key.Key_Down, self._ask),
        ):
            QShortcut(QKeySequence(key), self).activated.connect(act)

    def initializePage(self) -> None:
        self._sheet = sheet = self.draft.space.sheet
        self._rows = np.flatnonzero(sheet.usable())
        self._embeddings, self._asked = sheet.embeddings[self._rows], list[tuple[int, int]]()
        self._ask()

    def _ask(self) -> None:
        self._pair, count = None, len(self.library.catalog.choices())
        self.set_ready(count >= FEWEST_LABELS)
        if len(self._rows) < 5:
            return self.status.setText("Open an album with at least five scored photos first.")
        self.status.setText(f"{count} chosen so far. {FEWEST_LABELS} are needed, and {GOOD_ROUND} or more work well.")
        pair = most_telling_pair(self._embeddings, self._sheet["score"][self._rows], self._asked[-200:], self._random)
        self._asked.append(pair)
        photos = [self._sheet.photos[self._rows[index]] for index in pair]

        def show(images: list[QImage | None]) -> None:
            self._pair = photos[0].id, photos[1].id
            for still, image in zip(self.stills, images, strict=True):
                still.show_image(image)

        self.job.start(lambda task: [self.draft.space.images.read_thumbnail(photo).image for photo in photos], show)

    def _choose(self, side: int) -> None:
        if self._pair:
            self.library.catalog.choose(self._pair[side], self._pair[1 - side])
            self._ask()


class ReviewPage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "The labels")
        self.status.setObjectName("strong")
        self._headings = [label(style="heading") for _ in range(2)]
        self.stills = [[Still("Sample photo", 100) for _ in range(SAMPLES)] for _ in range(2)]
        self.left_out = named(QPlainTextEdit(readOnly=True), "Files left out")
        self.left_out.setMaximumHeight(90)
        samples = [column(heading, row(*stills)) for heading, stills in zip(self._headings, self.stills, strict=True)]
        self.setLayout(column(self.status, self.bar, *samples, self.left_out, STRETCH))

    def initializePage(self) -> None:
        request = self.draft.request
        self.left_out.hide()
        self.status.setText("Reading the labels…")
        self._show_samples([("", []), ("", [])])

        def work(task: Task) -> Gathered:
            gathered = gather(self.library, request, task.progress)
            data, order = gathered.data, np.argsort(-gathered.data.values, kind="stable")
            groups = [("RATED HIGHEST", order), ("RATED LOWEST", order[::-1])]
            if request.source == "choices":
                groups = [("PREFERRED", data.pairs[:, 0]), ("PASSED OVER", data.pairs[:, 1])]
            elif request.preset == "scene":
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
        for heading, stills, (title, images) in zip(self._headings, self.stills, groups, strict=True):
            heading.setText(title)
            for index, still in enumerate(stills):
                still.show_image(images[index] if index < len(images) else None)

    def _show(self, gathered: Gathered) -> None:
        self.draft.gathered, missing = gathered, gathered.left_out
        self.status.setText(gathered.balance(self.draft.request) + f" Left out: {len(missing):,}." * bool(missing))
        self.left_out.setPlainText(listed(missing))
        self.left_out.setVisible(bool(missing))
        self.set_ready(True)

    def cleanupPage(self) -> None:
        super().cleanupPage()
        self.draft.resuming = False

    def nextId(self) -> int:
        return PageId.TRAINING if self.draft.resuming else PageId.SETTINGS
