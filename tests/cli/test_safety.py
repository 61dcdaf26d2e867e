import os
import random
import shutil
import subprocess
import sys
import time

from helpers import hashes, make_shoot, marks_of, save_pair
from wholeframe import paths
from wholeframe.library.library import Library
from wholeframe.photos.xmp import Packet

# Says when the library is loaded, so that kills land in the work and not in Python's start.
WHEN_READY = """
import wholeframe.jobs.exporting, wholeframe.jobs.importing, wholeframe.jobs.syncing, wholeframe_app.cli.program
from wholeframe_app.__main__ import main
print(flush=True)
main()
"""


def start(*arguments):
    process = subprocess.Popen([sys.executable, "-c", WHEN_READY, *map(str, arguments)], stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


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


def test_fifty_kills_lose_no_confirmed_mark_and_leave_no_partial_file(cli, library, scan, tmp_path):
    shoot, chance = make_shoot(tmp_path / "shoot", 48), random.Random(0)
    originals, ids = hashes(shoot), [photo.id for photo in scan(shoot).values()]
    lengths, interrupted = {}, 0
    for round_ in range(54):
        confirmed, kind = round_ % 4 + 1, ("import", "mark", "sync", "export")[round_ % 4]
        confirmed = (confirmed + round_ // 4) % 4 + 1
        library.catalog.edit({photo_id: {"stars": confirmed} for photo_id in ids})
        fresh, out = tmp_path / "fresh", tmp_path / "out"
        for folder in (fresh, out):
            shutil.rmtree(folder, ignore_errors=True)
        arguments = {
            "import": ["mark", shutil.copytree(shoot, fresh), "--label", "red"],
            "mark": ["mark", shoot, "--stars", 5],
            "sync": ["sync", shoot, "--conflicts", "mine"],
            "export": ["export", shoot, "--to", out],
        }[kind]
        with start(*arguments) as process:
            began = time.monotonic()
            if kind in lengths:
                time.sleep(chance.uniform(0, 0.8 * lengths[kind]))
                process.kill()
            interrupted += process.wait() != 0
            lengths.setdefault(kind, time.monotonic() - began)  # the first of each kind is only timed
        assert {photo.stars for photo in library.photos(ids)} in ({confirmed}, {5} if kind == "mark" else {})
        assert all(Packet(path.read_bytes()).get("xmp:Rating") for path in shoot.glob("*.xmp"))
        copies = {name: digest for name, digest in hashes(out).items() if not name.startswith(".")}
        assert copies.items() <= hashes(shoot).items() and originals.items() <= hashes(shoot).items()
    assert interrupted > 10 and cli("sync", shoot, "--conflicts", "mine").status == 0 and not list(shoot.glob(".*"))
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
