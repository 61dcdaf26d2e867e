"""Keeps the window as it was left."""

import json
from typing import Any

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtWidgets import QWidget

from wholeframe.library.browsing import SORTS, View
from wholeframe.library.library import Library
from wholeframe_app.window.controllers.albums import AlbumSwitcher
from wholeframe_app.window.controllers.navigation import Navigation
from wholeframe_app.window.state import Mode, WindowState
from wholeframe_app.window.workspace import Workspace

TITLE_BAR = QSize(16, 40)
LARGEST_AT_FIRST = QSize(1600, 1000)


def window_settings(library: Library) -> QSettings:
    """Where the window and its dialogs keep what they remember."""
    return QSettings(str(library.home / "window.ini"), QSettings.Format.IniFormat)


class SavedSession:
    """The window's size, album, order, mode and photo, from one run to the next."""

    def __init__(self, space: Workspace, state: WindowState, navigation: Navigation, albums: AlbumSwitcher) -> None:
        self._space = space
        self._state = state
        self._navigation = navigation
        self._albums = albums
        self._settings = window_settings(space.library)

    def save(self, window: QWidget) -> None:
        space, view, album = self._space, self._space.view, self._albums.current
        saved = {
            "album": album.id if album else None,
            "photo": space.photo.id if space.photo and space.touched else None,
            "view": {"sort": view.sort, "reverse": view.reverse, "chosen": view.chosen, "stacked": view.stacked},
            "opened": sorted(view.opened),
            "mode": self._state.mode,
            "panels": self._state.panels_shown,
            "tile_width": self._state.tile_width,
        }
        self._settings.setValue("state", json.dumps(saved))
        self._settings.setValue("geometry", window.saveGeometry())
        self._settings.sync()

    def restore(self, window: QWidget) -> None:
        geometry = self._settings.value("geometry")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            window.resize((window.screen().availableSize() - TITLE_BAR).boundedTo(LARGEST_AT_FIRST))
        saved = json.loads(str(self._settings.value("state", "{}")))
        if saved.get("view", {}).get("sort") in SORTS:
            self._space.view = View(**saved["view"])
        self._state.panels_shown = saved.get("panels", self._state.panels_shown)
        self._state.tile_width = saved.get("tile_width", self._state.tile_width)
        self._albums.loader.loaded.connect(lambda: self._return_to_photo(saved), Qt.ConnectionType.SingleShotConnection)
        self._albums.open(saved.get("album"))

    def _return_to_photo(self, saved: dict[str, Any]) -> None:
        row = self._space.table.row_of.get(saved.get("photo", -1))
        if row is not None:
            self._space.rearrange(opened=set(saved["opened"]))
            self._space.reveal(row)
            known = saved["mode"] in list(Mode)  # a newer version may have saved it
            self._navigation.enter(Mode(saved["mode"]) if known else Mode.GRID)
