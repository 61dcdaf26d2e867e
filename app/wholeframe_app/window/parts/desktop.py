"""Hands things over to the desktop's own programs."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices


def open_path(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))


def reveal(file: Path) -> None:
    """Linux's file managers have no one way to select a file, so there its folder is opened."""
    commands = {"win32": ["explorer", "/select,", str(file)], "darwin": ["open", "-R", str(file)]}
    if command := commands.get(sys.platform):
        QProcess.startDetached(command[0], command[1:])
    else:
        open_path(file.parent)
