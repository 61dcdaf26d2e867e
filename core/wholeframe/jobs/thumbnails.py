"""A photo's thumbnail, from the cache or else made now."""

from wholeframe.catalog.records import Photo
from wholeframe.errors import UnreadablePhoto
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.workers import Urgency, WorkerPool


def thumbnail_jpeg(library: Library, photo: Photo, workers: WorkerPool) -> bytes:
    cache = library.thumbnails
    if (data := cache.read(photo)) is not None:
        return data
    if photo.problem:
        raise UnreadablePhoto(photo.problem)
    return workers.submit(remote.thumbnail, photo.source, cache.path(photo), urgency=Urgency.ON_SCREEN).result()
