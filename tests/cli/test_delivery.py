import io
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

from helpers import UNDER_WINE, hashes, sample, save, save_pair, sidecar, symlink


def test_names_count_in_order_of_capture_and_an_export_can_be_run_again(cli, tmp_path):
    save(tmp_path / "Ann & Bo/z.jpg", sample(1), seconds=1)
    save_pair(tmp_path / "Ann & Bo", "a", sample(2), seconds=2)
    for _ in range(2):
        cli("export", tmp_path / "Ann & Bo", "--to", tmp_path / "out", "--name", "{album}-{sequence:02}-{name}")
        assert list(hashes(tmp_path / "out")) == ["Ann & Bo-01-z.jpg", "Ann & Bo-02-a.CR2", "Ann & Bo-02-a.JPG"]


@pytest.mark.parametrize(
    "watermark",
    [
        "Ann Lee 2024",
        pytest.param("© Zoë 2024", marks=pytest.mark.skipif(UNDER_WINE, reason="Wine has none of Windows' fonts")),
        "logo.png",
    ],
)
def test_a_watermark_changes_the_lower_right_and_nothing_else(cli, tmp_path, monkeypatch, watermark):
    monkeypatch.chdir(tmp_path)
    Image.new("RGBA", (90, 30), "white").save("logo.png")
    path = save(tmp_path / "in/a.jpg", Image.new("RGB", (900, 600), "navy"), orientation=6)
    assert cli("export", path, "--to", "out", "--watermark", watermark).status == 0
    light = np.argwhere(np.asarray(Image.open("out/a.jpg").convert("L")) > 120)
    assert len(light) > 200 and (light.min(0) > (500, 650)).all() and (light.max(0) < (595, 895)).all()


def test_a_missing_watermark_is_not_written_as_text(cli, shoot, tmp_path):
    result = cli("export", shoot, "--to", tmp_path / "out", "--watermark", "logo.png")
    assert result.status == 2 and "cannot be read" in result.err and not (tmp_path / "out").exists()


def test_a_preset_is_a_start_that_options_change(cli, tmp_path):
    path = save(tmp_path / "in/a.jpg", sample().resize((2400, 1600)))
    for name, more in {"plain": [], "rough": ["--quality", 20]}.items():
        cli("export", path, "--to", tmp_path / name, "--preset", "client-preview", *more)
        assert Image.open(tmp_path / name / "a.jpg").width == 1600 and (tmp_path / name / "wholeframe.html").exists()
    assert (tmp_path / "rough/a.jpg").stat().st_size < 0.6 * (tmp_path / "plain/a.jpg").stat().st_size


@pytest.mark.parametrize("form", [[], ["--embed"], ["--jpeg", 50]])
def test_a_long_name_or_a_dangling_link_costs_only_its_photo(cli, tmp_path, form):
    for number, stem in enumerate(["a" * 250, "b", "c"]):
        save(tmp_path / f"in/{stem}.jpg", sample(number))
    symlink(tmp_path / "in/b.xmp", tmp_path / "nothing")
    result = cli("export", tmp_path / "in", "--to", tmp_path / "out", "--name", "proof-{name}", *form)
    assert result.status == 1 and "too long" in result.err and "link to nothing" in result.err
    assert list(hashes(tmp_path / "out")) == ["proof-c.jpg"]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for the editor is a shell script")
def test_sending_gives_sidecars_or_copies_as_the_editor_needs_and_opens_it(cli, library, scan, tmp_path):
    (program := tmp_path / "editor").write_text(
        f'#!/bin/sh\nprintf "%s\\n" "$@" > {tmp_path}/t; mv {tmp_path}/t {tmp_path}/opened'
    )
    program.chmod(0o755)
    library.change_settings(editor_program=str(program))
    raw, _ = save_pair(shoot := tmp_path / "shoot", "raw")
    jpeg, reject, _ = (save(shoot / f"{name}.jpg", sample(n)) for n, name in enumerate(["jpeg", "reject", "plain"], 2))
    cli("mark", raw, jpeg, "--stars", 4)
    cli("mark", reject, "--flag", "reject")
    before = set(hashes(shoot))
    assert cli("send", shoot).status == cli("send", shoot, "--no-open").status == 0
    assert set(hashes(shoot)) - before == {"raw.xmp", "For Lightroom/jpeg.jpg"}
    assert b'Rating="4"' in (shoot / "For Lightroom/jpeg.jpg").read_bytes()
    while not (tmp_path / "opened").exists():
        time.sleep(0.05)
    assert (tmp_path / "opened").read_text().splitlines() == [str(shoot / "For Lightroom"), str(shoot)]
    cli("send", shoot, "--editor", "darktable", "--no-open")
    assert {"jpeg.jpg.xmp", "reject.jpg.xmp"} < set(hashes(shoot)) and not (shoot / "For darktable").exists()


@pytest.fixture
def culled(cli, tmp_path):
    raw, _ = save_pair(shoot := tmp_path / "shoot", "bad")
    (shoot / "bad.xmp").write_text(sidecar(xmp_Rating=1))
    (shoot / "bad.CR2.pp3").write_text("[Version]")
    save(shoot / "twin.jpg", sample(2))
    save(shoot / "twin.png", sample(3))
    (shoot / "twin.mov").write_text("either's")
    cli("mark", raw, shoot / "twin.jpg", "--flag", "reject")
    return shoot


def test_rejects_move_with_their_files_only_after_a_yes_and_overwrite_nothing(cli, culled, tmp_path, monkeypatch):
    before = hashes(culled)
    save(tmp_path / "away/bad.jpg", sample(5))
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\n"))
    assert "2 rejected photos (5 files" in cli("rejects", culled, "--to", tmp_path / "away").err
    assert hashes(culled) == before
    assert cli("rejects", culled, "--to", tmp_path / "away", "--yes").status == 0
    assert list(hashes(culled)) == ["twin.mov", "twin.png"]
    moved = hashes(tmp_path / "away")
    assert list(moved) == ["bad-2.CR2", "bad-2.CR2.pp3", "bad-2.JPG", "bad-2.xmp", "bad.jpg", "twin.jpg"]
    assert set(before.values()) < {*moved.values(), *hashes(culled).values()}


def test_a_photo_that_has_taken_a_rejects_name_stays(cli, culled, tmp_path):
    save(culled / "twin.jpg", sample(6), seconds=500)
    cli("rejects", culled, "--to", tmp_path / "away", "--yes")
    assert (culled / "twin.jpg").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test have a trash of its own")
def test_rejects_go_to_the_trash(culled, tmp_path):
    home = {"XDG_DATA_HOME": str(tmp_path / "data"), "HOME": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-m", "wholeframe_app", "rejects", culled, "--yes"], env=os.environ | home, check=True
    )
    assert len(hashes(tmp_path / "data/Trash/files")) == 5 and len(hashes(culled)) == 2


def test_a_preset_leaves_rejects_out_and_a_plain_export_says_that_it_has_them(cli, culled, tmp_path):
    assert "Left out 2 rejects" in cli("export", culled, "--to", tmp_path / "web", "--preset", "web").err
    assert list(hashes(tmp_path / "web")) == ["twin.jpg"]
    assert "includes 2 rejects" in cli("export", culled, "--to", tmp_path / "all").err
