"""Keeps the window as it was left."""

import json
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt

from wholeframe.library.browsing import SORTS, View

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow

TITLE_BAR = QSize(16, 40)


def save(window: "MainWindow") -> None:
    space, view = window.space, window.space.view
    state = {
        "album": window.loader.album and window.loader.album.id,
        "photo": space.photo.id if space.photo and space.touched else None,
        "view": {"sort": view.sort, "reverse": view.reverse, "chosen": view.chosen, "stacked": view.stacked},
        "opened": sorted(view.opened),
        "mode": window.mode,
        "panels": window.panels_shown,
        "tile_width": window.grid.tile_width,
    }
    window.memory.setValue("state", json.dumps(state))
    window.memory.setValue("geometry", window.saveGeometry())
    window.memory.sync()


def restore(window: "MainWindow") -> int | None:
    """Returns the id of the album that was open."""
    geometry, space = window.memory.value("geometry"), window.space
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        window.resize((window.screen().availableSize() - TITLE_BAR).boundedTo(QSize(1600, 1000)))
    state = json.loads(str(window.memory.value("state", "{}")))
    if state.get("view", {}).get("sort") in SORTS:
        space.view = View(**state["view"])
    window.panels_shown = state.get("panels", True)
    window.toolbar.size_slider.setValue(state.get("tile_width", window.grid.tile_width))

    def go_back() -> None:
        if (row := space.table.row_of.get(state.get("photo"))) is not None:
            space.rearrange(opened=set(state["opened"]))
            space.reveal(row)
            window.enter(state["mode"])

    window.loader.loaded.connect(go_back, Qt.ConnectionType.SingleShotConnection)
    return state.get("album")
