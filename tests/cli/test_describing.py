from hypothesis import given
from hypothesis import strategies as st

from helpers import exiftool, needs_exiftool, save, save_pair, tag
from wholeframe.photos.editors import EDITORS, Placement, read_marks, write_marks
from wholeframe.photos.marks import Marks, plain_text, plain_words
from wholeframe.photos.xmp import Packet


@given(st.text(), st.lists(st.text(), max_size=3))
def test_any_words_come_back_from_a_sidecar(text, words):
    marks = Marks(caption=plain_text(text), creator=plain_text(text), keywords=plain_words(words))
    write_marks(packet := Packet(), marks, EDITORS["lightroom"], Placement())
    assert Marks(**read_marks(Packet(packet.to_bytes()), Placement())) == marks


@needs_exiftool
def test_keywords_are_merged_with_another_programs(cli, scan, tmp_path):
    raw, _ = save_pair(tmp_path, "a")
    cli("mark", raw, "--add-keyword", "bride", "--add-keyword", "cake", "--caption", "Zoë <3", "--copyright", "© Ann")
    cli("sync", raw)
    tag(tmp_path / "a.xmp", "-XMP-dc:Subject+=church", "-XMP-dc:Subject-=cake")
    cli("mark", raw, "--add-keyword", "rings", "--remove-keyword", "BRIDE")
    tag(tmp_path / "a.xmp", "-XMP-dc:Subject+=rain")
    assert cli("sync", raw).status == 0
    (written,) = exiftool(tmp_path / "a.xmp")
    assert sorted(written["XMP-dc:Subject"]) == sorted(scan(raw)["a.CR2"].keywords) == ["church", "rain", "rings"]
    assert (written["XMP-dc:Description"], written["XMP-dc:Rights"]) == ("Zoë <3", "© Ann")


@needs_exiftool
def test_iptc_is_read_and_no_copy_contradicts_its_marks(cli, scan, tmp_path):
    path = tag(save(tmp_path / "in/a.jpg"), "-IPTC:Keywords=café", "-IPTC:Caption-Abstract=Old", "-EXIF:Artist=Bo")
    photo = scan(path)["a.jpg"]
    assert (photo.keywords, photo.caption, photo.creator, photo.unsynced) == (("café",), "Old", "Bo", False)
    assert cli("sync", path).status == 0 and not path.with_suffix(".xmp").exists()
    cli("mark", path, "--caption", "Новое", "--creator", "", "--add-keyword", "two")
    for form in (["--embed"], ["--jpeg", 100]):
        cli("export", path, "--to", out := tmp_path / form[0], *form)
        (copy,) = exiftool(out / "a.jpg")
        assert copy["XMP-dc:Subject"] == ["café", "two"] == copy.get("IPTC:Keywords", ["café", "two"])
        assert copy["XMP-dc:Description"] == "Новое" and not {"Old", "Bo"} & set(map(str, copy.values()))


def test_a_list_marks_only_the_photos_that_it_names(cli, scan, shoot, tmp_path):
    (listing := tmp_path / "list.txt").write_text("PHOTO1.jpg, 3\nphoto9.jpg")
    result = cli("mark", shoot, "--stars", 2, "--from-list", listing)
    assert result.status == 1 and "Not found: photo9.jpg" in result.err
    assert [name for name, photo in scan(shoot).items() if photo.stars] == ["photo1.jpg", "photo3.jpg"]
