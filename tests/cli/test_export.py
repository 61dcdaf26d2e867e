import csv
import errno
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import GPS, IFD

from helpers import (
    SHARED,
    exiftool,
    hashes,
    needs_exiftool,
    needs_shared,
    resize_or_fail,
    sample,
    save,
    save_pair,
    sidecar,
)
from wholeframe.geometry import Box
from wholeframe.jobs import remote


def test_the_top_are_copied_byte_for_byte_without_rejects(cli, shoot, tmp_path):
    ranked = list(cli("score", shoot).by_name)
    cli("mark", shoot / ranked[0], "--flag", "reject")
    assert cli("export", shoot, "--to", tmp_path / "out", "--top", 2, "--rank-prefix").status == 0
    assert hashes(tmp_path / "out") == {f"00{rank}_{ranked[rank]}": hashes(shoot)[ranked[rank]] for rank in (1, 2)}


def test_a_second_cameras_pair_is_renamed_with_its_sidecar_and_a_rerun_adds_nothing(cli, tmp_path):
    for index, camera in enumerate("ab"):
        save_pair(tmp_path / "in" / camera, "IMG_1", sample(index), seconds=index * 99)
        (tmp_path / "in" / camera / "IMG_1.xmp").write_text(sidecar(xmp_Rating=index + 1))
    mine = save(tmp_path / "out/IMG_1.JPG", sample(5)).read_bytes()
    expected = {
        f"IMG_1-{number}{name[5:]}": digest
        for number, camera in ((2, "a"), (3, "b"))
        for name, digest in hashes(tmp_path / "in" / camera).items()
    }
    for _ in range(2):
        assert cli("export", tmp_path / "in", "--to", tmp_path / "out").status == 0
        assert {name: digest for name, digest in hashes(tmp_path / "out").items() if "-" in name} == expected
    assert (tmp_path / "out/IMG_1.JPG").read_bytes() == mine


@needs_exiftool
def test_resized_jpegs_are_cropped_upright_marked_and_without_location(cli, library, scan, tmp_path):
    place = {IFD.GPSInfo: {GPS.GPSLatitudeRef: "N", GPS.GPSLatitude: (1.0, 2.0, 3.0)}}
    path = save(tmp_path / "a.jpg", seconds=0, orientation=6, tags=place)
    subprocess.run(
        ["exiftool", "-q", "-XMP-dc:Rights=Mine", "-XMP-photoshop:City=Oslo", tmp_path / "a.xmp"], check=True
    )
    library.catalog.edit({scan(path)["a.jpg"].id: {"stars": 4, "crop": Box(0, 0, 0.5, 1)}})
    cli("export", path, "--to", tmp_path / "out", "--jpeg", 200)
    cli("export", path, "--to", tmp_path / "placed", "--jpeg", 200, "--keep-location")
    tags, placed = exiftool(tmp_path / "out/a.jpg", tmp_path / "placed/a.jpg")
    assert (tags["XMP-xmp:Rating"], tags["IFD0:Orientation"], tags["IFD0:Model"]) == (4, 1, "One")
    assert (
        tags["ExifIFD:DateTimeOriginal"] == "2024:06:01 12:00:00" and "sRGB" in tags["ICC_Profile:ProfileDescription"]
    )
    assert not any("GPS" in key or "Crop" in key for key in tags) and "GPS:GPSLatitude" in placed
    assert tags["XMP-dc:Rights"] == "Mine" and "Oslo" not in tags.values()
    expected = sample().crop((0, 0, 300, 400)).resize((150, 200))
    assert np.abs(np.asarray(Image.open(tmp_path / "out/a.jpg"), float) - expected).mean() < 5


@needs_exiftool
def test_embedding_marks_leaves_the_pixels_alone_and_never_rewrites_a_heic(cli, tmp_path):
    for index, suffix in enumerate(("jpg", "tif", "png", "heic")):
        save(tmp_path / f"in/{suffix}.{suffix}", sample(index))
    cli("mark", tmp_path / "in", "--stars", 5, "--flag", "pick")
    assert cli("export", tmp_path / "in", "--to", out := tmp_path / "out", "--picks", "--embed").status == 0
    names = ["jpg.jpg", "tif.tif", "png.png", "heic.xmp"]
    assert [tags["XMP-xmp:Rating"] for tags in exiftool(*(out / name for name in names))] == [5] * 4
    assert all(Image.open(out / name).tobytes() == Image.open(tmp_path / "in" / name).tobytes() for name in names[:3])
    assert hashes(out)["heic.heic"] == hashes(tmp_path / "in")["heic.heic"] and len(hashes(out)) == 5


