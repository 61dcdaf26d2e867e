"""What to train, or which unfinished run to resume."""

from pathlib import Path

from PySide6.QtWidgets import QLayout

from wholeframe.jobs import training
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.training.request import Request
from wholeframe_app.window.parts.controls import STRETCH, button, column, holding, label, row
from wholeframe_app.window.parts.fold import Fold
from wholeframe_app.window.wizard.page import Draft, Options, Page, PageId
from wholeframe_app.window.wizard.source import page_after
from wholeframe_app.window.wizard.ways import QuickWays

INVITATION = (
    "Wholeframe can learn what you like, in seconds. You will see which photos would move before anything changes, "
    "and your marks are left alone."
)


class WhatPage(Page):
    """Offers to learn taste, the other presets under Advanced, and the latest unfinished run if there is one."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Learn my taste")
        self.options: Options[Preset] = Options(self)
        ours, papers = self._add_presets(from_paper=False), self._add_presets(from_paper=True)
        self.options.by_key[Preset.TASTE].setChecked(True)
        self.resume_button = button("Resume it", self._resume, "primary")
        self._offer = holding(
            row(self.status, STRETCH, self.resume_button, button("Discard it", self._discard), margin=6), "banner"
        )
        self.status.setWordWrap(False)
        sides = row(
            column(label("FOR CULLING", "heading"), *ours, STRETCH),
            column(label("FROM THE PAPER", "heading"), *papers, STRETCH),
        )
        self.advanced = Fold("Advanced: other labels and models, the paper's networks, settings and curves", sides)
        self.ways = QuickWays(self)
        self.advanced.heading.toggled.connect(self.ways.setHidden)
        self.setLayout(layout := column(self._offer, label(INVITATION, wrap=True), self.ways, self.advanced, STRETCH))
        layout.setStretchFactor(self.ways, 100)
        self._unfinished: list[tuple[Request, Path]] = []
        self._look_for_unfinished()

    def _add_presets(self, from_paper: bool) -> list[QLayout]:
        return [
            self.options.add(preset, config.title, config.about)
            for preset, config in PRESETS.items()
            if config.from_paper == from_paper
        ]

    def _look_for_unfinished(self) -> None:
        self._unfinished = training.unfinished(self.library)
        self._offer.setVisible(bool(self._unfinished))
        if self._unfinished:
            self.status.setText(
                f"A run of “{PRESETS[self._unfinished[0][0].preset].title}” was left before it was saved."
            )

    def _resume(self) -> None:
        self.draft.request, self.draft.resuming = self._unfinished[0][0], True
        self.draft.advanced = self.draft.request.preset != Preset.TASTE
        self.wizard().next()

    def _discard(self) -> None:
        training.discard(self._unfinished[0][1])
        self._look_for_unfinished()

    def validatePage(self) -> bool:
        if not self.draft.resuming:
            self.draft.advanced = self.advanced.heading.isChecked()
            quick = Request(Preset.TASTE, source=self.ways.options.chosen)
            self.draft.request = Request(self.options.chosen) if self.draft.advanced else quick
        return True

    def nextId(self) -> int:
        if self.draft.resuming:
            return PageId.REVIEW
        return PageId.SOURCE if self.advanced.heading.isChecked() else page_after(self.ways.options.chosen)
