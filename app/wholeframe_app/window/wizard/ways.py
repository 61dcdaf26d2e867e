"""The two quick ways to teach it, each shown with photos of the open album."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QSizePolicy, QWidget

from wholeframe.training.labels import FEWEST_KEEPERS, KEEPER
from wholeframe.training.options import LabelSource
from wholeframe_app.window.parts.controls import column, holding, row
from wholeframe_app.window.parts.image_view import ImageView
from wholeframe_app.window.wizard.page import Options, Page
from wholeframe_app.window.wizard.source import SOURCES

SHOWN = 4


class QuickWays(QWidget):
    """It starts at the user's marks where there are enough, and else at a round of pairs."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        space, table = page.draft.space, page.draft.space.table
        self.options: Options[LabelSource] = Options(page)
        ranked, liked = table.top(50), table.top(SHOWN, among=table["picked"] | (table["stars"] >= KEEPER))
        burst = next((space.rivals(one) for one in ranked if table["burst_size"][one] > 1), ranked)
        shown = {LabelSource.MARKS: liked, LabelSource.CHOICES: burst[:2]}
        self.previews = {source: [ImageView("Sample photo", 110) for _ in rows] for source, rows in shown.items()}
        self.setLayout(column(*map(self._card, shown)))
        has_marks = len(page.library.catalog.marked_ids()) >= FEWEST_KEEPERS or not ranked
        self.options.by_key[LabelSource.MARKS if has_marks else LabelSource.CHOICES].setChecked(True)
        photos, read = {source: space.photos(rows) for source, rows in shown.items()}, space.images.read_thumbnail
        page.job.start(
            lambda task: {key: [read(one).image for one in some] for key, some in photos.items()}, self._show
        )

    def _card(self, source: LabelSource) -> QWidget:
        words, previews = self.options.add(source, *SOURCES[source]), self.previews[source]
        for preview in previews:
            preview.clicked.connect(self.options.by_key[source].click)
        card = holding(layout := column(words, row(*previews), margin=12), "card")
        layout.setStretch(1, 1)
        if not previews:
            card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        return card

    def _show(self, images: dict[LabelSource, list[QImage | None]]) -> None:
        for source, previews in self.previews.items():
            for preview, image in zip(previews, images[source], strict=True):
                preview.show_image(image)
