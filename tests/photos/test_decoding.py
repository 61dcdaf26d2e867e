import io
import struct
import sys
import zlib

import numpy as np
import psutil
import pytest
from PIL import Image, ImageCms
from PIL.ExifTags import IFD

from helpers import SHARED, load, needs_shared, sample, save
from wholeframe.errors import UnreadablePhoto
from wholeframe.geometry import Box
from wholeframe.photos.decoding import decode
from wholeframe.photos.facts import Source


def difference(first, second):
    assert first.size == second.size
    return np.abs(np.asarray(first, float) - np.asarray(second, float)).mean()


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp", ".avif", ".heic"])
def test_every_format_comes_upright_from_all_eight_orientations(tmp_path, suffix):
    upright = sample().resize((120, 80))
    for orientation in range(1, 9):
        decoded = decode(Source([str(save(tmp_path / f"{orientation}{suffix}", upright, orientation=orientation))]))
        assert decoded.size == upright.size, orientation
        assert difference(decoded.render(), upright) < 6, orientation
        assert difference(decoded.render(box=Box(0, 0.25, 0.5, 1)), upright.crop((0, 20, 60, 80))) < 6, orientation


@pytest.mark.filterwarnings("ignore:Using JPEG reconstruction")
def test_jpeg_xl_is_read_plain_and_as_a_recompressed_jpeg(scan, tmp_path):
    for size in ((120, 80), (64, 64), (601, 33)):
        upright = sample().resize(size)
        Image.open(save(tmp_path / "a.jpg", upright, orientation=6)).save(tmp_path / "turned.jxl")
        plain = save(tmp_path / "plain.jxl", upright)
        photo = scan(plain)["plain.jxl"]
        assert (photo.width, photo.height) == size
        assert all(difference(load(path, 999), upright) < 6 for path in (plain, tmp_path / "turned.jxl"))


def test_deep_grey_cmyk_and_transparent_photos_keep_their_tones(tmp_path):
    Image.fromarray(np.full((8, 8), 0x8080, np.uint16)).save(tmp_path / "grey.png")
    Image.new("RGB", (8, 8), (200, 30, 30)).convert("CMYK").save(tmp_path / "cmyk.jpg", quality=100)
    Image.new("RGBA", (8, 8), (9, 9, 9, 0)).save(tmp_path / "clear.png")
    for name, colour in (("grey.png", (128,) * 3), ("cmyk.jpg", (200, 30, 30)), ("clear.png", (255,) * 3)):
        assert load(tmp_path / name, 8).getpixel((4, 4)) == pytest.approx(colour, abs=3)


def test_adobe_rgb_without_a_profile_is_not_dull(tmp_path):
    green = Image.new("RGB", (16, 16), (100, 160, 90))
    path = save(tmp_path / "a.jpg", green, tags={IFD.Exif: {IFD.Interop: {1: "R03"}}})
    assert load(path, 16).getpixel((8, 8)) == pytest.approx((58, 161, 85), abs=5)


@needs_shared
@pytest.mark.parametrize("name", ["prophoto_swatch.png", "display_p3.jpg", "adobergb.jpg"])
def test_wide_gamuts_are_converted(name):
    path = SHARED / "camera/other" / name
    profile = ImageCms.getOpenProfile(io.BytesIO(Image.open(path).info["icc_profile"]))
    decoded = decode(Source([str(path)]), 100)
    # From the same pixels, since two ways of shrinking a photo differ by more than some gamuts do.
    stored = decoded.image.convert("RGB")
    expected = ImageCms.profileToProfile(stored, profile, ImageCms.createProfile("sRGB"))
    assert difference(decoded.render(), expected) == 0 < difference(stored, expected)


@needs_shared
def test_real_portrait_files_stand_upright():
    for name in ("other/iphone_7.heic", "other/iphone_15_pro.heic", "raw/pigallery_test.dng"):
        image = load(SHARED / "camera" / name, 200)
        assert image.height > image.width, name


@needs_shared
def test_full_size_is_the_sensors_pixels_or_says_that_it_is_not():
    developed = decode(Source([str(SHARED / "camera/raw/canon_eos_6d.dng")]))
    assert developed.image.size == developed.size and max(developed.size) > 1200
    preview = decode(Source([str(SHARED / "camera/raw_cut_short/sony_head.ARW")]))
    assert max(preview.image.size) == 1616 < max(preview.size) and "preview" in preview.warning


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp", ".heic", ".avif", ".jxl"])
def test_a_half_copied_file_names_its_cause(tmp_path, suffix):
    path = save(tmp_path / f"a{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UnreadablePhoto, match="cut short"):
        decode(Source([str(path)]))


def test_too_many_pixels_are_refused_from_the_header(tmp_path):
    data = bytearray(save(tmp_path / "a.png").read_bytes())
    data[16:24] = struct.pack(">II", 40_000, 40_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(UnreadablePhoto, match="1600 megapixels; the limit is 300"):
        decode(Source([str(tmp_path / "a.png")]))


@pytest.mark.parametrize("name", ["pages.tif", "grey.tif", "two.mpo", "a.heic", "a.png", "a.webp"])
def test_no_file_stays_open_while_its_pixels_are_kept(tmp_path, name):
    more = {"save_all": True, "append_images": [sample(2).copy()]} if name[0] in "pt" else {}
    kept = decode(Source([str(save(tmp_path / name, sample().convert("L" if "grey" in name else "RGB"), **more))]))
    process = psutil.Process()
    in_use = [one.path for one in (*process.open_files(), *process.memory_maps())] if sys.platform == "linux" else []
    assert str(tmp_path / name) not in in_use
    (tmp_path / name).unlink()  # which Windows refuses while it is open
    assert kept.render(30).width == 30
