import pytest

from helpers import sample, save
from wholeframe.catalog.records import Photo
from wholeframe.library.name_lists import listed_photos

NAMES = ["IMG_0001.CR3", "IMG_0002.CR3", "IMG_0012.CR3", "DSC00120.ARW", "Zoë, at last.jpg", "20240601-0013.jpg"]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("IMG_0001.jpg\r\nimg_0012", [0, 2]),
        ("Hi! We love 12, #120 and 13. Thanks", [2, 3, 5]),
        ("1. IMG_0012.CR3\n2. DSC00120", [2, 3]),
        ("1 - 2; 0120", [0, 1, 3]),
        ("Zoe\u0308, at last.jpg", [4]),
        ('"C:\\Proofs\\IMG_0002.jpg"\t"IMG_0001.jpg"', [1, 0]),
    ],
)
def test_lists_as_people_write_them(library, text, ids):
    found = listed_photos(library, [Photo(n, f"/{name}") for n, name in enumerate(NAMES)], text)
    assert (found.ids, found.unknown) == (ids, [])


def test_a_list_is_read_by_the_names_that_were_delivered(cli, library, scan, tmp_path):
    for number in (1, 2, 3):
        save(tmp_path / f"in/IMG_000{number}.jpg", sample(number), seconds=-number)
    cli("export", tmp_path / "in", "--to", tmp_path / "out", "--jpeg", 50, "--name", "proof-{sequence:03}")
    photos = scan(tmp_path / "in")
    for text, name in {"proof-001.jpg": "IMG_0003.jpg", "1": "IMG_0003.jpg", "IMG_0001": "IMG_0001.jpg"}.items():
        assert listed_photos(library, list(photos.values()), text).ids == [photos[name].id]
    assert "export to “out”" in listed_photos(library, list(photos.values()), "1").text
