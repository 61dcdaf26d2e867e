"""The review of the open album: its target, its suggestions and its place."""

import time

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from wholeframe.catalog.records import Album, Person, Review
from wholeframe.library import review
from wholeframe.library.review import Decision, Moment
from wholeframe_app.window.album_loader import AlbumLoader
from wholeframe_app.window.state import Mode, WindowState
from wholeframe_app.window.tasks import Task, TaskSlot
from wholeframe_app.window.workspace import Workspace

SCORES_SETTLE_MS = 3000
UNNOTICED_S = 0.25  # a suggestion that has been on show for longer is not changed behind the user's back


class ReviewSession(QObject):
    """What has been decided is in the photos, and the target and place are in the catalog, so nothing here is precious.

    `changed` follows anything that the review's panels show, and `finished` the deciding of the last open moment.
    Neither carries anything.
    """

    changed = Signal()
    finished = Signal()

    def __init__(self, space: Workspace, loader: AlbumLoader, state: WindowState) -> None:
        super().__init__(space)
        self._space, self._loader, self._state = space, loader, state
        self._album: Album | None = None
        self._stored = Review()
        self._entered = False  # others hear of the mode first, and their moves are not the review's
        self.suggested: set[int] | None = None  # photo ids; None until they have been worked out
        self.missing: list[Person] = []  # the key people whom those leave out
        self.filling, self._is_stale = TaskSlot(self), False
        # Of the moment on show:
        self._frames: set[int] = set()
        self._opened_with, self._opened_at = -1, 0.0
        self._earlier_picks: list[int] = []
        self._seen: set[int] = set()

        self._refill_soon = QTimer(self, singleShot=True)
        self._refill_soon.timeout.connect(self._refill)
        self._store_soon = QTimer(self, singleShot=True, interval=500)
        self._store_soon.timeout.connect(self.store)
        space.moved.connect(self._follow)
        space.updated.connect(self._after_scores)
        space.arranged.connect(self._read_album)  # at once, since a removed album's id is given to the next
        space.arranged.connect(self._after_scores)
        space.feed.edited.connect(lambda: self._refill_soon.start(0))
        state.events.mode.connect(self._enter_or_leave)

    @property
    def is_on_show(self) -> bool:
        return self._entered and self._state.mode is Mode.REVIEW and self._space.current is not None

    @property
    def target(self) -> int:
        self._read_album()
        return self._stored.target or review.usual_target(self._space.table)

    def _rows(self, ids: set[int] | list[int]) -> list[int]:
        row_of = self._space.table.row_of
        return [row_of[photo_id] for photo_id in ids if photo_id in row_of]

    @property
    def suggested_rows(self) -> list[int]:
        return self._rows(self.suggested or set())

    @property
    def moment(self) -> Moment:
        space = self._space
        assert space.current is not None and space.photo is not None
        suggested = sorted(self._rows(self._frames & (self.suggested or set())))
        is_browsing = space.photo.id != self._opened_with
        return Moment(space.table, space.current, suggested, is_browsing, self._rows(self._earlier_picks))

    def upcoming(self) -> list[int]:
        """The rows likeliest to be looked at next."""
        space = self._space
        if space.current is None:
            return []
        rivals, moment = space.rivals(space.current), space.table["burst"][space.current]
        later = [self._opening_frame(n) for n in range(moment + 1, min(moment + 4, review.moment_count(space.table)))]
        return [*later[:1], *rivals[rivals.index(space.current) + 1 :][:1], *later[1:]]

    def _read_album(self) -> None:
        album = self._loader.album
        if (album and album.id) != (self._album and self._album.id):
            self.store()
            self._album, self._stored = album, self._space.library.albums.review(album) if album else Review()

    def store(self) -> None:
        if self._album and self._stored != Review():
            self._space.library.albums.store_review(self._album, self._stored)

    def _enter_or_leave(self, mode: Mode) -> None:
        self.filling.cancel()
        self.suggested, self._frames, self._entered = None, set(), mode is Mode.REVIEW
        if self.is_on_show:
            self._read_album()
            if left_at := self._rows([self._stored.photo_id or -1]):
                self._space.select(left_at[0])
            else:
                self.go_to(self._first_open() or 0)
            self._refill()

    def _first_open(self) -> int | None:
        undecided = self._space.table["burst"][self._space.table["reviewed"] == 0]
        return int(undecided.min()) if len(undecided) else None

    def _opening_frame(self, moment: int) -> int:
        return review.opening_frame(self._space.table, moment, self.suggested or ())

    def go_to(self, moment: int) -> None:
        if 0 <= moment < review.moment_count(self._space.table):
            self._frames = set()
            self._space.select(self._opening_frame(moment))

    def step(self, by: int) -> None:
        if self._space.current is not None:
            self.go_to(int(self._space.table["burst"][self._space.current]) + by)

    def _follow(self) -> None:
        space, photo = self._space, self._space.photo
        if not (self.is_on_show and photo and space.current is not None):
            return
        frames = space.photos(rows := space.table.burst_rows(space.current))
        if photo.id not in self._frames:
            self._opened_with = space.table.photos[self._opening_frame(space.table["burst"][space.current])].id
            self._opened_at, self._seen = time.monotonic(), set()
            self._earlier_picks = [
                frame.id for frame, picked in zip(frames, space.table["picked"][rows], strict=True) if picked
            ]
        self._frames = {frame.id for frame in frames}
        self._seen.add(photo.id)
        ahead = [frame for row in self.upcoming() for frame in space.table.burst_rows(row)]
        space.on_screen = [frame.id for frame in (*frames, *space.photos(ahead))]
        self._stored = self._stored._replace(photo_id=photo.id)
        self._store_soon.start()
        self.changed.emit()

    def _after_scores(self) -> None:
        if self.is_on_show:
            if not self._refill_soon.isActive():
                self._refill_soon.start(SCORES_SETTLE_MS)
            self.changed.emit()

    def _refill(self, even_on_show: bool = False) -> None:
        if not self.is_on_show:
            return
        if self.filling.running and not even_on_show:
            self._is_stale = True
            return
        table, target, self._is_stale = self._space.table, self.target, False

        def work(task: Task) -> tuple[set[int], list[Person]]:
            rows = review.suggest(table, target)
            return {table.photos[row].id for row in rows}, table.cast.missing_from(
                [*rows, *np.flatnonzero(table["picked"])]
            )

        task = self.filling.start(work, lambda found: self._take(found[0], found[1], even_on_show))
        task.ended.connect(lambda: self._refill() if self._is_stale else None)

    def _take(self, ids: set[int], missing: list[Person], even_on_show: bool) -> None:
        """The moment on show keeps a suggestion that it has, unless it has only just opened."""
        before, photo, self.missing = self.suggested, self._space.photo, missing
        is_fresh = before is None or time.monotonic() - self._opened_at < UNNOTICED_S
        holds = not (is_fresh or even_on_show) and before is not None and before & self._frames
        self.suggested = (ids - self._frames) | (holds or ids & self._frames)
        if is_fresh and self.is_on_show and photo and self._seen == {self._opened_with}:
            table = self._space.table
            if table.photos[self._opening_frame(table["burst"][table.row_of[photo.id]])].id != photo.id:
                self.step(0)
        self.changed.emit()

    def set_target(self, count: int) -> None:
        if count == self.target:
            return
        album, before = self._album, self._stored.target
        assert album is not None

        def step(forward: bool) -> None:
            albums, target = self._space.library.albums, count if forward else before
            albums.store_review(album, albums.review(album)._replace(target=target))
            if self._album and self._album.id == album.id:
                self._stored = self._stored._replace(target=target)
                self._refill(even_on_show=True)
                self.changed.emit()

        self._space.history.do(f"Keep {count:,}", step)

    def decide(self, decision: Decision) -> None:
        """And moves on: to the next moment, or from the last to the first that is still open."""
        table, moment, was_open = self._space.table, self.moment, self._first_open() is not None
        review.decide(self._space.history, moment, decision, self._rows(self._seen))
        following, first_open = int(table["burst"][moment.current]) + 1, self._first_open()
        self.go_to(first_open if following == review.moment_count(table) and first_open is not None else following)
        if was_open and first_open is None:
            self.finished.emit()

    def outcomes(self) -> np.ndarray:
        return review.outcomes(self._space.table, self.suggested_rows)
