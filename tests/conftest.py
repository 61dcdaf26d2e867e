import json
import os
import sys
import threading
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import settings

from helpers import UNDER_WINE, make_shoot
from model_cache import use_own_models
from warm_workers import WarmWorker
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.jobs.importing import import_paths
from wholeframe.library.library import Library
from wholeframe.progress import Progress
from wholeframe_app.cli.program import run

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where Qt finds no fonts offscreen, and draws every letter as a wide box
    os.environ["QT_QPA_FONTDIR"] = (
        "Z:/usr/share/fonts/truetype/dejavu" if UNDER_WINE else f"{os.environ['WINDIR']}/Fonts"
    )
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


_open_scorer, _opening = Scorer.open, threading.Lock()


def pytest_sessionstart():
    use_own_models()


@cache
def _load_scorer(trunk):
    return _open_scorer(False, Progress(), trunk)


def shared_scorer(use_gpu=False, progress=None, trunk=DEFAULT_TRUNK):
    """One copy of the real model for all tests, loaded when the first of them scores a photo."""
    with _opening:
        return _load_scorer(trunk)


@pytest.fixture
def scorer():
    return shared_scorer()


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Each test has its own catalog."""
    monkeypatch.setenv("WHOLEFRAME_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setattr(Scorer, "open", shared_scorer)
    monkeypatch.setattr("wholeframe.workers.Worker", WarmWorker)


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


@pytest.fixture
def scan(library):
    """Import, and return the photos by name."""
    return lambda *sources: {
        photo.name: photo for photo in library.photos(import_paths(library, sources, Progress()).ids)
    }


@pytest.fixture
def shoot(tmp_path):
    return make_shoot(tmp_path / "shoot")


class Result(NamedTuple):
    """What a command printed, and its exit status."""

    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def by_name(self):
        return {os.path.basename(line["path"]): line for line in self.lines}


@pytest.fixture
def cli(monkeypatch, capfd):
    def call(*arguments):
        lists = arguments[0] in ("score", "people", "crop", "compare", "search", "train", "evaluate", "experiment")
        style = ["--format", "jsonl"] * (lists and "--format" not in arguments)
        monkeypatch.setattr(sys, "argv", ["wholeframe", *map(str, arguments), *style])
        with pytest.raises(SystemExit) as stopped:
            run(lambda _: pytest.fail("The window was opened"))
        return Result(stopped.value.code or 0, *capfd.readouterr())

    return call
