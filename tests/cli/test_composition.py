import numpy as np
import pytest
from PIL import Image

from helpers import sample, save
from wholeframe.analysis.crops.windows import area, overlap


def test_three_different_crops_are_the_same_in_all_eight_orientations(cli, tmp_path):
    for orientation in range(1, 9):
        save(tmp_path / f"in/{orientation}.png", sample(3).resize((480, 320)), orientation=orientation)
    lines = cli("crop", tmp_path / "in", "--overlay", tmp_path / "out").lines
    boxes = np.array([[crop["box"] for crop in line["crops"]] for line in lines])
    scores = [crop["score"] for crop in lines[0]["crops"]]
    assert area(boxes).max() < 0.85, "each differs enough from the frame to matter"
    assert boxes.shape == (8, 3, 4) and (boxes == boxes[0]).all() and scores == sorted(scores, reverse=True)
    assert overlap(boxes[0], boxes[0, [1, 2, 0]]).max() < 0.7 and len(list((tmp_path / "out").glob("*.png"))) == 8


def test_a_set_shape_holds_on_panoramas_and_tiny_photos(cli, tmp_path):
    for size in ((4000, 200), (150, 3000), (9, 7), (1, 1), (400, 500)):
        save(tmp_path / f"{size[0]}x{size[1]}.png", sample().resize(size))
    for name, line in cli("crop", tmp_path, "--aspect", "4:5").by_name.items():
        (width, height), (left, top, right, bottom) = map(int, name[:-4].split("x")), line["crops"][0]["box"]
        assert (right - left) * width / ((bottom - top) * height) == pytest.approx(0.8)


def test_no_suggestion_cuts_through_a_face(cli, scan, tmp_path):
    path = save(tmp_path / "a.jpg", sample(0))
    crops = [
        crop["box"] for shape in ("free", "16:9") for crop in cli("crop", path, "--aspect", shape).lines[0]["crops"]
    ]
    if not (faces := scan(path)["a.jpg"].faces):
        pytest.skip("the face models are absent")
    assert all(np.all(np.subtract(box, faces[0].box) * [1, 1, -1, -1] <= 0) for box in crops)


def test_the_exhaustive_search_scores_windows_as_photos(cli, tmp_path):
    image = sample(3).resize((120, 80))
    best = cli("crop", save(tmp_path / "a.png", image), "--exhaustive").lines[0]["crops"][0]
    cut = image.crop(np.multiply(best["box"], [120, 80, 120, 80]).round().tolist())
    assert cli("score", save(tmp_path / "b.png", cut)).lines[0]["aesthetic"] == pytest.approx(
        best["aesthetic"], abs=1e-4
    )


def test_each_version_is_really_scored(cli, tmp_path):
    path = save(tmp_path / "a.jpg", sample(4))
    (line,) = cli("compare", path, "--sheet", tmp_path / "out").lines
    versions = {version["version"]: version for version in line["versions"]}
    assert list(versions) == ["original", "centre-cropped", "squashed", "padded"]
    assert versions["original"]["aesthetic"] == cli("score", path).lines[0]["aesthetic"]
    assert versions["squashed"]["change"] < 0 and len(versions["padded"]["subnets"]) == 5 and "costs" in line["summary"]
    assert Image.open(line["sheet"]).width > 1600


@pytest.mark.parametrize("height", [20, 300])
def test_no_suggestion_takes_the_top_off_a_cat(cli, tmp_path, height):
    (image := sample(9).resize((400, 600))).paste(sample(2).resize((390, 260)), (5, height))
    crops = cli("crop", save(tmp_path / "a.jpg", image), "--aspect", "16:9").lines[0]["crops"]
    assert all(crop["box"][1] <= (height + 30) / 600 for crop in crops)