@needs_shared
@needs_exiftool
def test_real_cameras_files_export_in_every_form(cli, tmp_path):
    sources = [
        SHARED / "camera" / name for name in ("raw", "jpeg/Nexus_5X.jpg", "other/iphone_7.heic", "other/frozenpond.mpo")
    ]
    cli("mark", *sources, "--stars", 3)
    assert cli("export", *sources, "--to", tmp_path / "small", "--jpeg", 300).status == 0
    assert cli("export", *sources, "--to", tmp_path / "full", "--embed").status == 0
    small = exiftool(tmp_path / "small")
    assert [tags["XMP-xmp:Rating"] for tags in small] == [3] * 6 and not any(
        "GPS" in key for tags in small for key in tags
    )
    assert sum(tags.get("XMP-xmp:Rating") == 3 for tags in exiftool(tmp_path / "full")) == 6


def test_names_stay_text_in_the_csv_and_the_gallery(cli, tmp_path):
    markup, escaped = ("&lt;b", "&amp;lt;b") if sys.platform == "win32" else ('<b onclick="x">', "&lt;b")
    save(tmp_path / f"in/=1+1{markup}#%.jpg")
    cli("export", tmp_path / "in", "--to", tmp_path / "out", "--csv", "--html")
    (row,) = csv.DictReader((tmp_path / "out/wholeframe.csv").read_text("utf-8-sig").splitlines())
    page = (tmp_path / "out/wholeframe.html").read_text("utf-8")
    assert row["file"].startswith("'=1+1") and "<b " not in page and "%23%25.jpg" in page and escaped in page


@pytest.mark.parametrize(("fault", "words"), [("full", "No space"), ("pulled", "offline")])
def test_an_export_cut_off_leaves_whole_files_and_is_resumed(cli, shoot, tmp_path, monkeypatch, fault, words):
    copy, copied = shutil.copyfile, []

    def fail_at_third(source, target):
        copied.append(source)
        if len(copied) == 3 and fault == "full":
            target.write_bytes(b"half")
            raise OSError(errno.ENOSPC, "No space left on device")
        if len(copied) == 3:
            shoot.rename(tmp_path / "away")
        copy(source, target)

    with monkeypatch.context() as broken:
        broken.setattr(shutil, "copyfile", fail_at_third)
        result = cli("export", shoot, "--to", tmp_path / "out")
    assert result.status == 1 and words in result.err and len(hashes(tmp_path / "out")) == 2
    if fault == "pulled":
        (tmp_path / "away").rename(shoot)
    assert cli("export", shoot, "--to", tmp_path / "out").status == 0 and hashes(tmp_path / "out") == hashes(shoot)


def test_a_small_photo_of_any_format_is_scored_studied_and_exported_at_its_own_size(cli, tmp_path):
    suffixes = ("jpg", "png", "bmp", "tif", "webp", "avif", "heic")
    for suffix in suffixes:
        save(tmp_path / f"in/{suffix}.{suffix}", sample().resize((300, 200)))
    assert cli("export", tmp_path / "in", "--to", tmp_path / "out", "--jpeg", 2048, "--html").status == 0
    assert [Image.open(tmp_path / f"out/{suffix}.jpg").size for suffix in suffixes] == [(300, 200)] * len(suffixes)
    assert cli("compare", tmp_path / "in", "--sheet", tmp_path / "sheets").status == 0


def test_a_fault_in_one_copy_costs_that_photo_alone(cli, shoot, tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "write_resized", resize_or_fail)
    (shoot / "photo2.jpg").rename(shoot / "fail.jpg")
    result = cli("export", shoot, "--to", tmp_path / "out", "--jpeg", 100)
    assert result.status == 1 and "fail.jpg: The copy could not be made (ZeroDivisionError" in result.err
    assert len(hashes(tmp_path / "out")) == 5
