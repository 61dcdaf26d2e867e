import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from wholeframe import paths
from wholeframe.errors import WholeframeError
from wholeframe.geometry import Box
from wholeframe.jobs.albums import create_album, rescan
from wholeframe.library.library import Library
from wholeframe.library.marking import History
from wholeframe.progress import Progress

PAGE = 16384


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)


def root_page_of(path, table):
    with closing(sqlite3.connect(path)) as catalog:
        return (catalog.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()[0] - 1) * PAGE


def replace_with_a_new_one(path):
    Library(elsewhere := path.parent / "elsewhere").close()
    shutil.copyfile(elsewhere / path.name, path)


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "emptied": lambda path: path.write_bytes(b""),
    "one page zeroed": lambda path: overwrite(path, root_page_of(path, "photos"), bytes(PAGE)),
    "scrambled": lambda path: overwrite(path, 2 * PAGE, random.Random(0).randbytes(4 * PAGE)),
    "deleted": lambda path: path.unlink(),
    "replaced": replace_with_a_new_one,
}


def everything(library):
    albums = library.albums.all()
    photos = [library.photos(library.catalog.album_ids(album.id)) for album in albums]
    given = [[(photo.files, photo.marks, photo.stack, photo.unsynced) for photo in listed] for listed in photos]
    return albums, given, library.catalog.choices()


@pytest.fixture
def catalog():
    return paths.home() / "catalog.sqlite"


@pytest.fixture
def culled(shoot):
    with Library() as library:
        album, history = create_album(library, [shoot]), History(library.catalog)
        photos = library.photos(rescan(library, album, Progress()).ids)
        history.apply("Stars", [(photo, {"stars": stars}) for stars, photo in enumerate(photos)])
        history.mark("Mark", photos[:2], flag="pick", label="red", crop=Box(0, 0, 0.5, 1))
        history.restack("Stack", [photos[2:4]])
        history.mark("Undone", photos[4:], flag="reject")
        history.undo()
        library.catalog.set_choices(pair := (photos[0].id, photos[1].id), [pair])
        library.albums.change(album, name="Ann & Ben", clock_shifts={"Test One": 60})
        library.albums.remove(create_album(library, [shoot / "photo1.jpg"]))
        return everything(library)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_catalog_is_set_aside_and_rebuilt_whole(culled, catalog, damage):
    DAMAGE[damage](catalog)
    damaged = [catalog.read_bytes()] if catalog.exists() else []
    with Library() as library:
        assert everything(library) == culled and "rebuilt with all your marks" in library.database.recovered
    assert [path.read_bytes() for path in catalog.parent.glob("catalog-set-aside-*.sqlite")] == damaged
    with Library() as library:
        assert everything(library) == culled and library.database.recovered is None


def test_the_command_line_tells_of_it_and_goes_on(cli, culled, catalog, shoot):
    DAMAGE["truncated"](catalog)
    result = cli("score", shoot, "--sort", "name")
    assert result.status == 0 and "set aside" in result.err
    assert [line["stars"] for line in result.lines] == list(range(6)) and all(line["score"] for line in result.lines)


@pytest.mark.parametrize("damage", ["truncated", "zeroed", "emptied", "deleted"])
def test_a_damaged_journal_is_written_again(culled, catalog, damage):
    DAMAGE[damage](catalog.with_name("journal.sqlite"))
    Library().close()
    DAMAGE["zeroed"](catalog)
    with Library() as library:
        assert everything(library) == culled


def test_a_catalog_that_lost_its_last_commits_gets_them_back(culled, catalog):
    older = catalog.read_bytes()
    with Library() as library:
        library.catalog.edit({6: {"flag": "pick"}})
        latest = everything(library)
    catalog.write_bytes(older)
    with Library() as library:
        assert everything(library) == latest != culled and "restored" in library.database.recovered


def test_with_both_damaged_nothing_is_deleted_and_the_user_is_told(culled, catalog):
    for path in (catalog, catalog.with_name("journal.sqlite")):
        DAMAGE["truncated"](path)
    with Library() as library:
        assert "starts empty" in library.database.recovered and not library.albums.all()
    assert len(list(catalog.parent.glob("*-set-aside-*.sqlite"))) == 2


def test_damage_while_it_is_open_is_named_and_mended_at_the_next_start(culled, catalog):
    at = root_page_of(catalog, "albums")
    with Library() as library:
        overwrite(catalog, at, bytes(PAGE))
        with pytest.raises(WholeframeError, match="Start Wholeframe again"):
            library.albums.all()
    with Library() as library:
        assert everything(library) == culled


def test_a_first_start_has_nothing_to_report(library):
    assert library.database.recovered is None


def test_a_missing_catalog_beside_a_damaged_journal_is_told_of_too(culled, catalog):
    catalog.unlink()
    DAMAGE["emptied"](catalog.with_name("journal.sqlite"))
    with Library() as library:
        assert "starts empty" in library.database.recovered
