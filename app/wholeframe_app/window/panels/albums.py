"""The list of albums."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QStyledItemDelegate, QWidget

from wholeframe.catalog.records import Album
from wholeframe.wording import counted
from wholeframe_app.window import theme
from wholeframe_app.window.parts.controls import column, holding, label
from wholeframe_app.window.parts.painting import fitted_rect
from wholeframe_app.window.tasks import Task, TaskSlot
from wholeframe_app.window.workspace import Workspace

COVER = 44


def _cover(image: QImage | None) -> QIcon:
    (pixmap := QPixmap(2 * COVER, 2 * COVER)).fill(theme.BACKDROP)
    if image:
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(pixmap.rect()), image, fitted_rect(pixmap.size(), QRectF(image.rect())))
    (icon := QIcon(pixmap)).addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


class _WithCount(QStyledItemDelegate):
    """Shows the count under the name, which alone is edited."""

    def initStyleOption(self, option: Any, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.text += "\u2028" + counted(index.data(Qt.ItemDataRole.UserRole) or 0, "photo")


class AlbumList(QListWidget):
    """The albums by name, which can be edited in place.

    `chosen` carries the Album that the user highlighted, or None. `refilled` carries how many there now are.
    """

    chosen = Signal(object)
    refilled = Signal(int)

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._store = space, space.library.albums
        self._covers = TaskSlot(self)
        self.setItemDelegate(_WithCount(self))
        self.setIconSize(QSize(COVER, COVER))
        self.albums: list[Album] = []
        self.setObjectName("list")
        self.setAccessibleName("Albums")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.currentRowChanged.connect(lambda row: self.chosen.emit(self._store.all()[row] if row >= 0 else None))
        self.itemChanged.connect(self._rename)

    @property
    def current(self) -> Album | None:
        return self.albums[self.currentRow()] if self.currentRow() >= 0 else None

    def refill(self, current_id: int | None) -> Album | None:
        """Returns the album now highlighted: that one, or else the newest."""
        self.blockSignals(True)
        self.clear()
        self.albums = self._store.all()
        for album in self.albums:
            item = QListWidgetItem(album.name, self)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setIcon(_cover(None))
        ids = [album.id for album in self.albums]
        self.setCurrentRow(ids.index(current_id) if current_id in ids else len(ids) - 1)
        self.blockSignals(False)
        self.refilled.emit(len(ids))
        self.recount()
        return self.current

    def recount(self) -> None:
        """And fetch the covers."""

        def work(task: Task) -> None:
            for album_id, (count, cover_id) in self._store.overview().items():
                task.progress.check()
                (photo,) = self._space.library.photos([cover_id])
                task.post(self._show, album_id, count, self._space.images.read_thumbnail(photo).image)

        self._covers.start(work)

    def _show(self, album_id: int, count: int, cover: QImage | None) -> None:
        if self.state() == self.State.EditingState:  # a change to its item would reset the name being typed
            return QTimer.singleShot(300, self, lambda: self._show(album_id, count, cover))
        self.blockSignals(True)
        for row in (row for row, album in enumerate(self.albums) if album.id == album_id):
            self.item(row).setData(Qt.ItemDataRole.UserRole, count)
            self.item(row).setIcon(_cover(cover))
        self.blockSignals(False)

    def _rename(self, item: QListWidgetItem) -> None:
        row = self.row(item)
        name = item.text().strip() or self.albums[row].name
        self.albums[row] = self._store.change(self.albums[row], name=name)
        item.setText(name)


class Sidebar(QWidget):
    """The list of albums, above the people. It takes no room while there are no albums."""

    def __init__(self, albums: AlbumList, people: QWidget) -> None:
        super().__init__()
        parts = column(label("ALBUMS", "heading"), albums, people, margin=8)
        parts.setStretch(1, 1)
        parts.setStretch(2, 3)
        body = holding(parts, "side")
        body.setFixedWidth(210)
        self.setLayout(column(body))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        albums.refilled.connect(lambda count: body.setVisible(count > 0))
