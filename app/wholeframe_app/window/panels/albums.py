"""The list of albums."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from wholeframe.catalog.albums import Albums
from wholeframe.catalog.records import Album
from wholeframe_app.window.parts.controls import column, holding, label


class AlbumList(QListWidget):
    """The albums by name, which can be edited in place.

    `chosen` carries the Album that the user highlighted, or None. `refilled` carries how many there now are.
    """

    chosen = Signal(object)
    refilled = Signal(int)

    def __init__(self, albums: Albums) -> None:
        super().__init__()
        self._store = albums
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
        ids = [album.id for album in self.albums]
        self.setCurrentRow(ids.index(current_id) if current_id in ids else len(ids) - 1)
        self.blockSignals(False)
        self.refilled.emit(len(ids))
        return self.current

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
