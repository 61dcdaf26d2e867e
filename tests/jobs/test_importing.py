import shutil
import sys

import exiv2
from PIL.ExifTags import IFD, Base

from helpers import hashes, marks_of, sample, save, save_pair, sidecar, symlink
from wholeframe.jobs.albums import create_album, rescan
from wholeframe.jobs.importing import import_paths
from wholeframe.progress import Progress


def give(library, photo, **marks):
    library.catalog.edit({photo.id: marks})


def test_clutter_is_skipped_and_counted_and_odd_paths_work(library, tmp_path):
    names = ["é 写真/a #1 100%.JPG", "deep/er/b.JpEg", "latin-\udce9.jpg" if sys.platform == "linux" else "é.jpg"]
    for name in (*names, "._a.jpg", ".hidden/c.jpg", "@eaDir/d.jpg", "x Previews.lrdata/e.jpg"):
        save(tmp_path / name)
    (tmp_path / "clip.MOV").touch()
    symlink(tmp_path / "deep/loop", tmp_path)
    found = import_paths(library, [tmp_path, tmp_path / "deep/loop/deep"], Progress())
    assert sorted(photo.path for photo in library.photos(found.ids)) == sorted(str(tmp_path / name) for name in names)
    assert found.skipped == {"hidden file": 2, "thumbnail folder": 2, "video": 1}


def test_a_pair_needs_one_folder_stem_and_capture_time(scan, tmp_path):
    raw, jpeg = save_pair(tmp_path, "IMG_1")
    save_pair(tmp_path, "IMG_2")
    save(tmp_path / "IMG_2.JPG", sample(3), seconds=5000)
    (tmp_path / "IMG_2.xmp").write_text(sidecar(xmp_Rating=4))
    photos = scan(tmp_path)
    assert sorted(photos) == ["IMG_1.CR2", "IMG_2.CR2", "IMG_2.JPG"]
    assert photos["IMG_1.CR2"].files == [str(raw), str(jpeg)] == scan(jpeg)["IMG_1.CR2"].files
    assert (photos["IMG_2.CR2"].stars, photos["IMG_2.JPG"].stars) == (4, 0)


def test_marks_stay_when_half_of_a_pair_comes_or_goes(library, scan, tmp_path):
    give(library, scan(save(tmp_path / "a.JPG", seconds=0))["a.JPG"], stars=3)
    raw, _ = save_pair(tmp_path, "a")
    assert {name: photo.stars for name, photo in scan(tmp_path).items()} == {"a.CR2": 3}
    raw.unlink()
    assert {name: photo.stars for name, photo in scan(tmp_path).items()} == {"a.JPG": 3}


def test_marks_in_files_are_read_and_nothing_is_written(scan, tmp_path):
    save(tmp_path / "camera.jpg", xmp=sidecar(xmp_Rating=2).encode())
    save(tmp_path / "edited.jpg", xmp=sidecar(xmp_Rating=2).encode())
    (tmp_path / "edited.XMP").write_text(sidecar(xmp_Rating=-1, xmp_Label="Red"))
    before, photos = hashes(tmp_path), scan(tmp_path)
    assert photos["camera.jpg"].stars == 2 and marks_of(photos["edited.jpg"])[1:] == ("reject", "red")
    assert hashes(tmp_path) == before and not any(photo.unsynced for photo in photos.values())


def test_a_rescan_takes_up_outside_marks_but_never_replaces_or_clears_ours(library, scan, shoot):
    for number in range(3):
        (shoot / f"photo{number}.xmp").write_text(sidecar(xmp_Rating=2))
    give(library, scan(shoot)["photo1.jpg"], stars=5)
    for number, stars in enumerate((4, 1, 0)):
        (shoot / f"photo{number}.xmp").write_text(sidecar(xmp_Rating=stars, other_Longer="yes"))
    assert [scan(shoot)[f"photo{number}.jpg"].stars for number in range(3)] == [4, 5, 2]


