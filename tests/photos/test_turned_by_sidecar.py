import base64
import io
import os
import re
import time
from itertools import product

import pytest
from PIL import Image

from helpers import exiftool, load, needs_exiftool, sample, save, save_pair, sidecar
from wholeframe.geometry import Box, to_upright, turn_between, turned
from wholeframe.library.marking import History
from wholeframe.photos.container import opened
from wholeframe.photos.decoding import decode
from wholeframe.photos.editors import EDITORS, Placement, read_marks, write_marks
from wholeframe.photos.likeness import likeness
from wholeframe.photos.marks import Marks
from wholeframe.photos.metadata import read_orientation
from wholeframe.photos.xmp import Packet

LEFT_HALF = {"crs_HasCrop": True, "crs_CropLeft": 0, "crs_CropTop": 0, "crs_CropRight": 0.5, "crs_CropBottom": 1}


def turn(path, orientation, **more):
    text = sidecar(xmlns_tiff="http://ns.adobe.com/tiff/1.0/", tiff_Orientation=orientation, **more)
    path.with_suffix(".xmp").write_text(text)


def clockwise():
    return sample().transpose(Image.Transpose.ROTATE_270)


def looks_like(image, expected):
    return image.width / image.height == pytest.approx(expected.width / expected.height, 0.02) and (
        likeness(image, expected) > 0.9
    )


def test_turns_add_up():
    box = Box(0.125, 0.25, 0.5, 0.875)
    for first, second in product(range(1, 9), repeat=2):
        assert to_upright(box, turned(first, second)) == to_upright(to_upright(box, first), second)
        assert turned(first, turn_between(first, second)) == second


@pytest.mark.parametrize("suffix", [".jpg", ".tif"])
def test_any_orientation_in_a_sidecar_replaces_any_in_the_file(scan, tmp_path, suffix):
    stored = sample().resize((150, 100))
    for own, said in product(range(1, 9), repeat=2):
        (exif := Image.Exif())[0x0112] = own
        stored.save(path := tmp_path / f"{own}{said}{suffix}", exif=exif.tobytes())
        turn(path, said)
    photos = scan(tmp_path)
    for own, said in product(range(1, 9), repeat=2):
        photo, expected = photos[f"{own}{said}{suffix}"], load(tmp_path / f"{said}{said}{suffix}", None)
        assert decode(photo.source).render().tobytes() == expected.tobytes()
        assert (photo.width, photo.height, photo.orientation) == (*expected.size, said)


def test_a_turn_is_scored_anew_and_takes_the_crop_along(cli, scan, library, tmp_path):
    raw, _ = save_pair(tmp_path / "in", "a")
    turn(raw, 1, **LEFT_HALF)
    before = cli("score", raw).lines[0]
    turn(raw, 6, **LEFT_HALF)
    after, twin = cli("score", raw, save(tmp_path / "twin.jpg", clockwise())).by_name, scan(raw)["a.CR2"]
    assert after["a.CR2"]["aesthetic"] == pytest.approx(after["twin.jpg"]["aesthetic"], abs=0.03)
    assert after["a.CR2"]["aesthetic"] != before["aesthetic"]
    assert twin.crop == Box(0, 0, 1, 0.5) and not twin.unsynced
    assert looks_like(Image.open(library.thumbnails.path(twin)), clockwise())


@needs_exiftool
@pytest.mark.parametrize("form", [[], ["--embed"], ["--jpeg", 300]])
def test_every_copy_and_gallery_is_the_right_way_up(cli, scan, tmp_path, form):
    turn(save(tmp_path / "in/a.jpg"), 6)
    out = tmp_path / "out"
    assert cli("export", tmp_path / "in", "--to", out, "--html", *form).status == 0
    assert looks_like(decode(scan(out / "a.jpg")["a.jpg"].source).render(), clockwise())
    if form:
        assert looks_like(load(out / "a.jpg", None), clockwise())
        assert len({value for key, value in exiftool(out / "a.jpg")[0].items() if key.endswith(":Orientation")}) == 1
    inline = re.search("base64,([^\"']+)", (out / "wholeframe.html").read_text("utf-8"))[1]
    assert looks_like(Image.open(io.BytesIO(base64.b64decode(inline))), clockwise())


