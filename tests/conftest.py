import json
import os
import shutil
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from helpers import SHARED, make_shoot
from wholeframe import paths
from wholeframe.inference.scorer import Scorer
from wholeframe.jobs.importing import import_paths
from wholeframe.library.library import Library
from wholeframe.progress import Progress
from wholeframe_app.cli.program import run

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def scorer():
    for model in SHARED.glob("models/*"):
        shutil.copyfile(model, paths.downloads() / model.name)
    return Scorer.open(False, Progress())


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch, scorer):
    """Each test has its own catalog, and all share one loaded copy of the real model."""
    monkeypatch.setenv("WHOLEFRAME_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setattr(Scorer, "open", lambda *_: scorer)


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
        lists = arguments[0] in ("score", "crop", "compare", "search", "train", "evaluate", "experiment")
        style = ["--format", "jsonl"] * (lists and "--format" not in arguments)
        monkeypatch.setattr(sys, "argv", ["wholeframe", *map(str, arguments), *style])
        with pytest.raises(SystemExit) as stopped:
            run(lambda _: pytest.fail("The window was opened"))
        return Result(stopped.value.code or 0, *capfd.readouterr())

    return call
