import shutil

import pytest
from PIL import Image

from helpers import sample, save
from wholeframe.catalog import known


def test_a_duplicate_has_every_pixel_the_same(cli, tmp_path):
    image = sample().resize((1500, 1000))
    shutil.copy(save(tmp_path / "a.tif", image), tmp_path / "a copy.tif")
    image.paste("red", (700, 250, 704, 254))
    save(tmp_path / "retouched.tif", image)
    data = bytearray(save(tmp_path / "b.jpg", Image.effect_noise((900, 600), 60).convert("RGB")).read_bytes())
    shutil.copy(tmp_path / "b.jpg", tmp_path / "b copy.jpg")
    data[data.index(b"\x55", len(data) // 4)] = 0x56  # between the samples of its fingerprint
    (tmp_path / "altered.jpg").write_bytes(data)
    found = {
        name: line["duplicate_of"] for name, line in cli("score", tmp_path).by_name.items() if line["duplicate_of"]
    }
    assert found == {"a copy.tif": str(tmp_path / "a.tif"), "b copy.jpg": str(tmp_path / "b.jpg")}


@pytest.mark.parametrize(("rejected", "kept"), [("a.jpg", "a copy.jpg"), ("a copy.jpg", "a.jpg")])
def test_the_best_take_the_duplicate_that_was_kept(cli, tmp_path, rejected, kept):
    shutil.copy(save(tmp_path / "a.jpg"), tmp_path / "a copy.jpg")
    cli("score", tmp_path)
    cli("mark", tmp_path / rejected, "--flag", "reject")
    cli("mark", tmp_path / kept, "--stars", 5)
    assert list(cli("score", tmp_path, "--best", 2).by_name) == [kept]


def test_the_work_on_identical_files_grows_with_their_number(scan, tmp_path, monkeypatch):
    path, weighed = save(tmp_path / "a.jpg", sample().resize((30, 20))), []
    tails = known._tails
    monkeypatch.setattr(known, "_tails", lambda path: weighed.append(path) or tails(path))
    for folder in ("first", "second"):
        (tmp_path / folder).mkdir()
        for number in range(400):
            shutil.copy(path, tmp_path / folder / f"{number}.jpg")
        assert len(scan(tmp_path / folder)) == 400
    assert 400 <= len(weighed) <= 2 * 400
