"""A list of faces, whose close-ups are fetched as they come into sight."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QListView

from wholeframe.catalog.records import Photo
from wholeframe_app.window import theme
from wholeframe_app.window.images import Images

Index = QModelIndex | QPersistentModelIndex


class FaceEntry(NamedTuple):
    """One line of the list."""

    key: Any
    text: str
    photo: Photo
    number: int


class _Entries(QAbstractListModel):
    """`asked` gathers the faces that the view has wanted to draw."""

    def __init__(self, view: QListView, images: Images) -> None:
        super().__init__(view)
        self._images = images
        self.entries: list[FaceEntry] = []
        self.asked: list[tuple[Photo, int]] = []
        self._blank = QPixmap(256, 256)
        self._blank.fill(theme.CELL)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DecorationRole:
            self.asked.append((entry.photo, entry.number))
            image = self._images.close_up(entry.photo, entry.number)
            icon = QIcon(pixmap := QPixmap.fromImage(image) if image else self._blank)
            icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint the face
            return icon
        return entry.text if role == Qt.ItemDataRole.DisplayRole else None


class FaceList(QListView):
    """Several entries can be selected."""

    def __init__(self, images: Images, name: str, side: int) -> None:
        super().__init__()
        self._images, self._model = images, _Entries(self, images)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setObjectName("list")
        self.setIconSize(QSize(side, side))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        images.close_ups.arrived.connect(self._repaint)
        self.verticalScrollBar().valueChanged.connect(self._repaint)

    @property
    def entries(self) -> list[FaceEntry]:
        return self._model.entries

    def show_entries(self, entries: list[FaceEntry]) -> None:
        """The selection stays only if the keys do."""
        same_keys = [entry.key for entry in entries] == [entry.key for entry in self.entries]
        if not same_keys:
            self._model.beginResetModel()
        self._model.entries = entries
        if not same_keys:
            self._model.endResetModel()
        self._repaint()

    def chosen(self) -> list[Any]:
        return [self.entries[row].key for row in sorted(index.row() for index in self.selectedIndexes())]

    def _repaint(self) -> None:
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._model.asked = []
        super().paintEvent(event)
        if event.rect().contains(self.viewport().rect()):
            self._images.want_close_ups(self, self._model.asked)
