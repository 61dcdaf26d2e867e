"""Makes the parts of the window, and connects them."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from wholeframe.library.library import Library
from wholeframe.wording import counted
from wholeframe_app.window.actions import CommandActions
from wholeframe_app.window.album_loader import AlbumLoader
from wholeframe_app.window.commands import searching
from wholeframe_app.window.commands.builtin import all_commands
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.sections import Menu, Section
from wholeframe_app.window.controllers.albums import AlbumSwitcher
from wholeframe_app.window.controllers.intake import Intake
from wholeframe_app.window.controllers.jobs import JobRunner
from wholeframe_app.window.controllers.loading import LoadingReporter
from wholeframe_app.window.controllers.navigation import Navigation
from wholeframe_app.window.controllers.review import ReviewSession
from wholeframe_app.window.controllers.session import SavedSession
from wholeframe_app.window.controllers.sidecars import SidecarKeeper
from wholeframe_app.window.menus import build_menus
from wholeframe_app.window.panels.albums import AlbumList, Sidebar
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.panels.details import DetailsPanel
from wholeframe_app.window.panels.face_sheet import FaceSheet
from wholeframe_app.window.panels.filter_bar import FilterBar
from wholeframe_app.window.panels.people import PeoplePanel
from wholeframe_app.window.panels.status import StatusBar
from wholeframe_app.window.panels.toolbar import MarkBar, Toolbar
from wholeframe_app.window.preferences import Preferences
from wholeframe_app.window.stage import Page, Stage
from wholeframe_app.window.state import Mode, WindowState
from wholeframe_app.window.tasks import Task
from wholeframe_app.window.views.composition_view import CompositionView
from wholeframe_app.window.views.crop_view import CropView
from wholeframe_app.window.views.filmstrip import Filmstrip
from wholeframe_app.window.views.grid import Grid
from wholeframe_app.window.views.review_bar import ReviewBar
from wholeframe_app.window.views.review_panel import ReviewPanel
from wholeframe_app.window.views.rival_strip import RivalStrip
from wholeframe_app.window.views.viewer import Viewer
from wholeframe_app.window.views.welcome import Welcome
from wholeframe_app.window.workspace import Workspace

WARM_UP_DELAY_MS = 700  # so that an album is shown first


class MainWindow(QMainWindow):
    """The application's one window. It knows every part, and no part knows it."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setWindowTitle("Wholeframe")
        self.setAcceptDrops(True)
        self.library = library
        self.state = WindowState()
        self.space = Workspace(self, library)
        self.loader = AlbumLoader(self.space)
        self.preferences = Preferences(self, library)
        self.banners = Banners()
        self.status = StatusBar(self.space, self.preferences, self.banners)
        self.album_list = AlbumList(self.space)

        self.navigation = Navigation(self.space, self.state, self.banners)
        self.review = ReviewSession(self.space, self.loader, self.state)
        self.albums = AlbumSwitcher(self.space, self.loader, self.state, self.album_list, self.banners)
        self.jobs = JobRunner(self, self.status, self.banners)
        self.intake = Intake(self, self.space, self.albums, self.jobs, self.banners)
        self.sidecars = SidecarKeeper(self, self.space, self.jobs, self.banners)
        self._session = SavedSession(self.space, self.state, self.navigation, self.albums)
        self._context = Context(
            parent=self,
            space=self.space,
            state=self.state,
            navigation=self.navigation,
            review=self.review,
            albums=self.albums,
            intake=self.intake,
            sidecars=self.sidecars,
            preferences=self.preferences,
            jobs=self.jobs,
            banners=self.banners,
            status=self.status,
        )
        self.commands = CommandActions(all_commands(), self._context)

        self._add_stage()
        self._add_bars()
        self._connect_parts()
        self._session.restore(self)
        QTimer.singleShot(0, self, self._warm_up_soon)  # by then, a folder named at the start has been opened

    def _warm_up_soon(self) -> None:
        QTimer.singleShot(WARM_UP_DELAY_MS if self.loader.album else 0, self, self._warm_up)

    def _warm_up(self) -> None:
        if self.isVisible():
            self.jobs.follow(self.loader.warm_up())

    def _add_stage(self) -> None:
        space, state = self.space, self.state
        self.welcome = Welcome(
            space, state, self.loader, *(self.commands[f"file.{one}"].trigger for one in ("import_folder", "ingest"))
        )
        self.grid = Grid(space, state)
        self.viewer = Viewer(space, state, self.navigation.panes, self.navigation.display, self.review)
        self.filmstrip = Filmstrip(space)
        self.crop_view = CropView(space, state)
        self.composition_view = CompositionView(space)
        self.details = DetailsPanel(space)
        self.filter_bar = FilterBar(space, state, self.navigation.show_all)
        self.review_panel = ReviewPanel(space, self.review, self.commands.of(Section.REVIEW))
        self.rival_strip, self.review_bar = RivalStrip(space), ReviewBar(space, self.review)
        self.face_sheet = FaceSheet(space)
        self.people = PeoplePanel(space, state, self.commands.of(Section.PEOPLE))
        sidebar = Sidebar(self.album_list, self.people)

        viewer_page = Page(self.viewer, side_panels=[self.details, self.details.histogram], strips=[self.filmstrip])
        pages = {
            Mode.GRID: Page(self.grid, side_panels=[sidebar, self.details], strips=[self.filter_bar]),
            Mode.REVIEW: Page(self.viewer, side_panels=[self.review_panel], strips=[self.rival_strip, self.review_bar]),
            Mode.LOUPE: viewer_page,
            Mode.COMPARE: viewer_page,
            Mode.SURVEY: viewer_page,
            Mode.FACES: Page(self.face_sheet, side_panels=[self.details]),
            Mode.CROP: Page(self.crop_view, strips=[self.filmstrip]),
            Mode.COMPOSITION: Page(self.composition_view, strips=[self.filmstrip]),
        }
        self.stage = Stage(space, state, pages, empty=Page(self.welcome, side_panels=[sidebar]))
        below = [self.filmstrip, self.rival_strip, self.review_bar]
        self.stage.surround([self.filter_bar], [sidebar], [self.details, self.review_panel], below)
        self.setCentralWidget(self.stage)

    def _add_bars(self) -> None:
        commands = self.commands
        modes = [commands[f"view.mode.{mode}"] for mode in Mode]
        self.toolbar = Toolbar(
            self.space,
            self.state,
            modes,
            MarkBar(self.space, commands.for_mark),
            [commands["picks.suggest"], commands["file.export"]],
        )
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.menus = build_menus(self.menuBar(), commands)
        self.album_list.addActions([commands["album.rename"], commands["album.remove"]])

    def _connect_parts(self) -> None:
        LoadingReporter(self.space, self.loader, self.jobs, self.banners, lambda: self.grid.in_use)
        self.preferences.model_changed.connect(self.albums.rank_again)
        self.navigation.entered.connect(self.stage.focus_view)
        self.navigation.search_wanted.connect(self.toolbar.focus_search)
        self.album_list.itemDelegate().closeEditor.connect(self.stage.focus_view, Qt.ConnectionType.QueuedConnection)
        self.viewer.histogram_changed.connect(self.details.histogram.show_counts)
        self.details.faces.chosen.connect(self.navigation.zoom_to_face)
        self.face_sheet.magnified.connect(self.navigation.zoom_to_face)
        self.review_panel.sheet.magnified.connect(self.navigation.zoom_to_face)
        self.review_bar.target.editingFinished.connect(self.stage.focus_view)
        self.review.finished.connect(self._tell_of_the_finished_review)
        self.loader.settled.connect(self.album_list.recount)
        self.loader.arrived.timeout.connect(self.album_list.recount)
        self.preferences.faces_wanted.connect(self.loader.refresh)
        search = self.toolbar.search
        search.textEdited.connect(lambda: searching.warm_up(self._context), Qt.ConnectionType.SingleShotConnection)
        search.returnPressed.connect(lambda: searching.search(self._context))
        for tiles in (self.grid, self.filmstrip):
            self.stage.switched.connect(tiles.show_current)
            tiles.activated.connect(lambda: self.navigation.enter(Mode.LOUPE))
            tiles.menu_wanted.connect(lambda point: self.menus[Menu.PHOTO].popup(point))

    def _tell_of_the_finished_review(self) -> None:
        kept = counted(int(self.space.table["picked"].sum()), "photo is", "photos are")
        text = f"Every moment is decided, and {kept} kept."
        self.banners.tell("review", text, Export=self.commands["file.export"].trigger, OK=lambda: None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # not a shortcut, so that a field being edited gets it first
            self.navigation.go_back()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # on a move, the sender would delete the originals
            event.accept()
            self.state.dragging_over = True

    def dragLeaveEvent(self, event: object) -> None:
        self.state.dragging_over = False

    def dropEvent(self, event: QDropEvent) -> None:
        self.state.dragging_over = False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.albums.import_paths([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            self.loader.reload_if_changed()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.jobs.ask_before_quitting() or (event.spontaneous() and self.sidecars.remind_before_quitting()):
            return event.ignore()
        self.intake.timer.stop()
        self.sidecars.timer.stop()
        self.loader.arrived.stop()
        self._session.save(self)
        self.review.store()
        tasks = self.findChildren(Task)
        for task in tasks:
            task.cancel()
        self.space.feed.close()
        self.space.images.close()
        self.library.decoders.close()
        for task in tasks:
            task.wait(3)
        self.library.close()
