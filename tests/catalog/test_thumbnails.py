import os

from wholeframe.catalog.records import Photo
from wholeframe.catalog.thumbnails import ThumbnailCache


def test_the_cache_keeps_to_its_limit_by_dropping_the_least_recently_shown(tmp_path):
    cache, photos = ThumbnailCache(tmp_path, 250), [Photo(number, "/a.jpg") for number in range(5)]
    for photo in photos:
        cache.path(photo).parent.mkdir(parents=True, exist_ok=True)
        cache.path(photo).write_bytes(bytes(98) + b"\xff\xd9")
        os.utime(cache.path(photo), (photo.id, photo.id))
    assert cache.read(photos[1])
    cache.prune()
    assert [photo.id for photo in photos if cache.read(photo)] == [1, 4]