def test_a_file_that_was_turned_after_its_sidecar_stays_so_through_a_sync(cli, scan, tmp_path):
    turn(path := save(tmp_path / "a.jpg", orientation=6), 1)
    os.utime(path.with_suffix(".xmp"), (time.time() - 3600,) * 2)
    assert scan(path)["a.jpg"].turn == 1
    cli("mark", path, "--stars", 3)
    cli("sync", path)
    assert 'xmp:Rating="3"' in path.with_suffix(".xmp").read_text() and scan(path)["a.jpg"].turn == 1


def test_a_stray_sidecar_turns_nothing(cli, scan, tmp_path):
    turn(path := save(tmp_path / "a.CR2", seconds=0, format="JPEG"), 6)
    assert scan(path)["a.CR2"].turn == 6
    save(path, sample(2), seconds=500, format="JPEG")
    assert scan(path)["a.CR2"].turn == 1


def test_a_heif_is_turned_by_its_container_alone(scan, tmp_path):
    turn(path := save(tmp_path / "a.heic", orientation=6), 1)
    assert looks_like(decode(scan(path)["a.heic"].source).render(), sample())


@pytest.mark.parametrize("jpeg", ["left alone", "turned in its EXIF", "turned in its pixels"])
def test_a_pair_is_turned_once_and_so_is_its_copy(cli, scan, tmp_path, jpeg):
    raw, companion = save_pair(tmp_path / "in", "a")
    if jpeg != "left alone":
        save(companion, clockwise(), 0, orientation=6 if "EXIF" in jpeg else 1)
    turn(raw, 6, **LEFT_HALF)
    cli("export", raw, "--to", tmp_path / "out", "--embed")
    for folder in ("in", "out"):
        assert looks_like(decode(scan(tmp_path / folder)["a.CR2"].source).render(), clockwise())
    (alone := tmp_path / "alone.jpg").write_bytes((tmp_path / "out/a.JPG").read_bytes())
    with opened(str(alone)) as copy:
        assert read_marks(Packet(copy.xmp), Placement(read_orientation(copy)))["crop"] == Box(0, 0, 1, 0.5)


def test_our_own_sidecar_never_turns_a_file_back(cli, scan, tmp_path):
    write_marks(packet := Packet(), Marks(crop=Box(0, 0, 0.5, 1)), EDITORS["lightroom"], Placement(1))
    save(tmp_path / "a.jpg", orientation=6).with_suffix(".xmp").write_bytes(packet.to_bytes())
    assert scan(tmp_path)["a.jpg"].orientation == 6


def test_a_turn_outlasts_an_edit_of_the_metadata_and_a_half_written_sidecar(scan, tmp_path):
    turn(path := save(tmp_path / "a.jpg", seconds=0), 6)
    assert scan(path)["a.jpg"].turn == 6
    os.utime(save(path, seconds=0, camera="Renamed"), (time.time() + 3600,) * 2)
    assert scan(path)["a.jpg"].turn == 6
    path.with_suffix(".xmp").write_text("<x:xmpmeta")
    assert scan(path)["a.jpg"].turn == 6


@pytest.mark.parametrize("seconds", [0, None])
def test_a_retouch_that_bakes_the_turn_in_keeps_the_marks(cli, scan, tmp_path, seconds):
    turn(path := save(tmp_path / "a.jpg", seconds=seconds), 6)
    cli("score", path)
    cli("mark", path, "--stars", 4)
    os.utime(save(path, clockwise(), seconds), (time.time() + 3600,) * 2)
    assert (scan(path)["a.jpg"].stars, scan(path)["a.jpg"].turn) == (4, 1)


def test_a_turn_is_no_change_of_the_crop_in_the_sidecar(cli, scan, library, tmp_path):
    path, history = save(tmp_path / "a.CR2", format="JPEG"), History(library.catalog)
    history.apply("Crop", [(scan(path)["a.CR2"], {"crop": Box(0, 0, 0.5, 1)})])
    cli("sync", path)
    history.apply("Crop", [(scan(path)["a.CR2"], {"crop": Box(0, 0, 0.25, 1)})])
    xmp = path.with_suffix(".xmp")
    xmp.write_text(xmp.read_text().replace('tiff:Orientation="1"', 'tiff:Orientation="6"'))
    assert cli("sync", path).status == 0
    assert scan(path)["a.CR2"].crop == Box(0, 0, 1, 0.25) and 'CropRight="0.250000"' in xmp.read_text()
