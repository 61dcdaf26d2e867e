import os
import shutil
from pathlib import Path

import pytest
from PIL import ImageOps

from helpers import exiftool, needs_exiftool, needs_shared, posed, save
from wholeframe.library.library import Library

pytestmark = needs_shared
NAME = "=Zoë <b>&"


@pytest.fixture
def party(tmp_path):
    """A burst of two people, of which the last frame has both at their best, and then one of them alone."""
    frames = [
        posed("022_smiling", "032_smiling", blurred=0),
        posed("022_smiling", "032_neutral"),
        posed("022_smiling", "032_smiling"),
    ]
    for number, frame in enumerate(frames):
        save(tmp_path / f"party/{number}.jpg", frame, number / 5)
    save(tmp_path / "party/alone.jpg", ImageOps.mirror(posed("032_neutral")), 600)
    return tmp_path / "party"


def named(cli, party):
    """Calls the one who is in every photo NAME."""
    first, second = cli("people", party).lines
    assert [(one["photos"], one["key"]) for one in (first, second)] == [(4, True), (3, False)]
    cli("people", party, "--rename", f"{first['person']}={NAME}", "--rename", f"{second['person']}=Ann")


def test_the_frame_with_everyone_at_their_best_wins_and_the_rest_say_why(cli, party):
    named(cli, party)
    found = cli("score", party).by_name
    assert [found[f"{number}.jpg"]["burst_rank"] for number in range(3)] == [3, 2, 1]
    assert found["0.jpg"]["reasons"][0] == "Ann is soft" and "Everyone is smiling" in found["2.jpg"]["reasons"]
    assert found["0.jpg"]["score"] < 0.85 * found["2.jpg"]["score"]
    assert [(face["name"], face["soft"]) for face in found["0.jpg"]["people"]] == [("Ann", True), (NAME, False)]
    assert found["alone.jpg"]["people"][0]["person"] == found["1.jpg"]["people"][1]["person"]


def test_names_follow_a_moved_folder_and_outlive_the_catalog(cli, party):
    named(cli, party)
    moved = shutil.move(party, party.with_name("moved"))
    assert [one["name"] for one in cli("people", moved).lines] == [NAME, "Ann"]
    Path(os.environ["WHOLEFRAME_HOME"], "catalog.sqlite").unlink()
    save(moved / "later.jpg", posed("022_neutral"), 1200)
    assert {one["name"]: one["photos"] for one in cli("people", moved).lines} == {NAME: 4, "Ann": 4}


@needs_exiftool
def test_names_leave_only_when_asked_for_and_can_be_deleted(cli, party, tmp_path):
    named(cli, party)
    cli("mark", party, "--stars", 2)
    cli("sync", party)
    for options in ([], ["--embed"], ["--jpeg", 300]):
        cli("export", party, "--to", tmp_path / f"out/{len(options)}", "--csv", "--html", *options)
    sent = b"".join(file.read_bytes() for file in [*party.glob("*.xmp"), *tmp_path.glob("out/*/*")])
    assert "Zoë".encode() not in sent and b"smile" not in sent and b"Ann is" not in sent

    for options in (["--embed"], ["--jpeg", 300]):
        out = tmp_path / f"named{len(options)}"
        cli("export", party, "--to", out, "--person", "ann", "--names-as-keywords", *options)
        assert [sorted(tags["XMP-dc:Subject"]) for tags in exiftool(*out.glob("*.jpg"))] == [[NAME, "Ann"]] * 3
    assert cli("export", party, "--to", tmp_path / "none", "--person", "Nobody").status == 2

    with Library() as library:
        embedding = library.catalog.people.embeddings([1, 2, 3, 4])[1][0].tobytes()
        library.change_settings(faces=False)
        library.catalog.people.delete_all()
        stored = b"".join(file.read_bytes() for file in library.home.glob("*.sqlite*"))
    assert "Zoë".encode() not in stored and embedding[:64] not in stored
    assert {(line["faces"], line["people"], line["stars"]) for line in cli("score", party).lines} == {(None, None, 2)}
