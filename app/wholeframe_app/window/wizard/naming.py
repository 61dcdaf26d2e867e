"""Which photos the new model would move, and its name."""

from itertools import zip_longest

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QLineEdit

from wholeframe.errors import UsageError
from wholeframe.jobs.moves import Move, moves
from wholeframe.library.models import check_name
from wholeframe.nets.presets import PRESETS
from wholeframe.training.metrics import is_better
from wholeframe.wording import ordinal
from wholeframe_app.window.parts.controls import STRETCH, column, holding, label, named, row
from wholeframe_app.window.parts.image_view import ImageView
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.wizard.page import Draft, Page

SHOWN = 5
_IN_PLAIN_WORDS = {
    True: "On photos that it was not shown, it agrees with you better than the model in use does.",
    False: "So far it agrees with you no better than the model in use does. More marks or choices usually help.",
    None: "There were too few photos to check it on. See whether you agree with it.",
}


class NamePage(Page):
    """Shows the open album's greatest moves. Asks for the model's name, and whether to rank with it."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "What would change")
        self.name = named(QLineEdit(maxLength=60), "Name of the model")
        self.activate = QCheckBox("Rank my photos with it")
        self.name.textChanged.connect(self._check)
        note = label("Your marks are left alone, and the Models menu switches back at any time.", "faint", wrap=True)
        self.conclusion = label(style="strong", wrap=True)
        self.previews = [[(ImageView("Photo", 110), label(style="faint")) for _ in range(SHOWN)] for _ in range(2)]
        rises, falls = (
            row(*(column(preview, row(STRETCH, words, STRETCH)) for preview, words in line)) for line in self.previews
        )
        self._moves = holding(column(label("WOULD RISE", "heading"), rises, label("WOULD FALL", "heading"), falls))
        naming = row(label("Name"), self.name, self.activate)
        self.setLayout(column(self.conclusion, self._moves, STRETCH, naming, note, self.status))

    def initializePage(self) -> None:
        assert self.draft.trained is not None
        self.name.setText(PRESETS[self.draft.request.preset].title)
        metrics = self.draft.trained[0].metrics
        better = is_better(metrics["new"], metrics["current"])
        conclusion = metrics["conclusion"] if self.draft.advanced else _IN_PLAIN_WORDS[better]
        self.activate.setChecked(better is not False)
        self._show([])
        card, folder = self.draft.trained
        space, photos = self.draft.space, list(self.draft.space.table.photos)

        def work(task: Task) -> list[list[tuple[Move, QImage | None]]]:
            found = moves(self.library, card, folder, photos)
            lines = (
                [one for one in found if one.after < one.before],
                [one for one in found[::-1] if one.after > one.before],
            )
            return [[(one, space.images.read_thumbnail(one.photo).image) for one in line[:SHOWN]] for line in lines]

        if card.needs_pixels:
            self.conclusion.setText(f"{conclusion} What moves will show once it has read your photos.")
        else:
            self.conclusion.setText(conclusion)
            self.job.start(work, self._show).failed.connect(self.status.setText)

    def _show(self, lines: list[list[tuple[Move, QImage | None]]]) -> None:
        self._moves.setVisible(any(lines))
        for previews, line in zip(self.previews, lines, strict=False):
            for (preview, words), shown in zip_longest(previews, line):
                preview.show_image(shown and shown[1])
                words.setText(f"{ordinal(shown[0].before)} → {ordinal(shown[0].after)}" if shown else "")

    def _check(self) -> None:
        try:
            taken = check_name(self.name.text()) in [card.name for card in self.library.models.all()]
            self.status.setText("The model that has this name now will be kept as an earlier one." if taken else "")
            self.set_ready(True)
        except UsageError as error:
            self.status.setText(str(error))
            self.set_ready(False)
