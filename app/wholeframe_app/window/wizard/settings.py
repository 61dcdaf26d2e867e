"""The settings of a run, and what it will cost."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWizard

from wholeframe.inference.trunks import DEFAULT_TRUNK, TRUNKS, VGG16
from wholeframe.jobs import training
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.training.estimates import Estimate
from wholeframe.training.options import Optimiser
from wholeframe_app.window.parts.controls import STRETCH, choice_of, column, holding, label, named
from wholeframe_app.window.wizard.page import Draft, Page


class SettingsPage(Page):
    """The trunk and the other settings, with an estimate that follows each change."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Ready to train")
        self.setButtonText(QWizard.WizardButton.NextButton, "Train")
        self._about = label(wrap=True)
        self.status.setObjectName("strong")
        self.trunk = choice_of(
            "Trunk", {VGG16.name: "VGG-16, as in the paper", DEFAULT_TRUNK.name: "Wholeframe's own, which is quicker"}
        )
        self.frozen = QCheckBox("Freeze the trunk (without a GPU, nothing else will finish)")
        self.epochs = named(QSpinBox(minimum=1, maximum=1000), "Epochs")
        self.seed = named(QSpinBox(maximum=10**6), "Seed")
        self.optimiser = choice_of(
            "Optimiser", {Optimiser.ADAMW: "AdamW", Optimiser.SGD: "The paper's SGD, at a fixed 0.05"}
        )
        self.batch = named(QSpinBox(maximum=1024), "Batch size")
        self.batch.setSpecialValueText("Automatic")
        self._paper, self._form = QFormLayout(), QFormLayout()
        self.trunk.setToolTip("The pretrained layers that turn pixels into features. Frozen, they are not retrained")
        self.seed.setToolTip("Another number holds back other photos to test on")
        self._paper.addRow("Trunk", self.trunk)
        self._paper.addRow("", self.frozen)
        for title, field in (("Epochs", self.epochs), ("Optimiser", self.optimiser), ("Batch size", self.batch)):
            self._form.addRow(title, field)
        self._form.addRow("Seed of the split", self.seed)
        self._paper_box = holding(self._paper)
        self.setLayout(column(self._about, self.status, self._paper_box, self._form, STRETCH))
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
            self._form.setRowVisible(line, request.preset != Preset.TASTE)
        self.frozen.setChecked(True)
        self.epochs.setValue(request.epoch_count)
        self._estimate()

    def _estimate(self) -> None:
        draft = self.draft
        draft.request = draft.request.on_trunk(TRUNKS[self.trunk.currentData()], self.frozen.isChecked())
        self.frozen.setEnabled(not isinstance(TRUNKS[draft.request.trunk], VitConfig))
        draft.change(
            epochs=self.epochs.value(),
            optimiser=Optimiser(self.optimiser.currentData()),
            batch_size=self.batch.value() or None,
            seed=self.seed.value(),
        )
        request, gathered = draft.request, draft.gathered
        assert gathered is not None
        self.run(lambda task: training.cost(self.library, request, gathered), self._show)

    def _show(self, estimate: Estimate) -> None:
        self.status.setText(estimate.refusal or estimate.text)
        self.set_ready(estimate.refusal is None)
