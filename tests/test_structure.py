"""The recipes of docs/architecture.md, followed word for word in a copy of the source."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from PIL import Image

from helpers import exiftool, needs_exiftool, save
from wholeframe.catalog.upgrading import REVISION

ROOT = Path(__file__).resolve().parents[1]
LOOK_AT_THE_WINDOW = """
from PySide6.QtWidgets import QApplication
from wholeframe.library.library import Library
from wholeframe_app.window.main_window import MainWindow
from wholeframe_app.window.parts.bars import Bars
application, window = QApplication([]), MainWindow(Library())
window.show()
window.albums.import_paths([shoot])
while window.loader.job.running or not len(window.space.shown):
    application.processEvents()
window.filter_bar.more.click()
print([box.itemText(n) for box in application.activePopupWidget().boxes.values() for n in range(box.count())])
print([window.filter_bar.sort.itemText(index) for index in range(window.filter_bar.sort.count())])
print([bars.accessibleDescription() for bars in window.findChildren(Bars)])
window.close()
"""


def examples(heading):
    section = (ROOT / "docs/architecture.md").read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [textwrap.dedent(code) for code in re.findall(r"```python\n(.*?) *```", section, re.DOTALL)]


class Copy:
    """The library's source, to be changed and run."""

    def __init__(self, folder):
        self.package = shutil.copytree(ROOT / "core/wholeframe", folder / "wholeframe")

    def put_before(self, file, anchor, code):
        text = (self.package / file).read_text("utf-8")
        assert text.count(anchor) == 1
        (self.package / file).write_text(text.replace(anchor, f"\n{code}{anchor}"), "utf-8")

    def add_migration(self, code):
        (self.package / "catalog/migrations/versions/next.py").write_text(code)
        upgrading = self.package / "catalog/upgrading.py"
        upgrading.write_text(upgrading.read_text().replace(f"REVISION = {REVISION}", f"REVISION = {REVISION + 1}"))

    def run(self, *arguments):
        settings = os.environ | {"PYTHONPATH": str(self.package.parent), "PYTHONUTF8": "1"}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, env=settings, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    def script(self, shoot, code):
        return self.run("-c", f"import pathlib, sys; shoot = pathlib.Path(sys.argv[1])\n{code}", shoot)

    def lines(self, *arguments):
        printed = self.run("-m", "wholeframe_app", "score", *arguments, "--format", "jsonl")
        return [json.loads(line) for line in printed.splitlines()]


@pytest.fixture
def greys(cli, tmp_path):
    """Scored and marked by today's program."""
    for level in (20, 220, 120):
        save(tmp_path / f"in/{level}.jpg", Image.new("RGB", (300, 200), (level,) * 3), seconds=level)
    cli("score", tmp_path / "in")
    cli("mark", tmp_path / "in", "--stars", 3)
    return tmp_path / "in"


def test_a_signal_needs_an_analyser_a_declaration_and_a_migration(greys, tmp_path):
    (analyser, declaration, migration), source = examples("Adding a signal"), Copy(tmp_path)
    (source.package / "analysis/exposure.py").write_text(analyser)
    source.put_before("signals.py", "\n\nSIGNALS = ", textwrap.indent(declaration, "    "))
    source.add_migration(migration)

    found = source.lines(greys, "--sort", "brightness")
    assert [(round(255 * line["brightness"]), line["stars"]) for line in found] == [(220, 3), (120, 3), (20, 3)]
    filters, sorts, bars = source.script(greys, LOOK_AT_THE_WINDOW).splitlines()
    assert "'Dark (1)'" in filters and "By brightness" in sorts and "Brightness" in bars


@needs_exiftool
def test_a_mark_of_text_or_words_needs_a_declaration_and_a_migration(greys, tmp_path, monkeypatch):
    (declarations, migration), source = examples("Adding a mark"), Copy(tmp_path)
    source.put_before("photos/marks.py", "\n\nMARKS = ", textwrap.indent(declarations, "    "))
    source.add_migration(migration)
    given = {"title": "Ann & <Ben>", "awards": ["Gold", "Café, 2nd"]}
    source.script(greys, f"from wholeframe.library.library import Library; Library().catalog.edit({{1: {given}}})")
    source.run("-m", "wholeframe_app", "sync", greys)
    (tags,) = exiftool(greys / "120.xmp")
    assert (tags["XMP-dc:Title"], tags["XMP-wholeframe:Awards"]) == tuple(given.values())

    Path(os.environ["WHOLEFRAME_HOME"], "catalog.sqlite").unlink()  # so they must come from the journal
    (greys / "120.xmp").rename(tmp_path / "120.xmp")
    assert source.lines(greys / "120.jpg")[0].items() >= given.items()
    monkeypatch.setenv("WHOLEFRAME_HOME", str(tmp_path / "another computer"))
    assert source.lines(shutil.copy2(greys / "120.jpg", tmp_path))[0].items() >= given.items()


def test_every_class_says_what_it_is():
    files = [file for folder in ("core", "app", "build") for file in (ROOT / folder).rglob("*.py")]
    classes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes())) if type(node) is ast.ClassDef]
    assert len(classes) > 100 and not [node.name for node in classes if not ast.get_docstring(node)]
