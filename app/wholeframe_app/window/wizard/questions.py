"""What to train, from what, and how."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox

from wholeframe.jobs import training
from wholeframe.jobs.labelling import suitable_sources
from wholeframe.nets.presets import PRESETS
from wholeframe.training.dataset import Request
from wholeframe.training.estimates import Estimate
from wholeframe_app.window.dialogs import choice_of
from wholeframe_app.window.widgets import STRETCH, PathField, button, column, holding, label, named, row
from wholeframe_app.window.wizard.page import Draft, Options, Page, PageId


class WhatPage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "What would you like to train?")
        self.options = Options(self)
        ours, papers = (
            [
                self.options.add(key, preset.title, preset.about)
                for key, preset in PRESETS.items()
                if preset.from_paper == side
            ]
            for side in (False, True)
        )
        self.options.by_key["taste"].setChecked(True)
        self.resume_button = button("Resume it", self._resume, "primary")
        self._offer = holding(
            row(self.status, self.resume_button, button("Discard it", self._discard), margin=6), "banner"
        )
        self.status.setWordWrap(False)
        sides = row(
            column(label("FOR CULLING", "heading"), *ours, STRETCH),
            column(label("FROM THE PAPER", "heading"), *papers, STRETCH),
        )
        self.setLayout(column(self._offer, sides))
        self._unfinished: list[tuple[Request, Path]] = []
        self._look_for_unfinished()

    def _look_for_unfinished(self) -> None:
        self._unfinished = training.unfinished(self.library)
        self._offer.setVisible(bool(self._unfinished))
        if self._unfinished:
            self.status.setText(f"A run of “{PRESETS[self._unfinished[0][0].preset].title}” was not finished.")

    def _resume(self) -> None:
        self.draft.request, self.draft.resuming = self._unfinished[0][0], True
        self.wizard().next()

    def _discard(self) -> None:
        training.discard(self._unfinished[0][1])
        self._look_for_unfinished()

    def validatePage(self) -> bool:
        if not self.draft.resuming:
            self.draft.request = Request(self.options.chosen)
        return True

    def nextId(self) -> int:
        return PageId.REVIEW if self.draft.resuming else PageId.SOURCE


class SourcePage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "What should it learn from?")
        self.options = Options(self)
        sources = [
            self.options.add(
                "marks", "My stars and picks", "From every album, with those read from Lightroom's sidecars."
            ),
            self.options.add("choices", "Which of these two?", "A quick round of pairs from the open album."),
            self.options.add(
                "folders", "Folders named by class", "good and bad, or 1 to 5; for scenes, their seven names."
            ),
            self.options.add("labels", "A CSV", "With the columns file and score; for scenes, file and scene."),
            self.options.add("ava", "The AVA data set", "A folder with AVA.txt and images."),
        ]
        self.place, self.test_list = (
            PathField("Folder or file of labels"),
            PathField("AVA's test list", "All files (*)"),
        )
        self.test_list.edit.setPlaceholderText("generic_test.jpgl if it is there, else a random part")
        self.delta = choice_of("Delta", {0.0: "δ = 0: train on all", 1.0: "δ = 1: not on means from 4 to 6"})
        self._form = QFormLayout()
        for title, field in (("Where", self.place), ("Test list", self.test_list), ("Ambiguous photos", self.delta)):
            self._form.addRow(title, field)
        self.setLayout(column(*sources, self._form, STRETCH))
        self.options.buttonToggled.connect(lambda _, checked: self._refresh() if checked else None)
        self.place.edit.textChanged.connect(self._refresh)

    def initializePage(self) -> None:
        suitable = suitable_sources(self.draft.request.preset)
        for key, option in self.options.by_key.items():
            option.setEnabled(key in suitable)
        self.options.by_key[suitable[0]].setChecked(True)

    def _refresh(self) -> None:
        source = self.options.chosen
        on_disk = source not in ("marks", "choices")
        self.place.pattern = "CSV (*.csv *.tsv *.txt)" if source == "labels" else ""
        for line, shown in enumerate((on_disk, source == "ava", source == "ava")):
            self._form.setRowVisible(line, shown)
        self.draft.change(source=source, path=self.place.path if on_disk else "")
        self.set_ready(bool(self.place.path) or not on_disk)

    def validatePage(self) -> bool:
        self._refresh()
        of_ava = self.options.chosen == "ava"
        self.draft.change(test_list=self.test_list.path if of_ava else "", delta=self.delta.currentData() * of_ava)
        return True

    def nextId(self) -> int:
        return PageId.PAIRS if self.draft.request.source == "choices" else PageId.REVIEW


class SettingsPage(Page):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Ready to train")
        self._about, self.advanced = label(wrap=True), QCheckBox("Show advanced settings")
        self.status.setObjectName("strong")
        self.trunk = choice_of(
            "Trunk", {"vgg16": "VGG-16, as in the paper", "default": "Wholeframe's own, which is quicker"}
        )
        self.frozen = QCheckBox("Freeze the trunk (without a GPU, nothing else will finish)")
        self.epochs, self.seed = (
            named(QSpinBox(minimum=1, maximum=1000), "Epochs"),
            named(QSpinBox(maximum=10**6), "Seed"),
        )
        self.optimiser = choice_of("Optimiser", {"adamw": "AdamW", "sgd": "The paper's SGD, at a fixed 0.05"})
        self.batch = named(QSpinBox(maximum=1024), "Batch size")
        self.batch.setSpecialValueText("Automatic")
        self._paper, self._form = QFormLayout(), QFormLayout()
        self._paper.addRow("Trunk", self.trunk)
        self._paper.addRow("", self.frozen)
        for title, field in (("Epochs", self.epochs), ("Optimiser", self.optimiser), ("Batch size", self.batch)):
            self._form.addRow(title, field)
        self._form.addRow("Seed of the split", self.seed)
        self._paper_box, folded = holding(self._paper), holding(self._form)
        self.setLayout(column(self._about, self.status, self._paper_box, self.advanced, folded, STRETCH))
        folded.hide()
        self.advanced.toggled.connect(folded.setVisible)
        for changed in (self.trunk.activated, self.frozen.clicked, self.optimiser.activated):
            changed.connect(self._estimate)
        for box in (self.epochs, self.batch, self.seed):
            box.valueChanged.connect(self._estimate)

    def initializePage(self) -> None:
        request = self.draft.request
        preset = PRESETS[request.preset]
        self._about.setText(f"{preset.title}. {preset.about} You can go on culling while it trains.")
        self._paper_box.setVisible(preset.from_paper)
        for line in range(3):
            self._form.setRowVisible(line, request.preset != "taste")
        self.frozen.setChecked(True)
        self.epochs.setValue(request.epoch_count)
        self._estimate()

    def _estimate(self) -> None:
        draft, from_paper = self.draft, PRESETS[self.draft.request.preset].from_paper
        trunk = self.trunk.currentData() if from_paper else "default"
        self.frozen.setEnabled(trunk != "default")
        draft.change(trunk=trunk, frozen=self.frozen.isChecked() or trunk == "default", epochs=self.epochs.value())
        draft.change(
            optimiser=self.optimiser.currentData(), batch_size=self.batch.value() or None, seed=self.seed.value()
        )
        request, gathered = draft.request, draft.gathered
        assert gathered is not None
        self.run(lambda task: training.cost(self.library, request, gathered), self._show)

    def _show(self, estimate: Estimate) -> None:
        self.status.setText(estimate.refusal or estimate.text)
        self.set_ready(estimate.refusal is None)
