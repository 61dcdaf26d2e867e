import pytest

from helpers import STARS
from wholeframe.jobs.albums import create_album, rescan
from wholeframe.progress import Progress


@pytest.fixture
def give(library, scan):
    def mark(path, **marks):
        (photo,) = scan(path).values()
        library.catalog.edit({photo.id: marks})
        return photo

    return mark


@pytest.fixture
def culled(give, shoot):
    for name, count in STARS.items():
        give(shoot / name, stars=count)
    return shoot


@pytest.fixture
def open_album(library):
    def photos(folder):
        rescan(library, album := create_album(library, [folder]), Progress())
        return library.photos(library.catalog.album_ids(album.id))

    return photos


@pytest.fixture
def second_computer(cli, tmp_path, monkeypatch):
    def score(path):
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("WHOLEFRAME_HOME", str(tmp_path / "second home"))
            return cli("score", path).by_name

    return score
