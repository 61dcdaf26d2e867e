import csv
import io
import subprocess
import sys
from collections import Counter
from datetime import datetime
from itertools import pairwise

import pytest
from PIL import Image, ImageEnhance, ImageFilter

from helpers import SHARED, hashes, needs_shared, sample, save
from wholeframe.jobs.albums import create_album
from wholeframe.signals import SCENES


def test_a_line_holds_every_field_and_a_bad_file_gets_one_too(cli, shoot):
    (shoot / "half.jpg").write_bytes((shoot / "photo1.jpg").read_bytes()[:9000])
    (shoot / "empty.jpg").touch()
    save(shoot / "tall.jpg", sample(2).resize((200, 300)), seconds=1.25, orientation=6)
    result = cli("score", shoot)
    tall, scores = result.by_name["tall.jpg"], [line["score"] for line in result.lines]
    assert result.status == 1 and scores[:7] == sorted(scores[:7], reverse=True) and scores[7:] == [None, None]
    assert "cut short" in result.by_name["half.jpg"]["error"] and "empty" in result.by_name["empty.jpg"]["error"]
    assert (tall["width"], tall["height"], tall["taken"]) == (200, 300, "2024-06-01T12:00:01.250000")
    assert tuple(tall["scenes"]) == SCENES and sum(tall["scenes"].values()) == pytest.approx(1, abs=1e-4)
    assert (tall["scene"], tall["burst_rank"], tall["stars"], tall["flag"], tall["error"]) == (
        "animal",
        1,
        0,
        None,
        None,
    )


def test_a_second_score_runs_no_inference_and_prints_the_same(cli, shoot):
    first = cli("score", shoot)
    barred = "import sys; sys.modules.update(torch=None, openvino=None, onnxruntime=None)"
    script = f"{barred}; import wholeframe_app.__main__ as program; program.main()"
    second = subprocess.run(
        [sys.executable, "-c", script, "score", shoot, "--format", "jsonl"], capture_output=True, text=True
    )
    assert (second.returncode, second.stdout) == (0, first.out)


def test_a_sharp_well_exposed_frame_beats_its_faulty_twins(cli, tmp_path):
    for index in range(5):
        clean = sample(index)
        save(tmp_path / f"{index}-clean.jpg", clean)
        save(tmp_path / f"{index}-blur.jpg", clean.filter(ImageFilter.GaussianBlur(2)))
        save(tmp_path / f"{index}-dark.jpg", ImageEnhance.Brightness(clean).enhance(0.2))
    found = {name[:-4]: line["score"] for name, line in cli("score", tmp_path).by_name.items()}
    assert all(found[f"{index}-clean"] > max(found[f"{index}-blur"], found[f"{index}-dark"]) for index in range(5))


def test_top_best_sort_marks_and_duplicates(cli, shoot):
    (shoot / "photo1 copy.jpg").write_bytes((shoot / "photo1.jpg").read_bytes())
    everything = cli("score", shoot)
    assert cli("score", shoot, "--top", 2).lines == everything.lines[:2]
    assert everything.by_name["photo1 copy.jpg"]["duplicate_of"] == str(shoot / "photo1.jpg")
    cli("mark", shoot / "photo2.jpg", "--flag", "reject", "--stars", 2, "--label", "Red")
    assert sorted(cli("score", shoot, "--best", "100%").by_name) == [f"photo{n}.jpg" for n in (0, 1, 3, 4, 5)]
    first = cli("score", shoot, "--sort", "stars").lines[0]
    assert (first["stars"], first["flag"], first["label"]) == (2, "reject", "red")


@pytest.mark.skipif(sys.platform == "win32", reason="no name there can hold these signs")
def test_names_stay_text_in_tables_and_csv(cli, tmp_path):
    path = save(tmp_path / '[red]a,"b"\x1b[2J.jpg')
    assert '[red]a,"b"\\x1b[2J.jpg' in cli("score", path, "--format", "table").out
    assert next(csv.DictReader(io.StringIO(cli("score", path, "--format", "csv").out)))["path"] == str(path)


@pytest.mark.parametrize(
    "call",
    [
        *("score nowhere", "score . --top 0", "score . --sort colour", "score . --model absent", "scor ."),
        *("mark .", "mark . --stars 6", "crop . --aspect 0:4", "sync . --editor paint", "train --name a"),
        "export . --to out --top 1 --picks",
    ],
)
def test_a_wrong_call_exits_with_two_and_does_nothing(cli, shoot, monkeypatch, call):
    monkeypatch.chdir(shoot)
    before, result = hashes(shoot), cli(*call.split())
    assert (result.status, result.out) == (2, "") and "Error" in result.err and hashes(shoot) == before


def test_search_finds_by_words(cli, shoot):
    assert cli("search", "a cup of coffee", shoot, "--top", 1).by_name.keys() == {"photo1.jpg"}


def test_a_200_megapixel_panorama_scores(cli, tmp_path):
    sample().convert("L").resize((40_000, 5000), Image.Resampling.NEAREST).save(tmp_path / "wide.jpg")
    (line,) = cli("score", tmp_path).lines
    assert line["width"] == 40_000 and line["score"] > 0


@needs_shared
def test_every_cameras_file_scores_or_is_called_cut_short(cli):
    lines = cli("score", SHARED / "camera").lines
    assert len(lines) == 43 and sum(line["score"] is None for line in lines) == 3
    assert all(line["score"] or ("raw_cut_short" in line["path"] and "cut short" in line["error"]) for line in lines)


@needs_shared
def test_a_real_shoots_bursts(cli):
    lines = cli("score", SHARED / "photos/shoot", "--sort", "taken").lines
    joined = Counter()
    for first, second in pairwise(lines):
        gap = (datetime.fromisoformat(second["taken"]) - datetime.fromisoformat(first["taken"])).total_seconds()
        joined["close" if gap <= 0.5 else "far" if gap > 5 else "between", first["burst"] == second["burst"]] += 1
    assert joined["close", True] >= 19 * joined["close", False] and not joined["far", True] and joined["far", False]


def test_an_albums_clock_shift_orders_the_lines_too(cli, library, tmp_path):
    save(tmp_path / "early.jpg", sample(1), seconds=3600, camera="Fast")
    save(tmp_path / "late.jpg", sample(2), seconds=60)
    assert list(cli("score", tmp_path, "--sort", "taken").by_name) == ["late.jpg", "early.jpg"]
    library.albums.change(create_album(library, [tmp_path]), clock_shifts={"Test Fast": -3600})
    assert list(cli("score", tmp_path, "--sort", "taken").by_name) == ["early.jpg", "late.jpg"]
