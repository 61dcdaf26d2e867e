"""`format_1` holds what version 0.1.0 stored for some drawn pictures in /wedding, and what it read back."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from scipy.stats import spearmanr

from helpers import marks_of
from wholeframe.catalog.migrations.versions import photos_and_files
from wholeframe.jobs.albums import rescan
from wholeframe.library.library import Library
from wholeframe.photos.xmp import Packet
from wholeframe.progress import Progress

RELEASED = Path(__file__).with_name("format_1")
STORED = [json.loads(line) for line in (RELEASED / "photos.jsonl").read_text().splitlines()]
IDS = [photo["id"] for photo in STORED]
GIVEN = "name offline stars flag label crop stack unsynced taken width height".split()


@pytest.fixture
def home():
    return shutil.copytree(RELEASED / "home", Path(os.environ["WHOLEFRAME_HOME"]), dirs_exist_ok=True)


@pytest.fixture
def wedding(home, tmp_path):
    folder = shutil.copytree(RELEASED / "wedding", tmp_path / "wedding")
    for file in folder.iterdir():
        os.utime(file, (1_700_000_000, 1_700_000_000))
    with closing(sqlite3.connect(home / "catalog.sqlite")) as catalog, catalog:
        catalog.create_function("moved", 1, lambda path: path and os.fsencode(folder / path.decode().split("/")[-1]))
        catalog.execute("UPDATE photos SET path = moved(path), companion = moved(companion)")
        catalog.execute("UPDATE albums SET sources = ?", [json.dumps([str(folder)])])
    return folder


def as_json(photo, names):
    return json.loads(json.dumps({name: getattr(photo, name) for name in names}))


def assert_whole(library):
    (album,) = library.albums.all()
    assert (album.name, album.clock_shifts) == ("Ann & Ben", {"Test Two": -3600})
    assert sorted(library.catalog.album_ids(album.id)) == IDS and library.catalog.choices() == [(9, 8)]
    for photo, stored in zip(library.photos(IDS), STORED, strict=True):
        assert as_json(photo, GIVEN) == {name: stored[name] for name in GIVEN}
        assert (photo.companion and Path(photo.companion).name) == stored["companion"]


def test_all_that_a_person_gave_is_there_before_a_rescan_and_after(wedding):
    with Library() as library:
        assert library.database.recovered is None and library.card.name == "mine"
        assert (library.settings.editor, library.settings.auto_advance) == ("darktable", True)
        assert_whole(library)
        rescan(library, library.albums.all()[0], Progress())
        assert_whole(library)


def test_what_was_measured_in_the_pixels_is_kept(wedding):
    with Library() as library:
        rescan(library, library.albums.all()[0], Progress())
        for photo, stored in zip(library.photos(IDS), STORED, strict=True):
            assert photo.sharpness == pytest.approx(stored["sharpness"])
            assert list(photo.suggested_crop or ()) == (stored["suggested_crop"] or [])


def test_the_users_taste_ranks_the_photos_as_it_did(wedding, cli):
    found, online = cli("score", wedding).by_name, [photo for photo in STORED if not photo["offline"]]
    assert all(found[photo["name"]]["faces"] in (photo["face_count"], None) for photo in online), "found anew"
    assert spearmanr([(found[photo["name"]]["score"], photo["score"]) for photo in online])[0] >= 0.9


def test_unsynced_marks_reach_the_releases_sidecars_without_a_conflict(wedding, cli):
    assert cli("sync", wedding, "--editor", "lightroom").status == 0
    ratings = {path.stem: Packet(path.read_bytes()).get("xmp:Rating") for path in wedding.glob("*.xmp")}
    assert (ratings["unsynced"], ratings["synced"], ratings["pair"], ratings["cleared"] or "0") == ("4", "3", "5", "0")
    assert "reused" not in ratings


def test_the_marks_follow_a_folder_that_was_renamed_before_the_upgrade(wedding, scan):
    found = scan(wedding.rename(wedding.with_name("renamed")))
    online = {photo["name"]: photo for photo in STORED if not photo["offline"]}
    assert {name: as_json(photo, GIVEN) for name, photo in found.items()} == {
        name: {field: photo[field] for field in GIVEN} for name, photo in online.items()
    }


def test_the_journal_has_the_upgraded_catalog(wedding, home):
    Library().close()
    (home / "catalog.sqlite").write_bytes(b"")
    with Library() as library:
        assert_whole(library)


def test_an_upgrade_that_is_cut_off_changes_nothing_and_is_done_next_time(wedding, monkeypatch):
    def fail(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(photos_and_files.op, "drop_table", fail)  # its last step
        Library()
    with Library() as library:
        assert_whole(library)
        assert marks_of(library.photos([5])[0]) == (5, "pick", None)