def test_marks_follow_a_move_a_swap_a_metadata_edit_and_a_copy(library, scan, shoot, tmp_path):
    for stars, photo in enumerate(scan(shoot).values()):
        give(library, photo, stars=stars)
    shutil.copy(shoot / "photo5.jpg", shoot / "copy.jpg")
    for old, new in (("photo1", "spare"), ("photo2", "photo1"), ("spare", "photo2"), ("photo3", "renamed")):
        (shoot / f"{old}.jpg").rename(shoot / f"{new}.jpg")
    for name in ("renamed.jpg", "photo4.jpg"):
        image = exiv2.ImageFactory.open(str(shoot / name))
        image.readMetadata()
        image.exifData()["Exif.Image.Artist"] = "Somebody with a long name"
        image.writeMetadata()
    expected = {"photo0": 0, "photo1": 2, "photo2": 1, "renamed": 3, "photo4": 4, "photo5": 5, "copy": 5}
    assert {name[:-4]: photo.stars for name, photo in scan(shoot).items()} == expected
    assert {name[:-4]: photo.stars for name, photo in scan(shoot.rename(tmp_path / "moved")).items()} == expected


def test_a_reused_card_does_not_hand_marks_to_a_new_photo(library, scan, tmp_path):
    path = save(tmp_path / "card/IMG_1.jpg", seconds=0)
    give(library, scan(path)["IMG_1.jpg"], stars=5)
    kept = shutil.copy(path, tmp_path / "kept.jpg")
    assert scan(save(path, sample(2), seconds=9000))["IMG_1.jpg"].stars == 0
    assert scan(kept)["kept.jpg"].stars == 5


def test_an_unplugged_drive_is_offline_and_then_back(library, shoot, tmp_path):
    album = create_album(library, [shoot])
    give(library, library.photos(rescan(library, album, Progress()).ids)[0], stars=3)
    for source, target, offline in ((shoot, tmp_path / "away", True), (tmp_path / "away", shoot, False)):
        source.rename(target)
        rescan(library, album, Progress())
        photos = library.photos(library.catalog.album_ids(album.id))
        assert [photo.offline for photo in photos] == [offline] * 6 and sum(photo.stars for photo in photos) == 3


def test_time_zones_are_ignored(scan, tmp_path):
    save(tmp_path / "phone.jpg", seconds=10.25, tags={IFD.Exif: {Base.OffsetTimeOriginal: "+09:00"}})
    save(tmp_path / "camera.jpg", seconds=0)
    photos = scan(tmp_path)
    assert photos["phone.jpg"].taken - photos["camera.jpg"].taken == 10.25


def test_a_copy_does_not_take_the_marks_away_from_an_unplugged_original(library, scan, tmp_path):
    give(library, scan(path := save(tmp_path / "drive/a.jpg"))["a.jpg"], stars=4)
    copy = shutil.copy(path, tmp_path / "copy.jpg")
    path.parent.rename(tmp_path / "away")
    scan(copy)
    (tmp_path / "away").rename(path.parent)
    assert scan(path)["a.jpg"].stars == 4


def test_both_halves_of_a_pair_keep_its_marks_when_they_part_and_meet(library, scan, tmp_path):
    for name, first in (("a", "away"), ("b", "")):
        raw, jpeg = save_pair(tmp_path / name, name, sample(ord(name)))
        give(library, scan(raw)[raw.name], stars=3)
        (raw.parent / "away").mkdir()
        moved = raw.rename(raw.parent / "away" / raw.name)
        scan(raw.parent / first)
        assert [photo.stars for photo in scan(raw.parent).values()] == [3, 3]
        give(library, scan(jpeg)[jpeg.name], label="red")
        moved.rename(raw)
        assert [marks_of(photo) for photo in scan(raw.parent).values()] == [(3, None, "red")]
