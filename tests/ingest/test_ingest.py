import builtins
import errno
import os
import subprocess
import sys
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import hashes, sample, save, save_pair, sidecar
from wholeframe.errors import Cancelled, UsageError
from wholeframe.ingest import copying
from wholeframe.jobs import watching
from wholeframe.photos.templates import EXAMPLE, Template
from wholeframe.progress import Progress

BY_NUMBER = "{date:%Y%m%d}-{sequence:03}"


@pytest.fixture
def cards(tmp_path):
    """Two cameras that shot in turn, and number their files alike."""
    first, second = (tmp_path / name / "DCIM/100TEST" for name in ("one", "two"))
    save_pair(first, "IMG_0001", sample(0), seconds=0)
    (first / "IMG_0001.CR2.xmp").write_text(sidecar(xmp_Rating=3))
    save(first / "IMG_0002.JPG", sample(1), seconds=20)
    (first / "IMG_0002.MOV").write_bytes(b"clip")
    (first / "MVI_0003.MP4").write_bytes(os.urandom(5_000_000))
    save(second / "IMG_0001.JPG", sample(2), seconds=10, camera="Two")
    return tmp_path / "one", tmp_path / "two"


def contents(*folders):
    return sorted(digest for folder in folders for digest in hashes(folder).values())


def test_two_cards_go_to_two_places_in_order_of_capture(cli, cards, tmp_path):
    def states():
        return [(path, path.stat().st_mtime_ns) for card in cards for path in sorted(card.rglob("*"))]

    before = states()
    result = cli("ingest", *cards, "--to", to := tmp_path / "to", "--backup", tmp_path / "b", "--name", BY_NUMBER)
    assert result.status == 0 and "safe to format: 7 files (3 photos and 2 videos)" in result.err
    endings = "001.CR2 001.CR2.xmp 001.JPG 002.JPG 003.JPG 003.MOV".split()
    assert [name for name in hashes(to) if "MP4" not in name] == [f"20240601-{ending}" for ending in endings]
    assert hashes(to) == hashes(tmp_path / "b") and contents(to) == contents(*cards)
    assert states() == before


def test_a_second_ingest_copies_only_what_is_new(cli, cards, tmp_path):
    cli("ingest", *cards, "--to", to := tmp_path / "to")
    inodes = {path: path.stat().st_ino for path in to.iterdir()}
    assert {"IMG_0001.JPG", "IMG_0001-2.JPG"} <= set(hashes(to))
    save(cards[1] / "DCIM/100TEST/IMG_0002.JPG", sample(3), seconds=30)
    assert "7 were there already" in cli("ingest", *cards, "--to", to).err
    assert contents(to) == contents(*cards) and all(path.stat().st_ino == inodes[path] for path in inodes)


def test_each_source_is_read_once(cli, cards, tmp_path, monkeypatch):
    read, real = [], copying.parts_of
    monkeypatch.setattr(copying, "parts_of", lambda path, check: read.append(path) or real(path, check))
    cli("ingest", *cards, "--to", tmp_path / "to", "--backup", tmp_path / "b")
    assert len(read) == len(set(read)) == 7


def test_an_earlier_copy_that_was_damaged_is_made_again(cli, cards, tmp_path):
    cli("ingest", cards[0], "--to", to := tmp_path / "to")
    with (to / "MVI_0003.MP4").open("r+b") as video:
        video.seek(3_000_000)
        video.write(b"rot")
    assert "had changed" in cli("ingest", cards[0], "--to", to).err
    assert set(contents(cards[0])) < set(contents(to))


def test_marks_follow_and_protected_photos_are_picks(cli, scan, cards, tmp_path):
    cli("mark", cards[0] / "DCIM/100TEST/IMG_0002.JPG", "--stars", 5)
    (cards[0] / "DCIM/100TEST/IMG_0001.CR2").chmod(0o444)
    cli(
        "ingest",
        cards[0],
        "--to",
        to := tmp_path / "to",
        "--name",
        "{sequence}",
        "--creator",
        "Ann",
        "--add-keyword",
        "x",
    )
    marks = {name: (photo.stars, photo.flag, photo.creator, photo.keywords) for name, photo in scan(to).items()}
    assert marks == {"1.CR2": (3, "pick", "Ann", ("x",)), "2.JPG": (5, None, "Ann", ("x",))}
    cli("mark", to / "1.CR2", "--flag", "none")
    cli("ingest", cards[0], "--to", to)
    assert scan(to)["1.CR2"].flag is None


