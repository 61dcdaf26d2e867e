"""What photographers do to their files, one situation a test."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from functools import partial

import exiv2
import numpy as np
import pytest
from PIL import Image, ImageEnhance

from helpers import (
    SHARED,
    STARS,
    hashes,
    marks_of,
    needs_exiftool,
    needs_shared,
    sample,
    save,
    save_pair,
    sidecar,
    stars,
)
from wholeframe.geometry import Box
from wholeframe.jobs import remote
from wholeframe.jobs.syncing import sync
from wholeframe.jobs.thumbnails import thumbnail_jpeg
from wholeframe.photos.xmp import Packet
from wholeframe.progress import Progress


def editors_crop(left):
    return sidecar(crs_HasCrop="True", crs_CropLeft=left, crs_CropTop=0, crs_CropRight=1, crs_CropBottom=1)


def set_tag(path, key, value):
    image = exiv2.ImageFactory.open(str(path))
    image.readMetadata()
    image.exifData()[key] = value
    image.writeMetadata()


@pytest.mark.parametrize("how", ["copied", "exported"])
def test_a_shoot_and_its_copy_both_have_the_marks_after_the_job_is_renamed(cli, scan, give, shoot, tmp_path, how):
    (job := tmp_path / "job").mkdir()
    shoot = shoot.rename(job / "shoot")
    for name, count in STARS.items():
        give(shoot / name, stars=count)
    shutil.copytree(shoot, job / "backup") if how == "copied" else cli("export", shoot, "--to", job / "backup")
    scan(job := job.rename(tmp_path / "renamed"))
    assert stars(scan(job / "shoot")) == STARS == stars(scan(job / "backup"))


@pytest.mark.parametrize("mount", ["shoot", "elsewhere"])
def test_a_drive_returns_with_its_own_marks_after_a_backup_was_opened(open_album, give, culled, tmp_path, mount):
    backup = shutil.copytree(culled, tmp_path / "backup")
    open_album(culled)
    culled.rename(tmp_path / "unplugged")
    assert {photo.name: photo.stars for photo in open_album(backup)} == STARS
    give(backup / "photo5.jpg", stars=1)
    assert [(photo.offline, photo.path.startswith(str(culled))) for photo in open_album(culled)] == [(True, True)] * 6
    returned = open_album((tmp_path / "unplugged").rename(tmp_path / mount))
    assert len(returned) == 6 and {photo.name: photo.stars for photo in returned if not photo.offline} == STARS


def test_a_cull_on_the_card_outlives_the_card(scan, culled, tmp_path):
    scan(disk := shutil.copytree(culled, tmp_path / "disk", copy_function=shutil.copyfile))
    shutil.rmtree(culled)
    assert stars(scan(disk)) == STARS


def test_a_copy_has_its_own_marks_from_then_on(scan, give, culled, tmp_path):
    give(copy := shutil.copytree(culled, tmp_path / "copy") / "photo1.jpg", stars=5)
    give(culled / "photo1.jpg", label="red")
    assert [marks_of(scan(path)["photo1.jpg"]) for path in (culled, copy)] == [(1, None, "red"), (5, None, None)]


def test_marks_given_while_a_folder_had_another_name_come_back_with_it(open_album, give, culled, tmp_path):
    open_album(culled)
    give(culled.rename(tmp_path / "for a while") / "photo1.jpg", stars=4)
    photos = open_album((tmp_path / "for a while").rename(culled))
    assert len(photos) == 6 and {photo.name: photo.stars for photo in photos} == STARS | {"photo1.jpg": 4}


def test_a_move_keeps_the_scores_and_leaves_no_ghost_in_the_album(cli, open_album, culled):
    scores = {name: line["score"] for name, line in cli("score", culled).by_name.items()}
    open_album(culled)
    (culled / "sorted").mkdir()
    (culled / "photo1.jpg").rename(culled / "sorted/photo1.jpg")
    photos = open_album(culled)
    assert len(photos) == 6 and {photo.name: photo.score for photo in photos if not photo.offline} == scores


@pytest.mark.parametrize("editor", ["lightroom", "darktable"])
@pytest.mark.parametrize("newcomer", ["renumbered", "new"])
def test_our_sidecar_gives_nothing_to_a_photo_that_takes_its_name(cli, scan, second_computer, shoot, editor, newcomer):
    cli("mark", path := shoot / "photo1.jpg", "--flag", "reject", "--stars", 1)
    cli("sync", shoot, "--editor", editor)
    (shoot / "photo2.jpg").replace(path) if newcomer == "renumbered" else save(path, sample(8), seconds=7000)
    assert (
        marks_of(scan(shoot)["photo1.jpg"]) == (0, None, None) and second_computer(path)["photo1.jpg"]["flag"] is None
    )

    cli("export", path, "--to", shoot.parent / "out")
    assert list(hashes(shoot.parent / "out")) == ["photo1.jpg"]
    assert cli("sync", shoot, "--editor", editor).status == 0
    (packet,) = (Packet(found.read_bytes()) for found in shoot.glob("*.xmp"))
    assert packet.get("xmp:Rating") == "0" and packet.get("xmpDM:pick") in (None, "0"), "nor does the editor see it"


def test_another_programs_sidecar_that_was_left_behind_is_neither_believed_nor_overwritten(cli, scan, shoot):
    (left := shoot / "photo1.xmp").write_text(sidecar(xmp_Rating=-1))
    scan(shoot)
    (shoot / "photo2.jpg").replace(shoot / "photo1.jpg")
    assert scan(shoot)["photo1.jpg"].flag is None
    cli("mark", shoot / "photo1.jpg", "--stars", 4)
    result = cli("sync", shoot)
    assert result.status == 1 and "another photo" in result.err and left.read_text() == sidecar(xmp_Rating=-1)


def test_our_sidecar_still_counts_beside_its_photo_renamed_or_retouched(cli, second_computer, shoot):
    cli("mark", shoot, "--stars", 3)
    cli("sync", shoot)
    for suffix in ("jpg", "xmp"):
        (shoot / f"photo1.{suffix}").rename(shoot / f"renamed.{suffix}")
    save(shoot / "photo2.jpg", ImageEnhance.Brightness(sample(2)).enhance(1.2), seconds=120)
    assert [line["stars"] for line in second_computer(shoot).values()] == [3] * 6


@pytest.mark.parametrize("emptied", [False, True])
@pytest.mark.parametrize(("first", "second"), [(None, None), (0, None), (None, 0), (0, 500)])
def test_another_picture_at_a_path_gets_no_marks(library, scan, give, tmp_path, first, second, emptied):
    photo = give(path := save(tmp_path / "a.jpg", seconds=first), stars=5)
    thumbnail_jpeg(library, photo, library.decoders)
    original = path.read_bytes()
    if emptied:
        path.write_bytes(b"")
        scan(path)
    assert scan(save(path, sample(2), seconds=second))["a.jpg"].stars == 0
    path.write_bytes(original)
    assert scan(path)["a.jpg"].stars == 5


@pytest.mark.parametrize("seconds", [None, 0])
def test_a_retouch_keeps_its_marks(library, scan, give, tmp_path, seconds):
    photo = give(path := save(tmp_path / "a.jpg", seconds=seconds), stars=5)
    thumbnail_jpeg(library, photo, library.decoders)
    assert scan(save(path, ImageEnhance.Contrast(sample()).enhance(1.3), seconds=seconds))["a.jpg"].stars == 5


@pytest.mark.parametrize("share", [0, 0.01, 0.7])
def test_a_copy_that_was_seen_half_written_gets_its_marks_and_one_place(open_album, culled, tmp_path, share):
    (disk := tmp_path / "disk").mkdir()
    data = (culled / "photo4.jpg").read_bytes()
    for part in (data[: int(share * len(data))], data):
        (disk / "photo4.jpg").write_bytes(part)
        photos = open_album(disk)
    assert [(photo.stars, photo.offline) for photo in photos] == [(4, False)]


def test_a_jpeg_that_joins_its_raw_does_not_bring_the_cameras_rating(cli, scan, tmp_path):
    raw, jpeg = save_pair(tmp_path, "a")
    jpeg.unlink()
    cli("mark", raw, "--stars", 5)
    cli("sync", raw)
    save(jpeg, seconds=0, xmp=sidecar(xmp_Rating=1).encode())
    assert cli("sync", tmp_path).status == 0 and stars(scan(tmp_path)) == {"a.CR2": 5}
    assert Packet((tmp_path / "a.xmp").read_bytes()).get("xmp:Rating") == "5"


def test_the_rating_0_that_a_camera_puts_in_a_raw_hides_nothing(scan, tmp_path):
    save(tmp_path / "a.CR2", seconds=0, format="JPEG", quality=95, xmp=sidecar(xmp_Rating=0).encode())
    save(tmp_path / "a.JPG", seconds=0, xmp=sidecar(xmp_Rating=4).encode())
    assert stars(scan(tmp_path)) == {"a.CR2": 4}


@needs_shared
def test_a_real_pair_has_its_jpegs_rating(scan):
    assert list(stars(scan(SHARED / "cases/pair-rating")).values()) == [4]


def test_a_pairs_jpeg_keeps_the_marks_in_a_folder_of_its_own(scan, give, tmp_path):
    raw, jpeg = save_pair(tmp_path, "a")
    give(raw, stars=4)
    (tmp_path / "JPG").mkdir()
    jpeg.rename(tmp_path / "JPG/a.JPG")
    assert stars(scan(tmp_path)) == {"a.CR2": 4, "a.JPG": 4}


@pytest.mark.parametrize("editor", ["lightroom", "darktable"])
@pytest.mark.parametrize("names", [("IMG_1.dng", "IMG_1.dng.jpg"), ("img.jpg", "IMG.jpg"), ("a.jpg", "a.JPG")])
def test_photos_with_like_names_have_a_sidecar_each(cli, second_computer, tmp_path, names, editor):
    for count, name in enumerate(names, 1):
        cli("mark", save(tmp_path / "in" / name, sample(count), seconds=99 * count, format="JPEG"), "--stars", count)
    if len(os.listdir(tmp_path / "in")) == 1:
        pytest.skip("this file system does not tell names apart by case")
    assert cli("sync", tmp_path / "in", "--editor", editor).status == 0
    assert [second_computer(tmp_path / "in")[name]["stars"] for name in names] == [1, 2]


def test_the_first_card_shows_as_offline_while_a_second_has_its_path(cli, library, open_album, culled, tmp_path):
    first = open_album(culled)
    culled.rename(tmp_path / "first card")
    for number in range(3):
        save(culled / f"photo{number}.jpg", sample(7 + number), seconds=9000 + number)
    photos = open_album(culled)
    assert {photo.name: photo.stars for photo in photos if photo.offline} == STARS
    assert [photo.stars for photo in photos if not photo.offline] == [0] * 3
    assert len(sync(library, [photo.id for photo in first], "lightroom", Progress()).failed) == 5

    culled.rename(tmp_path / "second card")
    photos = open_album((tmp_path / "first card").rename(culled))
    assert len(photos) == 9 and {photo.name: photo.stars for photo in photos if not photo.offline} == STARS


def test_our_crop_does_not_yield_to_the_editors_next_one(cli, scan, give, tmp_path):
    (tmp_path / "a.xmp").write_text(editors_crop(0.1))
    give(path := save(tmp_path / "a.jpg"), crop=Box(0.3, 0, 1, 1))
    assert "already has a crop" in cli("sync", path).err and scan(path)["a.jpg"].unsynced
    (tmp_path / "a.xmp").write_text(editors_crop(0.25))
    assert scan(path)["a.jpg"].crop == (0.3, 0, 1, 1)


@pytest.mark.parametrize("box", [Box(0, 0, 0.5, 1), Box(0, 0, 0.5, 0.5)])
def test_a_crop_that_the_editor_baked_in_is_not_applied_twice(cli, give, second_computer, tmp_path, box):
    give(path := save(tmp_path / "in/a.jpg", seconds=0), stars=3, crop=box)
    cli("sync", path)
    save(path, baked := sample().crop(box.pixels(*sample().size)), seconds=0)
    if box.height == 1:
        assert second_computer(path)["a.jpg"]["crop"] is None
    assert "crop was taken off" in cli("export", path, "--to", tmp_path / "out", "--jpeg", 2000).err
    assert Image.open(tmp_path / "out/a.jpg").size == baked.size and cli("sync", path).status == 0
    assert (line := cli("score", path).lines[0])["crop"] is None and line["stars"] == 3


def test_a_crop_stays_on_a_smaller_copy_and_turns_with_its_photo(library, scan, give, tmp_path):
    photo = give(path := save(tmp_path / "a.jpg", seconds=0), crop=Box(0, 0, 0.5, 1))
    thumbnail_jpeg(library, photo, library.decoders)
    assert scan(save(path, sample().resize((300, 200)), seconds=0))["a.jpg"].crop == (0, 0, 0.5, 1)
    set_tag(path, "Exif.Image.Orientation", 6)
    assert scan(path)["a.jpg"].crop == (0, 0, 1, 0.5)


def test_the_catalog_is_not_locked_while_a_decoder_is_waited_for(library, scan, culled, monkeypatch):
    submit, asked = library.decoders.submit, []

    def submit_if_unlocked(function, *arguments, **options):
        with closing(sqlite3.connect(library.database.path, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        asked.append(function)
        return submit(function, *arguments, **options)

    thumbnail_jpeg(library, scan(save(culled / "untimed.jpg", sample(7)))["untimed.jpg"], library.decoders)
    monkeypatch.setattr(library.decoders, "submit", submit_if_unlocked)
    for old, new in (("photo1", "spare"), ("photo2", "photo1"), ("spare", "photo2")):
        (culled / f"{old}.jpg").rename(culled / f"{new}.jpg")
    save(culled / "untimed.jpg", Image.fromarray(np.asarray(sample(7))[::-1]))
    assert scan(culled)["photo1.jpg"].stars == 2 and {remote.read_files, remote.looks_alike} <= set(asked)


def test_a_raw_is_not_paired_with_the_jpeg_of_the_next_frame(scan, tmp_path):
    save(tmp_path / "IMG.CR2", sample(1), seconds=0.1, format="JPEG")
    save(tmp_path / "IMG.JPG", sample(2), seconds=0.2)
    assert [photo.companion for photo in scan(tmp_path).values()] == [None, None]


@pytest.mark.parametrize("carry", [os.rename, shutil.copytree, partial(shutil.copytree, copy_function=shutil.copyfile)])
def test_another_programs_stray_sidecar_stays_one_in_a_renamed_or_copied_folder(scan, shoot, tmp_path, carry):
    (shoot / "photo1.xmp").write_text(sidecar(xmp_Rating=-1))
    assert scan(shoot)["photo1.jpg"].flag == "reject"
    (shoot / "photo2.jpg").replace(shoot / "photo1.jpg")
    scan(shoot)
    carry(shoot, tmp_path / "elsewhere")
    for _ in range(2):
        assert scan(tmp_path / "elsewhere")["photo1.jpg"].flag is None
        os.utime(tmp_path / "elsewhere/photo1.jpg")


@needs_exiftool
@pytest.mark.parametrize("suffix", ["heic", "avif", "jpg", "png", "tif", "webp"])
def test_marks_outlive_an_edit_of_the_metadata_and_a_move(scan, give, tmp_path, suffix):
    give(path := save(tmp_path / f"a.{suffix}", seconds=0), stars=5)
    edits = ["-AllDates+=1", "-Copyright=Mine", "-XMP-dc:Title=Cake"]
    subprocess.run(["exiftool", "-q", "-overwrite_original", *edits, path], check=True)
    assert stars(scan(path.rename(tmp_path / f"b.{suffix}"))) == {f"b.{suffix}": 5}


def test_a_heic_is_known_by_its_fingerprint_of_format_1(library, scan, give, tmp_path):
    give(path := save(tmp_path / "a.heic"), stars=5)
    data = path.read_bytes()
    start = len(data) // 2 if len(data) < 65536 else 0
    places = start, (start + len(data)) // 2, max(start, len(data) - 16384)
    samples = str(len(data) - start).encode() + b"".join(data[at : at + 16384] for at in places)
    with library.database.write() as connection:
        connection.exec_driver_sql("UPDATE files SET fingerprint = ?", (hashlib.sha256(samples).hexdigest()[:24],))
    assert stars(scan(path.rename(tmp_path / "b.heic"))) == {"b.heic": 5}


@pytest.mark.parametrize("suffix", ["heic", "tif", "jpg"])
@pytest.mark.parametrize("seconds", [None, 0])
def test_marks_given_during_a_copy_are_there_when_it_ends(scan, give, tmp_path, suffix, seconds):
    data = (path := save(tmp_path / f"a.{suffix}", seconds=seconds)).read_bytes()
    path.write_bytes(data[: len(data) // 2])
    give(path, stars=5)
    path.write_bytes(data)
    assert stars(scan(path)) == {path.name: 5}


def test_a_half_copied_pair_gets_nothing_from_an_untimed_photo_that_had_its_name(scan, give, tmp_path):
    give(save(tmp_path / "IMG.JPG", sample(2)), stars=5)
    _, jpeg = save_pair(tmp_path, "IMG")
    jpeg.write_bytes(jpeg.read_bytes()[:9000])
    assert stars(scan(tmp_path)) == {"IMG.CR2": 0}
