"""Where the labels come from."""

from PySide6.QtWidgets import QFormLayout

from wholeframe.jobs.labelling import suitable_sources
from wholeframe.signals import SCENES
from wholeframe.training.options import LabelSource
from wholeframe_app.window.parts.controls import STRETCH, choice_of, column
from wholeframe_app.window.parts.path_field import PathField
from wholeframe_app.window.wizard.page import Draft, Options, Page, PageId

SOURCES = {
    LabelSource.MARKS: ("My stars and picks", "From every album. Where you culled, what you passed over counts too."),
    LabelSource.CHOICES: ("Which of these two?", "A quick round of pairs, with the choices that you made in Review."),
    LabelSource.FOLDERS: ("Folders named by class", f"good and bad, or 1 to 5. For scenes: {', '.join(SCENES)}."),
    LabelSource.CSV: ("A CSV", "With the columns file and score; for scenes, file and scene."),
    LabelSource.AVA: ("The AVA data set", "A folder with AVA.txt and images."),
}


def page_after(source: LabelSource) -> PageId:
    return PageId.PAIRS if source == LabelSource.CHOICES else PageId.REVIEW


class SourcePage(Page):
    """Offers the label sources that suit the preset, and asks where their files are."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "What should it learn from?")
        self.options: Options[LabelSource] = Options(self)
        sources = [self.options.add(source, *words) for source, words in SOURCES.items()]
        self.place = PathField("Folder or file of labels")
        self.test_list = PathField("AVA's test list", "All files (*)")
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
        on_disk = source not in (LabelSource.MARKS, LabelSource.CHOICES)
        self.place.pattern = "CSV (*.csv *.tsv *.txt)" if source == LabelSource.CSV else ""
        for line, shown in enumerate((on_disk, source == LabelSource.AVA, source == LabelSource.AVA)):
            self._form.setRowVisible(line, shown)
        self.draft.change(source=source, path=self.place.path if on_disk else "")
        self.set_ready(bool(self.place.path) or not on_disk)

    def validatePage(self) -> bool:
        self._refresh()
        of_ava = self.options.chosen == LabelSource.AVA
        self.draft.change(test_list=self.test_list.path if of_ava else "", delta=self.delta.currentData() * of_ava)
        return True

    def nextId(self) -> int:
        return page_after(self.draft.request.source)
