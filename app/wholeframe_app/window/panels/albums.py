"""The list of albums."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from wholeframe.catalog.albums import Albums
from wholeframe.catalog.records import Album


class AlbumList(QListWidget):
    chosen = Signal(object)

    def __init__(self, albums: Albums) -> None:
        super().__init__()
        self._store = albums
        self.albums: list[Album] = []
        self.setObjectName("albums")
        self.setAccessibleName("Albums")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.currentRowChanged.connect(lambda row: self.chosen.emit(self._store.all()[row] if row >= 0 else None))
        self.itemChanged.connect(self._rename)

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
        return self.albums[self.currentRow()] if ids else None

    def _rename(self, item: QListWidgetItem) -> None:
        album = self.albums[self.row(item)]
        self.albums[self.row(item)] = self._store.change(album, name=item.text().strip() or album.name)
        item.setText(self.albums[self.row(item)].name)
