"""Builds the desktop bundle: python build/bundle.py [FOLDER], into dist/ by default."""

import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

import wholeframe  # noqa: F401 (turns off the usage reports of the libraries that the build imports)
from wholeframe_resources import FOLDER

here = Path(__file__).resolve().parent
output = Path(sys.argv[1]) if sys.argv[1:] else here.parent / "dist"
with tempfile.TemporaryDirectory() as work:  # PyInstaller's own default is build/, which is source here
    PyInstaller.__main__.run(
        [str(here / "wholeframe.spec"), "--noconfirm", f"--distpath={output}", f"--workpath={work}"]
    )
shutil.copy(here.parent / "LICENSE", output / "wholeframe")
if sys.platform == "linux":
    shutil.copy(here / "wholeframe.desktop", output / "wholeframe")
    shutil.copy(FOLDER / "icon.png", output / "wholeframe/wholeframe.png")
