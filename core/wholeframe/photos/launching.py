"""Finds and starts the user's editor."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from glob import glob
from pathlib import Path

from wholeframe.errors import WholeframeError
from wholeframe.photos.editors import EDITORS

# Under Program Files, and under /Applications.
_INSTALLED = {
    "lightroom": ("Adobe/Adobe Lightroom Classic*/Lightroom.exe", "Adobe Lightroom Classic*/*Lightroom*.app"),
    "bridge": ("Adobe/Adobe Bridge*/*Bridge.exe", "Adobe Bridge*/Adobe Bridge*.app"),
    "capture-one": ("Capture One/Capture One*/CaptureOne.exe", "Capture One*.app"),
    "darktable": ("darktable/bin/darktable.exe", "darktable.app"),
    "digikam": ("digiKam/digikam.exe", "digiKam.org/digikam.app"),
}
_TAKE_NO_FOLDER = {"digikam"}
_OPTIONS = {"darktable": ["--conf", "ui_last/import_initial_rating=0"]}  # its own star would come back as the user's


def installed(editor: str) -> str | None:
    on_windows, on_macos = _INSTALLED[editor]
    found = glob(f"{os.environ.get('PROGRAMFILES', '')}/{on_windows}") + glob(f"/Applications/{on_macos}")
    return max(found, default=None) or shutil.which(editor)


def open_in(editor: str, program: str, folders: Sequence[Path]) -> None:
    """`program` is the one in Preferences, or empty."""
    title = EDITORS[editor].title
    if not (found := program or installed(editor)):
        raise WholeframeError(f"{title} was not found, so open it yourself, or choose its program in Preferences.")
    arguments = [] if editor in _TAKE_NO_FOLDER else [str(folder) for folder in folders]
    options, is_a_bundle = _OPTIONS.get(editor, []), sys.platform == "darwin" and found.endswith(".app")
    command = ["open", "-a", found, *arguments, "--args", *options] if is_a_bundle else [found, *options, *arguments]
    try:
        quiet = subprocess.DEVNULL
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError as error:
        raise WholeframeError(f"{title} could not be started from {found}: {error.strerror}.") from error
