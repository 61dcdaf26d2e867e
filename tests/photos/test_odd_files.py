import io
import random
import struct

import numpy as np
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import odd_files
from fuzzing import mutated, read_every_way
from helpers import SHARED, exiftool, hashes, load, needs_exiftool, needs_shared, sample, save, save_pair, sidecar, tag
from wholeframe.errors import UnreadablePhoto
from wholeframe.geometry import Box
from wholeframe.jobs.albums import create_album, rescan
from wholeframe.photos.decoding import decode
from wholeframe.photos.editors import EDITORS, Placement, read_marks, write_marks
from wholeframe.photos.facts import Source
from wholeframe.photos.marks import Marks
from wholeframe.photos.places import aligned_place
from wholeframe.photos.times import time_in
from wholeframe.photos.xmp import NAMESPACES, Packet
from wholeframe.progress import Progress


def xmp(**properties):
    spaces = {f"xmlns_{name}": NAMESPACES[name] for name in ("exif", "photoshop")}
    return sidecar(**spaces, **properties)


@pytest.mark.parametrize("name", odd_files.LIKE_THE_SAMPLE)
def test_it_looks_like_its_plain_twin(scan, tmp_path, name):
    path = odd_files.LIKE_THE_SAMPLE[name](tmp_path / name)
    difference = np.asarray(load(path, None), int) - np.asarray(odd_files.small())
    assert abs(difference).mean() < 4
    assert (scan(path)[name].width, scan(path)[name].height) == (192, 128)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", odd_files.LIKE_THE_SAMPLE)
def test_any_damage_gives_a_result_or_a_clear_error(tmp_path, name):
    path = odd_files.LIKE_THE_SAMPLE[name](tmp_path / name)
    whole, chance = path.read_bytes(), random.Random(name)
    for _ in range(25):
        path.write_bytes(data := mutated(whole, chance))
        read_every_way(path)
        assert path.read_bytes() == data


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
@pytest.mark.parametrize(
    "filling", [bytes(65_536), bytes(4096), random.Random(0).randbytes(65_536).replace(b"\xff", b"\0")], ids=len
)
def test_a_jpeg_with_a_hole_is_called_damaged(tmp_path, options, filling):
    data = save(path := tmp_path / "a.jpg", sample(9).resize((1200, 1200)), **options).read_bytes()
    path.write_bytes(data[:150_000] + filling + data[150_000 + len(filling) :])
    with pytest.raises(UnreadablePhoto, match="damaged"):
        load(path, 300)


def test_flat_or_padded_jpegs_are_whole(tmp_path):
    assert load(save(tmp_path / "a.jpg", Image.new("RGB", (4000, 3000), "white"), optimize=True), 50).size == (50, 38)
    data = save(path := tmp_path / "b.jpg").read_bytes()
    for ending in (b"", bytes(9000) + data[-2:], b"odd" + data[-2:]):
        path.write_bytes(data[:-2] + ending)
        assert load(path, None).size == sample().size


def test_a_damaged_jpeg_is_not_exported_without_a_word(cli, tmp_path):
    data = save(path := tmp_path / "in/a.jpg").read_bytes()
    path.write_bytes(data[:20_000] + bytes(20_000) + data[40_000:])
    for number, form in enumerate([[], ["--embed"], ["--jpeg", 100]]):
        result = cli("export", path, "--to", tmp_path / str(number), *form)
        assert result.status == 1 and "damaged" in result.err


def test_a_raws_padding_is_no_part_of_its_picture(scan, tmp_path):
    photo = scan(path := odd_files.padded_raw(tmp_path / "a.dng"))["a.dng"]
    assert (photo.width, photo.height, photo.frame) == (1200, 800, None)
    picture = load(path, None)
    assert picture.size == (1200, 800) and np.asarray(picture)[:-4, :-4].min() > 50


def test_a_copy_with_marks_keeps_its_gain_map_its_trailer_and_its_other_pages(cli, tmp_path):
    (shoot := tmp_path / "in").mkdir()
    jpeg, pages = odd_files.with_gain_map(shoot / "a.jpg"), np.arange(6 * 8 * 9, dtype=np.uint8).reshape(6, 8, 9)
    tifffile.imwrite(shoot / "b.tif", pages, photometric="minisblack", metadata=None)
    cli("mark", shoot, "--stars", 3)
    out = tmp_path / "out"
    assert cli("export", shoot, "--to", out, "--embed").status == 0
    with Image.open(out / "a.jpg") as copy, Image.open(jpeg) as original:
        assert b'Rating="3"' in copy.info["xmp"] and (out / "a.jpg").read_bytes().endswith(b"a trailer")
        copy.seek(1)
        original.seek(1)
        assert copy.tobytes() == original.tobytes()
    assert (tifffile.imread(out / "b.tif") == pages).all()
    assert any(b'Rating="3"' in path.read_bytes() for path in out.glob("b.*"))


