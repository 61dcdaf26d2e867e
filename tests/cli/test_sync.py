import errno
from pathlib import Path

from helpers import hashes, marks_of, sample, save, save_pair, sidecar
from wholeframe.geometry import Box
from wholeframe.jobs.syncing import sync
from wholeframe.photos.xmp import Packet
from wholeframe.progress import Progress


def read(path, name):
    return Packet(path.read_bytes()).get(name)


def test_marks_and_their_clearing_reach_a_fresh_catalog(cli, tmp_path, monkeypatch):
    path = save(tmp_path / "in/a.jpg", xmp=sidecar(xmp_Rating=1, xmp_Label="Blue").encode())
    for number, (marks, expected) in enumerate([((4, "reject", "red"), None), ((0, "none", "none"), (0, None, None))]):
        cli("mark", path, *(f"--{name}={value}" for name, value in zip(("stars", "flag", "label"), marks, strict=True)))
        assert cli("sync", path, "--editor", "darktable").status == 0
        monkeypatch.setenv("WHOLEFRAME_HOME", str(tmp_path / f"fresh{number}"))
        (line,) = cli("score", path).lines
        assert (line["stars"], line["flag"], line["label"]) == (expected or marks)


def test_only_marked_photos_get_sidecars_and_lightrooms_blind_spot_is_named(cli, scan, shoot):
    cli("mark", save_pair(shoot, "IMG")[1], shoot / "photo1.jpg", "--stars", 3)
    assert sum(photo.unsynced for photo in scan(shoot).values()) == 2
    result = cli("sync", shoot)
    assert sorted(path.name for path in shoot.glob("*.xmp")) == ["IMG.xmp", "photo1.xmp"]
    assert "Lightroom ignores" in result.err and "photo1.jpg" in result.err and "IMG" not in result.err
    assert not any(photo.unsynced for photo in scan(shoot).values()) and "Wrote 0" in cli("sync", shoot).err


def test_unrelated_photos_of_one_name_never_share_a_sidecar(cli, tmp_path):
    cli("mark", save(tmp_path / "a.png"), "--stars", 1)
    cli("sync", tmp_path)
    cli("mark", save(tmp_path / "a.jpg", sample(2)), "--flag", "pick")
    cli("sync", tmp_path)
    assert (read(tmp_path / "a.xmp", "xmp:Rating"), read(tmp_path / "a.xmp", "xmpDM:pick")) == ("1", None)
    assert (read(tmp_path / "a.jpg.xmp", "xmp:Rating"), read(tmp_path / "a.jpg.xmp", "xmpDM:pick")) == (None, "1")


def test_another_programs_change_is_not_overwritten_without_asking(cli, scan, shoot):
    sidecars = [shoot / f"photo{number}.xmp" for number in (0, 1)]
    cli("mark", shoot, "--stars", 2)
    cli("sync", shoot)
    cli("mark", shoot, "--stars", 3)
    for path in sidecars:
        path.write_text(sidecar(xmp_Rating=5))
    for _ in range(2):
        result = cli("sync", shoot)
        assert result.status == 1 and "stars 5 there, 3 here" in result.err and read(sidecars[0], "xmp:Rating") == "5"
    cli("sync", shoot / "photo0.jpg", "--conflicts", "mine")
    cli("sync", shoot / "photo1.jpg", "--conflicts", "theirs")
    assert [read(path, "xmp:Rating") for path in sidecars] == ["3", "5"] and scan(shoot)["photo1.jpg"].stars == 5
    assert cli("sync", shoot).status == 0


def test_a_broken_sidecar_and_an_editors_crop_are_left_alone(cli, library, scan, shoot):
    (shoot / "photo0.xmp").write_text("<x:xmpmeta")
    crop = {"crs_HasCrop": "True", "crs_CropLeft": 0.1, "crs_CropTop": 0, "crs_CropRight": 1, "crs_CropBottom": 1}
    (shoot / "photo1.xmp").write_text(sidecar(**crop))
    library.catalog.edit({photo.id: {"stars": 2, "crop": Box(0.3, 0, 1, 1)} for photo in scan(shoot).values()})
    result = cli("sync", shoot)
    assert result.status == 1 and "Left alone" in result.err and "already has a crop" in result.err
    assert (shoot / "photo0.xmp").read_text() == "<x:xmpmeta" and read(shoot / "photo1.xmp", "xmp:Rating") == "2"
    assert [float(read(shoot / f"photo{number}.xmp", "crs:CropLeft")) for number in (1, 2)] == [0.1, 0.3]


def test_a_full_or_read_only_disk_gets_a_message_and_can_be_resumed(cli, shoot, monkeypatch):
    cli("mark", shoot, "--stars", 2)
    before = hashes(shoot)
    for code, words in ((errno.ENOSPC, "is full"), (errno.EROFS, "safe in the catalog")):

        def refuse(path, data, code=code):
            path.touch()
            raise OSError(code, "Refused")

        with monkeypatch.context() as broken:
            broken.setattr(Path, "write_bytes", refuse)
            result = cli("sync", shoot)
        assert result.status == 1 and words in result.err and hashes(shoot) == before
    assert "Wrote 6" in cli("sync", shoot).err


def test_an_outside_mark_that_lost_to_ours_does_not_win_after_a_sync(cli, scan, tmp_path):
    cli("mark", path := save(tmp_path / "a.jpg"), "--stars", 5)
    save(path, xmp=sidecar(xmp_Rating=2).encode())
    for _ in range(2):
        cli("sync", path)
    assert scan(path)["a.jpg"].stars == 5 and read(tmp_path / "a.xmp", "xmp:Rating") == "5"


def test_a_renumbered_photo_does_not_take_the_marks_of_the_sidecar_it_lands_by(cli, scan, shoot):
    cli("mark", shoot / "photo1.jpg", "--stars", 5)
    cli("mark", shoot / "photo2.jpg", "--stars", 1, "--flag", "reject")
    cli("sync", shoot)
    (shoot / "photo2.jpg").rename(shoot / "photo9.jpg")
    (shoot / "photo1.jpg").rename(shoot / "photo2.jpg")
    assert cli("sync", shoot).status == 0 and marks_of(scan(shoot)["photo2.jpg"]) == (5, None, None)
    assert [read(shoot / f"photo{number}.xmp", "xmp:Rating") for number in (2, 9)] == ["5", "1"]
    assert [read(shoot / f"photo{number}.xmp", "xmpDM:pick") for number in (2, 9)] == ["0", "-1"]


def test_no_marks_are_written_for_another_photo_that_has_taken_the_name(library, scan, tmp_path):
    photo = scan(path := save(tmp_path / "a.jpg", seconds=0))["a.jpg"]
    library.catalog.edit({photo.id: {"flag": "reject"}})
    save(path, sample(2), seconds=500)
    assert sync(library, [photo.id], "lightroom", Progress()).failed and not list(tmp_path.glob("*.xmp"))


def test_labels_are_written_in_the_words_that_the_editor_is_set_to(cli, library, tmp_path):
    library.change_settings(label_set="Rot, Gelb, Grün, Blau, Lila")
    cli("mark", path := save(tmp_path / "in/a.jpg"), "--label", "green")
    cli("sync", path)
    cli("export", path, "--to", tmp_path / "out", "--jpeg", 100)
    for written in (path.with_suffix(".xmp"), tmp_path / "out/a.jpg"):
        assert 'xmp:Label="Grün"' in written.read_bytes().decode(errors="replace")
    cli("sync", path, "--editor", "digikam")
    assert 'xmp:Label="Green"' in (tmp_path / "in/a.jpg.xmp").read_text("utf-8")
