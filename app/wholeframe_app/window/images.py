"""Thumbnails and pictures, fetched off the window's thread into caches bounded in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage

from wholeframe.catalog.records import Photo
from wholeframe.geometry import Box
from wholeframe.jobs import remote
from wholeframe.jobs.thumbnails import thumbnail_jpeg
from wholeframe.library.library import Library
from wholeframe.viewing.pictures import Picture, PictureRequest
from wholeframe.workers import Urgency, WorkerPool, core_count
from wholeframe_app.window.parts.painting import to_qimage

FACES_A_DECODE = 8


class Loaded(NamedTuple):
    """An image, or why there is none."""

    image: QImage | None
    picture: Picture | None = None  # without its pixels
    error: str | None = None


def _attempt(load: Callable[[], Loaded]) -> Loaded:
    try:
        return load()
    except Exception as error:  # whatever the cause, the view says it in place of the picture
        return Loaded(None, error="The file is offline." if isinstance(error, FileNotFoundError) else str(error))


def _decoded_with(photo: Photo, number: int) -> tuple[Box, ...]:
    first = number - number % FACES_A_DECODE
    return tuple(face.box for face in photo.faces[first : first + FACES_A_DECODE])


class _Cache(QObject):
    """Each view says what it wants now, and what no view wants any more is not fetched.

    `arrived` carries nothing: a view asks again for what it wants.
    """

    arrived = Signal()
    _finished = Signal(object, object)

    def __init__(self, owner: QObject, limit: int, threads: int) -> None:
        super().__init__(owner)
        self._limit, self._used = limit, 0
        self._kept: OrderedDict[Hashable, Loaded] = OrderedDict()
        self._pending: dict[Hashable, Future[Loaded]] = {}
        self._wanted: dict[object, set[Hashable]] = {}
        self._threads = ThreadPoolExecutor(threads)
        self._finished.connect(self._keep, Qt.ConnectionType.QueuedConnection)
        self._closed = False

    def get(self, key: Hashable) -> Loaded | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def want(self, viewer: object, loaders: dict[Any, Callable[[], Loaded]]) -> None:
        self._wanted[viewer] = set(loaders)
        for key in set(self._pending).difference(*self._wanted.values()):
            if self._pending[key].cancel():
                del self._pending[key]
        for key, load in loaders.items():
            if key not in self._kept and key not in self._pending and not self._closed:
                self._pending[key] = self._threads.submit(self._load, key, load)

    def _load(self, key: Hashable, load: Callable[[], Loaded]) -> Loaded:
        loaded = _attempt(load)
        self._finished.emit(key, loaded)
        return loaded

    def _keep(self, key: Hashable, loaded: Loaded) -> None:
        self._pending.pop(key, None)
        self._kept[key] = loaded
        self._used += loaded.image.sizeInBytes() if loaded.image else 0
        while self._used > self._limit and len(self._kept) > 1:
            image = self._kept.popitem(last=False)[1].image
            self._used -= image.sizeInBytes() if image else 0
        self.arrived.emit()

    def forget_failures(self) -> None:
        self._kept = OrderedDict((key, loaded) for key, loaded in self._kept.items() if loaded.image)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(cancel_futures=True)


class Images(QObject):
    """The thumbnails and the larger pictures that views have asked for, and the processes that make them."""

    def __init__(self, owner: QObject, library: Library) -> None:
        super().__init__(owner)
        self._library = library
        # Processes apart from the scorer's, so that what is on screen never waits behind it.
        self.workers = WorkerPool(max(2, min(4, core_count())))
        self._magnifier = WorkerPool(1)
        self.thumbnails = _Cache(self, 120_000_000, self.workers.size + 1)
        self.pictures = _Cache(self, 200_000_000, 2)
        self.close_ups = _Cache(self, 100_000_000, 2)

    def warm_up_magnifier(self) -> None:
        self._magnifier.submit(remote.warm_up)

    def close(self) -> None:
        for part in (self.workers, self._magnifier, self.thumbnails, self.pictures, self.close_ups):
            part.close()

    def read_thumbnail(self, photo: Photo) -> Loaded:
        """Blocks, so not for the window's thread."""
        return _attempt(lambda: Loaded(QImage.fromData(thumbnail_jpeg(self._library, photo, self.workers))))

    def thumbnail(self, photo: Photo) -> Loaded | None:
        return self.thumbnails.get((photo.id, photo.stamp))

    def want_thumbnails(self, viewer: object, photos: Sequence[Photo]) -> None:
        loaders: dict = {(photo.id, photo.stamp): lambda photo=photo: self.read_thumbnail(photo) for photo in photos}
        self.thumbnails.want(viewer, loaders)

    def _read_picture(self, photo: Photo, request: PictureRequest) -> Loaded:
        pool = self.workers if request.long_side else self._magnifier  # which keeps its full-size decodes
        picture = pool.submit(remote.picture, photo.source, photo.stamp, request, urgency=Urgency.LOOKING).result()
        return Loaded(to_qimage(picture.rgb, picture.size), picture._replace(rgb=b""))

    def read_large(self, photo: Photo, long_side: int) -> QImage | None:
        """Or its thumbnail, if its file cannot be read. Blocks, so not for the window's thread."""
        loaded = _attempt(lambda: self._read_picture(photo, PictureRequest(long_side))) if photo.readable else None
        return (loaded and loaded.image) or self.read_thumbnail(photo).image

    def picture(self, photo: Photo, request: PictureRequest) -> Loaded | None:
        return self.pictures.get((photo.id, photo.stamp, request))

    def best_so_far(self, photo: Photo, request: PictureRequest) -> QImage | None:
        """The picture, or until it arrives the thumbnail."""
        found = self.picture(photo, request), self.thumbnail(photo)
        return next((loaded.image for loaded in found if loaded and loaded.image), None)

    def want_pictures(self, viewer: object, wanted: Sequence[tuple[Photo, PictureRequest]]) -> None:
        loaders: dict = {
            (photo.id, photo.stamp, request): lambda photo=photo, request=request: self._read_picture(photo, request)
            for photo, request in wanted
            if photo.readable  # an offline photo's path may hold another by now
        }
        self.pictures.want(viewer, loaders)

    def _read_close_ups(self, photo: Photo, boxes: tuple[Box, ...]) -> Loaded:
        picture = self.workers.submit(remote.close_ups, photo.source, boxes, urgency=Urgency.SOON).result()
        return Loaded(to_qimage(picture.rgb, picture.size))

    def close_up(self, photo: Photo, number: int) -> QImage | None:
        """A square around one face."""
        boxes = _decoded_with(photo, number)
        if not ((loaded := self.close_ups.get((photo.id, photo.stamp, boxes))) and loaded.image):
            return None
        side = loaded.image.width()
        return loaded.image.copy(0, side * (number % FACES_A_DECODE), side, side)

    def want_close_ups(self, viewer: object, faces: Sequence[tuple[Photo, int]]) -> None:
        wanted = [(photo, _decoded_with(photo, number)) for photo, number in faces if photo.readable]
        self.close_ups.want(
            viewer, {(one[0].id, one[0].stamp, one[1]): partial(self._read_close_ups, *one) for one in wanted}
        )
