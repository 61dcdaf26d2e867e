"""Opening, adding and removing albums."""

from pathlib import Path

from wholeframe.catalog.records import Album
from wholeframe.jobs.albums import create_album
from wholeframe_app.window.album_loader import AlbumLoader
from wholeframe_app.window.panels.albums import AlbumList
from wholeframe_app.window.panels.banners import Banners
from wholeframe_app.window.state import Mode, WindowState
from wholeframe_app.window.workspace import Workspace


class AlbumSwitcher:
    """Keeps the open album and the list of albums in step."""

    def __init__(
        self, space: Workspace, loader: AlbumLoader, state: WindowState, listing: AlbumList, banners: Banners
    ) -> None:
        self.loader = loader
        self._space = space
        self._state = state
        self._listing = listing
        self._banners = banners
        listing.chosen.connect(self._load)

    @property
    def current(self) -> Album | None:
        """The open album, by its newest name."""
        return self._listing.current

    @property
    def count(self) -> int:
        return self._listing.count()

    def open(self, album_id: int | None, announce: bool = False) -> None:
        """That album, or else the newest."""
        self._load(self._listing.refill(album_id), announce)

    def _load(self, album: Album | None, announce: bool = False) -> None:
        self._banners.drop_all()
        self._state.suggesting, self._state.query, self._state.mode = False, "", Mode.GRID
        self.loader.open(album, announce)

    def import_paths(self, paths: list[Path]) -> None:
        if paths:
            self._space.view.chosen = {}
            self.open(create_album(self._space.library, paths).id, announce=True)

    def start_renaming(self) -> None:
        self._listing.edit(self._listing.currentIndex())

    def remove(self, album: Album) -> None:
        self._space.library.albums.remove(album)
        self.open(None)

    def rank_again(self) -> None:
        """Score the album with the model now in use, and sort it by that."""
        if self._state.mode is Mode.GRID:  # elsewhere the user is at one photo, and stays there
            self._space.touched = False
        self.loader.refresh(resort=True)
