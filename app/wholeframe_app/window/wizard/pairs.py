"""Giving labels by choosing between pairs."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QKeySequence, QShortcut

from wholeframe.catalog.choices import Choice
from wholeframe.training.dataset import FEWEST_LABELS
from wholeframe.training.pairs import most_telling_pair
from wholeframe_app.window.parts.controls import button, column, row
from wholeframe_app.window.parts.image_view import ImageView
from wholeframe_app.window.wizard.page import Draft, Page

GOOD_ROUND = 30


class PairsPage(Page):
    """Shows two photos of the open album at a time, and stores each choice in the catalog."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Which of these two do you prefer?")
        self.previews = [ImageView("Left photo", 240), ImageView("Right photo", 240)]
        self.buttons = [button("← This one", lambda: self._choose(0)), button("This one →", lambda: self._choose(1))]
        for preview, answer in zip(self.previews, self.buttons, strict=True):
            preview.clicked.connect(answer.click)
        self.undo_button = button("Undo ↑", self._undo)
        self.undo_button.setEnabled(False)
        self._answered: list[tuple[tuple[int, int], list[Choice]]] = []  # each pair, and what was said of it before
        self._pair: tuple[int, int] | None = None
        self._random = np.random.default_rng()
        answers = row(self.buttons[0], button("Neither ↓", self._ask), self.undo_button, self.buttons[1])
        layout = column(row(*self.previews), answers, self.status)
        self.setLayout(layout)
        layout.setStretch(0, 1)
        for key, act in (
            (Qt.Key.Key_Left, self.buttons[0].click),
            (Qt.Key.Key_Right, self.buttons[1].click),
            (Qt.Key.Key_Down, self._ask),
            (Qt.Key.Key_Up, self.undo_button.click),
        ):
            QShortcut(QKeySequence(key), self).activated.connect(act)

    def initializePage(self) -> None:
        self._table = table = self.draft.space.table
        self._rows = np.flatnonzero(table.usable() & (table["blinks"] == 0))  # a blink is no matter of taste
        self._embeddings = table.embeddings[self._rows]
        self._asked = list[tuple[int, int]]()
        self._ask()

    def _ask(self) -> None:
        if len(self._rows) < 5:
            self._clear()
            return self.status.setText("Open an album with at least five scored photos first.")
        scores, bursts = (self._table[name][self._rows] for name in ("score", "burst"))
        if not (pair := most_telling_pair(self._embeddings, scores, bursts, self._asked, self._random)):
            self._clear()
            return self.status.setText("That was the last pair in this album.")
        self._asked.append(pair)
        first, second = (self._table.photos[self._rows[index]].id for index in pair)
        self._show((first, second))

    def _clear(self) -> int:
        """No pair can be answered until the next is shown. Returns how many choices there are."""
        self._pair, count = None, len(self.library.catalog.choices())
        self.set_ready(count >= FEWEST_LABELS)
        self.undo_button.setEnabled(bool(self._answered))
        return count

    def _show(self, pair: tuple[int, int]) -> None:
        count = self._clear()
        self.status.setText(f"{count} chosen so far. {FEWEST_LABELS} are needed, and {GOOD_ROUND} or more work well.")
        photos = self.library.photos(pair)

        def show(images: list[QImage | None]) -> None:
            self._pair = pair
            for preview, image in zip(self.previews, images, strict=True):
                preview.show_image(image)

        side = round(max(self.wizard().width() / 2, self.wizard().height()) * self.devicePixelRatio())
        self.job.start(lambda task: [self.draft.space.images.read_large(photo, side) for photo in photos], show)

    def _choose(self, side: int) -> None:
        if pair := self._pair:
            self._answered.append((pair, self.library.catalog.choices(pair)))
            self.library.catalog.set_choices(pair, [(pair[side], pair[1 - side])])
            self._ask()

    def _undo(self) -> None:
        pair, before = self._answered.pop()
        self.library.catalog.set_choices(pair, before)
        self._show(pair)