def pull_the_card(monkeypatch):
    def parts(path, check, real=copying.parts_of):
        for part in real(path, check):
            yield part
            if path.endswith(".MP4"):
                raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(copying, "parts_of", parts)


def fill_the_disk(monkeypatch):
    def opened(path, mode):
        stream = builtins.open(path, mode)  # noqa: SIM115

        def write(data, real=stream.write):
            if len(data) > 1_000_000:
                raise OSError(errno.ENOSPC, "No space left on device")
            real(data)

        stream.write = write
        return stream

    monkeypatch.setattr(copying, "open", opened, raising=False)


def flip_a_bit(monkeypatch):
    def flush(folder, files):
        for file in files:
            if os.path.getsize(file) > 1_000_000:
                with open(file, "r+b") as stream:
                    stream.write(b"flip")

    monkeypatch.setattr(copying, "flush_all", flush)


@pytest.mark.parametrize("mishap", [pull_the_card, fill_the_disk, flip_a_bit])
def test_a_mishap_leaves_no_half_file_names_what_is_missing_and_resumes(cli, cards, tmp_path, mishap):
    with pytest.MonkeyPatch.context() as patch:
        mishap(patch)
        result = cli("ingest", cards[0], "--to", to := tmp_path / "to")
    assert result.status == 1 and "MVI_0003.MP4" in result.err and "safe to format" not in result.err
    assert set(contents(to)) < set(contents(cards[0]))
    assert "safe to format" in cli("ingest", cards[0], "--to", to).err
    assert contents(to) == contents(cards[0])


def test_a_killed_ingest_resumes_under_the_same_names(cli, cards, tmp_path):
    dying = (
        "import os; from wholeframe.ingest import copying as c; from wholeframe_app.__main__ import main; "
        "real = c.publish; c.publish = lambda d, t: os._exit(9) if t.suffix == '.MOV' else real(d, t); main()"
    )
    arguments = ["ingest", *cards, "--name", BY_NUMBER, "--to"]
    assert subprocess.run([sys.executable, "-c", dying, *arguments, to := tmp_path / "to"]).returncode == 9
    assert {digest for name, digest in hashes(to).items() if name[0] != "."} < set(contents(*cards))
    assert cli(*arguments, to).status == cli(*arguments, tmp_path / "whole").status == 0
    assert hashes(to) == hashes(tmp_path / "whole")


@pytest.mark.parametrize("template", ["{nmae}", "{", "a/{name}", "{name.__class__}", "{0}", "{sequence:999999999}", ""])
def test_a_bad_template_is_refused_before_anything_is_made(cli, cards, tmp_path, template):
    for command in ("ingest", "export"):
        result = cli(command, cards[0], "--to", tmp_path / "to", "--name", template)
        assert result.status == 2 and "cannot be used" in result.err and not (tmp_path / "to").exists()


def test_the_card_is_refused_as_a_destination(cli, cards):
    assert cli("ingest", cards[0], "--to", cards[0] / "copies").status == 2


@given(
    st.lists(st.sampled_from(["{name}", "{date", "{camera", "{sequence", ":", "}", "%", "D", "/", ".", "0", "4", "!r"]))
)
def test_a_template_is_refused_or_gives_a_plain_name(parts):
    try:
        stem = Template("".join(parts)).stem(EXAMPLE._replace(camera="../a:b", album="nul"))
    except UsageError:
        return
    assert stem and stem[0] != "." and not set(stem) & set('/\\:*?"<>|')


def test_a_watched_file_comes_only_once_it_has_stopped_growing(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "QUIET_S", 0.6)
    data = save(tmp_path / "first.jpg").read_bytes()
    arrivals = watching.arrivals([str(tmp_path)], progress := Progress(), with_present=True)
    assert next(arrivals) == [str(tmp_path / "first.jpg")]

    def tether():
        (tmp_path / ".hidden.jpg").write_bytes(data)
        with open(tmp_path / "second.jpg", "wb", buffering=0) as stream:
            for start in range(0, len(data), step := len(data) // 20):
                stream.write(data[start : start + step])
                time.sleep(0.05)

    threading.Thread(target=tether).start()
    assert next(arrivals) == [str(tmp_path / "second.jpg")] and (tmp_path / "second.jpg").read_bytes() == data
    progress.cancel()
    with pytest.raises(Cancelled):
        next(arrivals)
