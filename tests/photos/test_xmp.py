import shutil
import sqlite3
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SHARED, exiftool, needs_exiftool, needs_shared, sample, save, sidecar
from wholeframe.geometry import Box
from wholeframe.photos.editors import EDITORS, Placement, read_marks, write_marks
from wholeframe.photos.marks import Flag, Label, Marks, same
from wholeframe.photos.xmp import BadXmp, Packet

crops = st.tuples(*[st.floats(0.01, 0.4)] * 2, *[st.floats(0.6, 1)] * 2).map(Box._make)
marks = st.builds(
    Marks, st.integers(0, 5), st.sampled_from([None, *Flag]), st.sampled_from([None, *Label]), st.none() | crops
)


@given(st.lists(st.tuples(marks, st.sampled_from(list(EDITORS.values()))), min_size=1, max_size=4), st.integers(1, 8))
def test_any_run_of_marks_and_editors_reads_back_as_the_last(steps, orientation):
    data, placement = sidecar(other_Kept="yes").encode(), Placement(orientation)
    for given_marks, editor in steps:
        write_marks(packet := Packet(data), given_marks, editor, placement)
        data = packet.to_bytes()
        assert all(map(same, vars(Marks(**read_marks(Packet(data), placement))).values(), vars(given_marks).values()))
        write_marks(again := Packet(data), given_marks, editor, placement)
        assert not again.changed and b'other:Kept="yes"' in data


def test_a_crop_is_given_in_fractions_of_the_stored_image():
    write_marks(packet := Packet(), Marks(crop=Box(0, 0, 0.5, 0.25)), EDITORS["lightroom"], Placement(6))
    found = [float(packet.get(f"crs:Crop{side}")) for side in ("Left", "Top", "Right", "Bottom")]
    assert found == [0, 0.5, 0.25, 1] and packet.get("tiff:Orientation") == "6"


def test_each_editor_gets_its_own_spelling():
    def written(editor, **given_marks):
        write_marks(packet := Packet(), Marks(**given_marks), EDITORS[editor], Placement())
        return packet.get

    assert [written("lightroom", stars=3, flag="reject")(name) for name in ("xmp:Rating", "xmpDM:pick")] == ["3", "-1"]
    assert written("bridge", stars=3, flag="reject")("xmp:Rating") == "-1"
    assert written("capture-one", flag="pick")("xmp:Label") == "Green"
    assert written("darktable", label="blue")("darktable:colorlabels") == "3"
    assert written("digikam", flag="pick")("digiKam:PickLabel") == "3"


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret").write_text("5")
    declaration = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    with pytest.raises(BadXmp):
        Packet((declaration + sidecar().replace("</rdf:RDF>", "&e;</rdf:RDF>")).encode())


@needs_shared
@needs_exiftool
def test_exiftool_reads_our_marks_from_real_sidecars_and_finds_the_rest_unchanged(tmp_path, cli):
    originals = sorted(SHARED.glob("camera/xmp/*/*.xmp"))
    copies = [
        shutil.copyfile(path, save(tmp_path / f"{n}.jpg").with_suffix(".xmp")) for n, path in enumerate(originals)
    ]
    cli("mark", tmp_path, "--stars", 2, "--flag", "pick", "--label", "blue")
    assert cli("sync", tmp_path).status == 0 and len(copies) == 24
    ours = {"Rating", "Label", "LabelColor", "Pick", "Good", "PickLabel", "ColorLabel", "Colorlabels", "FileSize"}
    ours |= {"Pictures", "Extension", "Aspect"}  # whose sidecar it is
    for path, before, after in zip(originals, exiftool(*originals), exiftool(*copies), strict=True):
        assert (after["XMP-xmp:Rating"], after["XMP-xmp:Label"], after["XMP-xmpDM:Pick"]) == (2, "Blue", 1), path
        foreign = [
            {key: value for key, value in tags.items() if key.split(":")[1] not in ours} for tags in (before, after)
        ]
        assert foreign[0] == foreign[1], path


@pytest.mark.skipif(not shutil.which("darktable-cli"), reason="darktable is not installed")
def test_darktable_picks_up_stars_labels_and_rejects(tmp_path, cli):
    cli("mark", save(tmp_path / "in/kept.jpg"), "--stars", 4, "--label", "green", "--copyright", "Ann Lee")
    cli("mark", save(tmp_path / "in/unrated.jpg", sample(2)), "--label", "red")
    cli("mark", save(tmp_path / "in/rejected.jpg"), "--flag", "reject")
    cli("sync", tmp_path / "in", "--editor", "darktable")
    core = ["--configdir", tmp_path / "config", "--cachedir", tmp_path / "cache", "--library", tmp_path / "dt.db"]
    output = tmp_path / "out/$(FILE_NAME).jpg"
    subprocess.run(
        ["darktable-cli", tmp_path / "in", output, "--width", "32", "--core", *core], check=True, timeout=120
    )
    database = sqlite3.connect(tmp_path / "dt.db")
    query = "SELECT filename, flags, color FROM images LEFT JOIN color_labels ON imgid = id ORDER BY filename"
    (_, kept, colour), (_, rejected, _), (_, unrated, _) = database.execute(query).fetchall()
    assert ("Ann Lee",) in database.execute("SELECT value FROM meta_data").fetchall() and unrated & 7 == 0
    database.close()
    assert (kept & 15, colour) == (4, 2) and (rejected & 8 or rejected & 7 == 6)
