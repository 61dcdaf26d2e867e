import os
import shutil

import pytest

from helpers import STARS, hashes, sample, save, stars
from wholeframe.jobs.importing import import_paths
from wholeframe.progress import Progress


@pytest.mark.parametrize("form", [[], ["--embed"], ["--jpeg", 200]])
def test_exports_inside_the_shoot_are_not_photos_of_it(cli, scan, open_album, culled, tmp_path, form):
    cli("export", culled, "--to", culled / "client", *form)
    assert len(open_album(culled)) == 6
    moved = shutil.copytree(culled, tmp_path / "another drive")
    result = cli("export", moved, "--to", moved / "again", *form)
    assert "Skipped 6 earlier exports" in result.err and list(hashes(moved / "again")) == list(STARS)
    assert stars(scan(culled / "client")) == STARS, "opened by themselves, they are"


def test_a_folder_of_exports_is_a_shoot_without_its_own_exports(cli, scan, culled, tmp_path):
    cli("export", culled, "--to", keepers := tmp_path / "keepers")
    cli("export", keepers, "--to", keepers / "web", "--jpeg", 100)
    assert {photo.path for photo in scan(keepers).values()} == {str(keepers / name) for name in STARS}


@pytest.mark.parametrize("form", [[], ["--jpeg", 100]])
def test_exports_are_known_in_a_copy_that_kept_no_times(cli, scan, culled, tmp_path, form):
    cli("export", culled, "--to", culled / "web", *form)
    copy = shutil.copytree(culled, tmp_path / "copy", copy_function=shutil.copyfile)
    assert {photo.path for photo in scan(copy).values()} == {str(copy / name) for name in STARS}


def test_another_picture_with_an_exports_name_length_and_folder_name_is_a_photo(cli, library, tmp_path):
    for job, index in (("one/shoot", 1), ("two/keepers", 2)):
        os.utime(save(tmp_path / job / "a.tif", sample(index).resize((90, 60))), (index, index))
    cli("export", tmp_path / "one/shoot", "--to", tmp_path / "one/keepers")
    found = import_paths(library, [tmp_path], Progress())
    assert len(found.ids) == 2 and found.skipped == {"earlier export": 1}
