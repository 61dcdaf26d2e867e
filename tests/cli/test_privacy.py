"""What leaves with an export, by default."""

import base64
import csv
import io
import re
import subprocess

import numpy as np
import pytest
from PIL import Image

from helpers import SHARED, exiftool, needs_exiftool, needs_shared, save, save_pair
from wholeframe.geometry import Box

PRIVATE = (
    "EXIF:OwnerName EXIF:SerialNumber EXIF:LensSerialNumber EXIF:ImageUniqueID EXIF:UserComment EXIF:HostComputer "
    "EXIF:XPComment EXIF:CameraSerialNumber XMP-aux:SerialNumber XMP-aux:OwnerName XMP-exifEX:LensSerialNumber "
    "XMP-xmpMM:PreservedFileName IPTC:City Comment"
).split()


@needs_exiftool
def test_a_resized_jpeg_names_no_owner_and_no_serial_number(cli, tmp_path):
    path, kept = save(tmp_path / "a.jpg", seconds=0), ["-Artist=Ann", "-EXIF:LensModel=50mm", "-EXIF:ISO=800"]
    subprocess.run(["exiftool", "-q", *(f"-{tag}=Secret" for tag in PRIVATE), *kept, path], check=True)
    assert list(exiftool(path)[0].values()).count("Secret") == len(PRIVATE)
    cli("export", path, "--to", tmp_path / "out", "--jpeg", 200)
    (tags,), data = exiftool(tmp_path / "out/a.jpg"), (tmp_path / "out/a.jpg").read_bytes()
    assert b"Secret" not in data and "Secret" not in tags.values()
    assert (tags["IFD0:Artist"], tags["ExifIFD:LensModel"], tags["ExifIFD:ISO"]) == ("Ann", "50mm", 800)


@needs_shared
@needs_exiftool
def test_nor_does_one_from_a_real_camera(cli, tmp_path):
    def private(*paths):
        pattern = re.compile("Serial|Owner|UniqueID|GPS|Thumbnail|MakerNote")
        return {key for tags in exiftool(*paths) for key in tags if pattern.search(key)}

    sources = [SHARED / "camera/jpeg", SHARED / "camera/raw"]
    assert cli("export", *sources, "--to", tmp_path, "--jpeg", 200).status == 0
    assert any("Serial" in key for key in private(*sources)) and not private(tmp_path)


def test_the_gallery_shows_the_cropped_picture_and_no_score(cli, library, scan, tmp_path):
    image = Image.new("RGB", (600, 400), "blue")
    image.paste("red", (320, 0, 600, 400))
    library.catalog.edit({scan(path := save(tmp_path / "a.jpg", image))["a.jpg"].id: {"crop": Box(0, 0, 0.5, 1)}})
    cli("export", path, "--to", tmp_path / "out", "--jpeg", 200, "--html")
    page = (tmp_path / "out/wholeframe.html").read_text("utf-8")
    (shown,) = (Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall('base64,([^"]*)', page))
    assert shown.width / shown.height == pytest.approx(0.75, 0.01) and np.asarray(shown)[..., 0].max() < 40
    assert re.sub("<[^>]*>", "", re.search("(?s)<main>.*</main>", page)[0]).split() == ["a.jpg"]


def test_neither_the_csv_nor_the_gallery_names_a_folder(cli, tmp_path):
    save_pair(shoot := tmp_path / "difficult client", "pair")
    for name in ("a.jpg", "a copy.jpg"):
        save(shoot / name, seconds=99, quality=80)
    (shoot / "cut.jpg").write_bytes((shoot / "a.jpg").read_bytes()[:2000])
    cli("export", shoot, "--to", out := tmp_path / "out", "--csv", "--html")
    table, page = (out / "wholeframe.csv").read_text("utf-8-sig"), (out / "wholeframe.html").read_text("utf-8")
    assert not any(folder in table + page for folder in ("difficult", tmp_path.name))
    rows = {row["file"]: row for row in csv.DictReader(table.splitlines())}
    assert (rows["pair.CR2"]["companion"], rows["a copy.jpg"]["duplicate_of"]) == ("pair.JPG", "a.jpg")