def test_a_new_crop_counts_in_an_editors_export():
    packet = Packet(
        sidecar(
            crs_AlreadyApplied="True",
            crs_Exposure2012=1,
            crs_HasCrop="True",
            crs_CropLeft=0.2,
            crs_CropTop=0,
            crs_CropRight=1,
            crs_CropBottom=1,
        ).encode()
    )
    assert "crop" not in read_marks(packet, Placement())
    write_marks(packet, Marks(crop=Box(0, 0, 0.5, 1)), EDITORS["lightroom"], Placement())
    assert read_marks(packet, Placement())["crop"] == Box(0, 0, 0.5, 1)
    assert packet.get("crs:AlreadyApplied") is packet.get("crs:Exposure2012") is None


def test_a_sidecar_that_cannot_be_parsed_goes_along_and_is_named(cli, tmp_path):
    raw, _ = save_pair(tmp_path / "in", "a")
    raw.with_suffix(".xmp").write_text("<an afternoon's edits")
    cli("mark", raw, "--stars", 3)
    for _ in range(2):
        assert "has a new sidecar" in cli("export", raw, "--to", out := tmp_path / "out", "--embed").err
        assert list(hashes(out)) == ["a.CR2", "a.JPG", "a.xmp", "a.xmp.unread"]
    assert (out / "a.xmp.unread").read_text() == "<an afternoon's edits"


@needs_exiftool
def test_a_corrected_time_and_place_hold_everywhere_and_no_copy_contradicts_itself(cli, scan, tmp_path):
    path = tag(
        save(tmp_path / "in/a.jpg", seconds=0.25),
        "-EXIF:Rating=1",
        "-XMP:DateCreated=2024:06:01 12:00:00",
        "-IPTC:DateCreated=2024:06:01",
        "-IPTC:TimeCreated=12:00:00",
    )
    tag(save(tmp_path / "in/scan.jpg", sample(2)), "-XMP:DateCreated=1998:07:12 14:00:00")
    cli("mark", path, "--stars", 4)
    place = {"exif_GPSLatitude": "53,30.5N", "exif_GPSLongitude": "9,45,36W"}
    path.with_suffix(".xmp").write_text(xmp(exif_DateTimeOriginal="2024-06-02T07:00+02:00", **place))
    taken = {name: line["taken"] for name, line in cli("score", path.parent).by_name.items()}
    assert taken == {"a.jpg": "2024-06-02T07:00:00.250000", "scan.jpg": "1998-07-12T14:00:00.000000"}
    for number, form in enumerate([["--embed"], ["--jpeg", 50, "--keep-location"], ["--jpeg", 50]]):
        cli("export", path.parent, "--to", out := tmp_path / str(number), *form)
        copy, scanned = exiftool(out / "a.jpg", out / "scan.jpg")
        assert (copy["ExifIFD:DateTimeOriginal"], scanned["ExifIFD:DateTimeOriginal"]) == (
            "2024:06:02 07:00:00",
            "1998:07:12 14:00:00",
        )
        assert "2024:06:01" not in str(copy) and {copy[key] for key in copy if key.endswith(":Rating")} == {4}
        assert copy.get("Composite:GPSLongitude") == (None if number == 2 else -9.76)


@needs_exiftool
@pytest.mark.parametrize("group", ["IPTC", "XMP"])
def test_a_resized_copy_keeps_its_credits(cli, tmp_path, group):
    given_here = {
        "IPTC": ["By-line=Zoë", "Keywords=Fähre", "Contact=z@example.org"],
        "XMP": ["Creator=Zoë", "Subject=Fähre", "UsageTerms=Editorial", "CreatorWorkEmail=z@example.org"],
    }[group]
    assignments = [*given_here, "Credit=Agency", "City=Secret"]
    path = tag(save(tmp_path / "in/a.jpg"), *(f"-{group}:{one}" for one in assignments))
    cli("export", path, "--to", tmp_path / "out", "--jpeg", 50)
    said = str(exiftool(tmp_path / "out/a.jpg"))
    assert [one for one in assignments if one.partition("=")[2] not in said] == ["City=Secret"]


@needs_exiftool
def test_iptc_wins_only_where_it_was_changed_behind_xmps_back(scan, tmp_path):
    both = "-IPTC:Caption-Abstract=In IPTC", "-XMP:Description=In XMP", "-IPTCDigest=new"
    tag(save(tmp_path / "a.jpg"), *both)
    tag(tag(save(tmp_path / "b.jpg", sample(2)), *both), "-IPTC:Caption-Abstract=Changed")
    assert [photo.caption for photo in scan(tmp_path).values()] == ["In XMP", "Changed"]


