"""Puts the views together, and switches between them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from wholeframe.catalog.records import Album
from wholeframe.inference.cards import ModelCard
from wholeframe.jobs.albums import create_album
from wholeframe.library.library import Library
from wholeframe.signals import Face
from wholeframe_app.window import memory
from wholeframe_app.window.album_loader import AlbumLoader
from wholeframe_app.window.commands import albums, searching, views
from wholeframe_app.window.job_news import JobNews
from wholeframe_app.window.menus import build_actions, refresh_actions
from wholeframe_app.window.panels.albums import AlbumList
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.panels.details import DetailsPanel
from wholeframe_app.window.panels.status import StatusBar
from wholeframe_app.window.panels.toolbar import Toolbar
from wholeframe_app.window.parts.controls import column, holding, label, row
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.views.composition_view import CompositionView
from wholeframe_app.window.views.crop_view import CropView
from wholeframe_app.window.views.filmstrip import Filmstrip
from wholeframe_app.window.views.grid import Grid
from wholeframe_app.window.views.viewer import Viewer
from wholeframe_app.window.views.welcome import Welcome
from wholeframe_app.window.workspace import Workspace


class MainWindow(QMainWindow):
    library: Library
    space: Workspace
    loader: AlbumLoader
    viewer: Viewer
    panels_shown: bool

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.mode = "grid"
        self.panels_shown = True
        self.suggesting = False
        self.memory = QSettings(str(library.home / "window.ini"), QSettings.Format.IniFormat)
        self.space = space = Workspace(self, library)
        self.loader = AlbumLoader(space)
        self.jobs = JobNews(self)
        self.grid = Grid(space)
        self.viewer = Viewer(space)
        self.filmstrip = Filmstrip(space)
        self.crop_view = CropView(space)
        self.composition_view = CompositionView(space)
        self.albums, self.details = AlbumList(library.albums), DetailsPanel(space)
        self.banners, self.status = Banners(), StatusBar(space)
        self.menus, self.actions_by_title = build_actions(self)
        actions = self.actions_by_title
        self.toolbar = Toolbar(
            space, [actions[mode.title()] for mode in views.MODES], [actions["Suggest picks…"], actions["Export…"]]
        )
        self._assemble()
        self._connect()
        self.open_album(self.albums.refill(memory.restore(self)))
        QTimer.singleShot(700 if self.loader.album else 0, self, self.loader.warm_up)  # an album is shown first

    def _assemble(self) -> None:
        self.setWindowTitle("Wholeframe")
        self.setAcceptDrops(True)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.menuBar().insertMenu(self.menus["Cull"].menuAction(), self.toolbar.filter_menu)
        self.albums.addActions([self.actions_by_title[title] for title in ("Rename the album", "Remove the album…")])
        self.welcome = Welcome(lambda: albums.import_folder(self))
        self.pages = QStackedWidget()
        for page in (self.welcome, self.grid, self.viewer, self.crop_view, self.composition_view):
            self.pages.addWidget(page)
        self._sidebar = holding(column(label("ALBUMS", "heading"), self.albums, margin=8), "side")
        self._sidebar.setFixedWidth(160)
        middle = row(self._sidebar, self.pages, self.details)
        self._whole = whole = column(middle, self.filmstrip, self.banners)  # banners below, so that they move no photo
        whole.setStretch(0, 1)
        for layout in (middle, whole):
            layout.setSpacing(0)
        self.setCentralWidget(holding(whole))

    def _connect(self) -> None:
        self.albums.chosen.connect(self.open_album)
        self.albums.itemDelegate().closeEditor.connect(self.focus_photos, Qt.ConnectionType.QueuedConnection)
        self.space.arranged.connect(self.refresh)
        self.space.sorted.connect(lambda: self.banners.drop("order"))
        self.viewer.histogram_changed.connect(self.details.histogram.show_counts)
        self.viewer.looked.connect(self.refresh)
        self.details.faces.chosen.connect(self._zoom_to_face)
        self.toolbar.size_slider.valueChanged.connect(self.grid.set_tile_width)
        self.toolbar.search.textEdited.connect(lambda: searching.warm_up(self), Qt.ConnectionType.SingleShotConnection)
        self.toolbar.search.returnPressed.connect(lambda: searching.search(self))
        for tiles in (self.grid, self.filmstrip):
            tiles.activated.connect(lambda: self.enter("loupe"))
            tiles.menu_wanted.connect(lambda point: self.menus["Photo"].popup(point))

    def refresh(self) -> None:
        pages: dict[str, QWidget] = {"grid": self.grid, "crop": self.crop_view, "composition": self.composition_view}
        page = pages.get(self.mode, self.viewer) if len(self.space.table) else self.welcome
        switched = page is not self.pages.currentWidget()
        self.pages.setCurrentWidget(page)
        self.welcome.invite(self.loader.album is not None, self.loader.job.running)
        self._sidebar.setVisible(self.panels_shown and page in (self.grid, self.welcome) and self.albums.count() > 0)
        self.details.setVisible(self.panels_shown and page in (self.grid, self.viewer))
        self.details.histogram.setVisible(page is self.viewer)
        self.filmstrip.setVisible(page not in (self.grid, self.welcome))
        self.toolbar.setVisible(page is not self.welcome)
        refresh_actions(self)
        if switched:
            self._whole.activate()  # the panels must have taken their room before anything scrolls
            self.grid.show_current()
            self.filmstrip.show_current()
            page.setFocus()

    def focus_photos(self) -> None:
        if page := self.pages.currentWidget():
            page.setFocus()

    def enter(self, mode: str) -> None:
        self.mode = mode
        if mode != "grid":
            self.space.touch()
        self.refresh()
        if self.pages.currentWidget() is self.viewer:
            self.viewer.enter(mode)
        self.focus_photos()

    def show_viewer(self) -> None:
        if self.viewer.isVisible():
            self.viewer.redraw()
        else:
            self.enter("loupe")

    def _zoom_to_face(self, face: Face) -> None:
        look = self.viewer.look
        look.zoomed, look.centre = True, face.box.centre
        self.show_viewer()

    def step(self, by: int) -> None:
        (self.viewer if self.viewer.isVisible() else self.space).step(by)

    def show_only(
        self, ids: list[int] | None, text: str = "", suggested: bool = False, **choices: Callable[[], object]
    ) -> None:
        """Show these photos in this order, under a banner; or, for None, all of them again."""
        self.suggesting = suggested
        if suggested:
            self.space.view.chosen = {}
        self.space.show_only(ids)
        if ids is None:
            self.banners.drop("only")
            self.toolbar.search.clear()
        else:
            self.banners.tell("only", text, **choices, Show_all_photos=lambda: self.show_only(None))
            self.enter("grid")

    def import_paths(self, paths: list[Path]) -> None:
        if paths:
            self.space.view.chosen = {}
            self.open_album(self.albums.refill(create_album(self.library, paths).id), announce=True)

    def open_album(self, album: Album | None, announce: bool = False) -> None:
        self.mode, self.suggesting = "grid", False
        for kind in list(self.banners.shown):
            self.banners.drop(kind)
        self.loader.open(album, announce)
        self.refresh()

    def use_model(self, card: ModelCard) -> None:
        self.library.activate(card)
        self.space.touched = False
        self.loader.refresh(resort=True)
        self.status.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # not a shortcut, so that a field being edited gets it first
            if self.mode == "grid" and self.space.view.only is not None:
                self.show_only(None)
            self.enter("grid")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # on a move, the sender would delete the originals
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.import_paths([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            self.loader.reload_if_changed()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.jobs.ask_before_quitting():
            return event.ignore()
        memory.save(self)
        tasks = self.findChildren(Task)
        for task in tasks:
            task.cancel()
        self.space.images.close()
        self.library.decoders.close()
        for task in tasks:
            task.wait(3)
        self.library.close()
