"""Preferences, quitting and the Help menu."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

import wholeframe
from wholeframe_app.logs import log_folder
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.dialogs.keys import KeysDialog
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.dialogs.preferences import PreferencesDialog

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def open_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


@command("File", "Preferences…", "Ctrl+,", needs_photos=False, starts_group=True)
def preferences(window: MainWindow) -> None:
    dialog = PreferencesDialog(window, window.library)
    dialog.accepted.connect(window.refresh)
    dialog.open()


@command("File", "Quit", "Ctrl+Q", needs_photos=False)
def quit_program(window: MainWindow) -> None:
    window.close()


@command("Help", "Keys", "?", "F1", needs_photos=False)
def keys(window: MainWindow) -> None:
    KeysDialog(window).show()


@command("Help", "Show the log folder", needs_photos=False)
def show_logs(window: MainWindow) -> None:
    open_folder(log_folder())


@command("Help", "About Wholeframe", needs_photos=False)
def about(window: MainWindow) -> None:
    text = (
        f"Wholeframe {wholeframe.__version__}\n\nA local photo culler that judges the whole frame, after Mai, Jin and "
        "Liu's “Composition-preserving Deep Photo Aesthetics Assessment” (CVPR 2016).\n\nYour photos never leave "
        "this computer. Free software under the GNU General Public License, version 3 or later, with no warranty."
    )
    message(window, "About Wholeframe", text)
