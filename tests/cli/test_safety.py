import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from helpers import hashes, make_shoot, marks_of, save_pair
from wholeframe import paths
from wholeframe.library.library import Library
from wholeframe.photos.xmp import Packet


def test_no_command_changes_an_original(cli, shoot, tmp_path):
    save_pair(shoot, "IMG")
    before = hashes(shoot)
    for call in (
        ["score"],
        ["crop", "--overlay", tmp_path / "overlays"],
        ["compare"],
        ["mark", "--stars", 3, "--flag", "reject"],
        ["export", "--to", tmp_path / "a", "--embed"],
        ["export", "--to", tmp_path / "b", "--jpeg", 100],
        ["export", "--to", shoot],
    ):
        assert cli(call[0], shoot, *call[1:]).status == 0 and hashes(shoot) == before, call
    cli("sync", shoot)
    assert {name: digest for name, digest in hashes(shoot).items() if not name.endswith(".xmp")} == before


def test_fifty_kills_while_the_program_is_marking_lose_no_confirmed_mark(cli, shoot, tmp_path):
    def stored():
        with Library() as library:
            assert not library.database.recovered or "missing" in library.database.recovered
            return {photo.name: photo.stars for photo in library.photos(range(1, 7))}

    cli("score", shoot)
    stars, chance, caught_marking = stored(), random.Random(0), 0
    for kill in range(50):
        command = [sys.executable, "-m", "marking_forever", ("window", "command")[kill % 2], shoot, str(kill)]
        log = tmp_path / f"{kill}.log"  # a worker that was half started at the kill may hold a pipe open for ever
        with log.open("w") as out, subprocess.Popen(command, cwd=Path(__file__).parents[1], stdout=out) as process:
            while log.read_text().count("\n") < 4:
                assert process.poll() is None
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.1))
            assert process.poll() is None
            process.kill()
        said = [line.split() for line in log.read_text().split("\n")[:-1]]
        asked, confirmed = ([line[1:] for line in said[start::2]] for start in (0, 1))
        assert confirmed == asked[: len(confirmed)]
        stars |= {name: int(count) for name, count in confirmed}
        in_flight = {name: int(count) for name, count in asked[len(confirmed) :]}
        found = stored()
        assert found in (stars, stars | in_flight)
        stars, caught_marking = found, caught_marking + bool(in_flight)
    assert caught_marking > 25
    (paths.home() / "catalog.sqlite").unlink()
    assert stored() == stars  # from the journal alone


@pytest.mark.parametrize("job", ["import", "sync", "export"])
def test_a_kill_during_a_job_loses_no_mark_and_leaves_no_partial_file(cli, library, scan, tmp_path, job):
    shoot, fresh, out = make_shoot(tmp_path / "shoot", 48), tmp_path / "fresh", tmp_path / "out"
    originals, ids = hashes(shoot), [photo.id for photo in scan(shoot).values()]
    arguments, has_begun = {
        "import": (["mark", fresh, "--label", "red"], lambda: library.database.change_count() != commits),
        "sync": (["sync", shoot], lambda: any(path.stat().st_mtime > began for path in shoot.glob("photo*.xmp"))),
        "export": (["export", shoot, "--to", out], lambda: any(out.glob("photo*"))),
    }[job]
    for stars in range(1, 6):
        library.catalog.edit({photo_id: {"stars": stars} for photo_id in ids})
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(shoot, fresh / str(stars))
        commits, began = library.database.change_count(), time.time()
        with subprocess.Popen([sys.executable, "-m", "wholeframe_app", *arguments]) as process:
            while not has_begun():
                assert process.poll() is None
                time.sleep(0.001)
            process.kill()
        assert {photo.stars for photo in library.photos(ids)} == {stars}
        assert all(Packet(path.read_bytes()).get("xmp:Rating") for path in shoot.glob("*.xmp"))
        copies = {name: digest for name, digest in hashes(out).items() if not name.startswith(".")}
        assert copies.items() <= hashes(shoot).items() and originals.items() <= hashes(shoot).items()
        assert cli(*arguments).status == 0 and not [*shoot.glob(".*"), *out.glob(".*")]
    with library.database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


def test_several_programs_can_start_one_catalog_at_once(shoot):
    options = (["--stars", 4], ["--flag", "pick"], ["--label", "red"])
    command = [sys.executable, "-m", "wholeframe_app", "mark", shoot]
    processes = [subprocess.Popen([*command, *map(str, option)]) for option in options]
    assert [process.wait() for process in processes] == [0, 0, 0]
    with Library() as library:
        photos = library.photos(library.catalog.marked_ids())
    assert [marks_of(photo) for photo in photos] == [(4, "pick", "red")] * 6


def test_scoring_leaves_no_record_for_any_librarys_usage_reports(shoot, tmp_path):
    (home := tmp_path / "user").mkdir()
    kept = {name: value for name, value in os.environ.items() if name != "CI" and "TELEMETRY" not in name}
    settings = kept | {"HOME": str(home), "WHOLEFRAME_MODELS": str(paths.downloads())}
    subprocess.run(
        [sys.executable, "-m", "wholeframe_app", "score", shoot], env=settings, check=True, stdout=subprocess.DEVNULL
    )
    assert not list(home.iterdir())
