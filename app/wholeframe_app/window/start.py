"""Starts the window."""

import logging
import os
import sys
from pathlib import Path

from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from wholeframe.errors import WholeframeError
from wholeframe.library.library import Library
from wholeframe_app.window.collector import collect_garbage_in
from wholeframe_app.window.crashes import recording_crashes, report_errors_to, report_last_crash
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.main_window import MainWindow
from wholeframe_app.window.theme import apply_theme


def prepare(application: QApplication) -> None:
    application.setApplicationName("Wholeframe")
    application.setDesktopFileName("wholeframe")
    apply_theme(application)
    collect_garbage_in(application)
    QPixmapCache.setCacheLimit(100_000)  # KB: a few screens at 2× scale
    sys.setswitchinterval(0.0005)  # each Qt call may have to win the interpreter back from a busy thread


def start(paths: list[str]) -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        raise WholeframeError("There is no display to open the window on. See `wholeframe --help` for commands.")
    application = QApplication(sys.argv[:1])
    prepare(application)
    try:
        window = MainWindow(Library())
    except (WholeframeError, OSError) as error:
        message(None, "Wholeframe cannot start", str(error))
        raise
    report_errors_to(window)
    window.albums.import_paths([Path(path) for path in paths])
    report_last_crash(window.banners)
    if news := window.library.database.recovered:
        message(window, "The catalog", news)
    window.show()
    with recording_crashes():
        status = application.exec()
    logging.shutdown()
    os._exit(status)  # all is committed, and a thread still inside a network would only delay or crash the exit