def test_an_original_takes_its_clip_and_every_editors_files(cli, tmp_path):
    raw, _ = save_pair(shoot := tmp_path / "in", "IMG_6")
    for name in ("IMG_6.MOV", "IMG_6.CR2.pp3", "IMG_6.CR2.dop", "IMG_6.CR2.xmp", "IMG_6_01.CR2.xmp"):
        (shoot / name).write_text(sidecar())
    wanted = hashes(shoot)
    (shoot / "IMG_60.MOV").write_text("another's")
    cli("export", raw, "--to", tmp_path / "out")
    assert hashes(tmp_path / "out") == wanted


@pytest.mark.parametrize("folders", [("RAW", "JPG"), ("Day 1 NEF", "Day 1 jpeg"), ("raw", "."), (".", "JPEGs")])
def test_sister_folders_hold_pairs_that_keep_one_stem(cli, scan, tmp_path, folders):
    raws, jpegs = (tmp_path / "shoot" / name for name in folders)
    save(raws / "a.CR2", seconds=1, format="JPEG", quality=95)
    cli("mark", jpeg := save(jpegs / "a.jpg", seconds=1), "--stars", 2)
    save(raws / "b.CR2", sample(2), seconds=2, format="JPEG")
    save(jpegs / "b.jpg", sample(3), seconds=50)
    found = {name: (photo.companion, photo.stars) for name, photo in scan(tmp_path / "shoot").items()}
    assert found == {"a.CR2": (str(jpeg), 2), "b.CR2": (None, 0), "b.jpg": (None, 0)}
    cli("ingest", tmp_path / "shoot", "--to", tmp_path / "to", "--name", "{sequence}")
    assert list(hashes(tmp_path / "to")) == ["1.CR2", "1.jpg", "2.CR2", "3.jpg"]


def test_an_album_that_had_both_halves_of_a_pair_keeps_one_photo_with_all_its_marks(
    cli, library, tmp_path, monkeypatch
):
    raw, jpeg = (
        save(tmp_path / "RAW/a.CR2", seconds=1, format="JPEG", quality=95),
        save(tmp_path / "JPG/a.jpg", seconds=1),
    )
    with monkeypatch.context() as before:
        before.setattr("wholeframe.photos.finding.sister_of", lambda folder: None)
        rescan(library, album := create_album(library, [tmp_path]), Progress())
        cli("mark", raw, "--stars", 4)
        cli("mark", jpeg, "--flag", "pick")
    rescan(library, album, Progress())
    assert [(one.stars, one.flag) for one in library.photos(library.catalog.album_ids(album.id))] == [(4, "pick")]


@pytest.mark.parametrize(
    ("word", "label"), {"Approved": "green", "Select": "red", "Rot": "red", "VERT": "green", "Mine": None}.items()
)
def test_labels_are_read_in_bridges_words_and_lightrooms_languages(word, label):
    assert read_marks(Packet(sidecar(xmp_Label=word).encode()), Placement()).get("label") == label


def test_bridge_gets_its_own_words_and_darktable_none():
    packet = Packet(sidecar(xmp_Label="Red").encode())
    packet.set("darktable:colorlabels", "2")  # relabelled there, after a sync
    assert read_marks(packet, Placement())["label"] == "green"
    write_marks(packet, Marks(label="green"), EDITORS["darktable"], Placement())
    assert packet.get("xmp:Label") is None
    write_marks(packet, Marks(label="green"), EDITORS["bridge"], Placement())
    assert packet.get("xmp:Label") == "Approved"


@given(st.text("0123456789:-T. Z", max_size=30), st.text("0123456789,.NW", max_size=12))
def test_any_time_or_place_in_a_sidecar_is_read_or_passed_over(time, place):
    packet = Packet(xmp(exif_DateTimeOriginal=time, exif_GPSLatitude=place, exif_GPSLongitude="1,2W").encode())
    assert len(aligned_place(Packet(), [packet])) in (0, 5) and -7e10 < (time_in(packet) or 0) < 3e11


@needs_shared
def test_a_cr3_is_shown_from_the_full_size_jpeg_in_its_first_track(tmp_path):
    head = bytearray(next(SHARED.glob("camera/raw_cut_short/*.CR3")).read_bytes())
    (start,) = struct.unpack_from(">Q", head, head.index(b"co64") + 12)
    size = struct.unpack_from(">HH", head, head.index(b"CRAW") + 28)
    sample().resize(size).save(buffer := io.BytesIO(), "JPEG", quality=20)
    (path := tmp_path / "a.CR3").write_bytes((head[:start] + buffer.getvalue()).ljust(40_000_000, b"\0"))
    assert decode(Source([str(path)])).image.size == size and max(size) > 1620
