"""Starts the window, and keeps an unexpected error from ending it silently."""

import logging
import os
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication, QMessageBox

from wholeframe.errors import WholeframeError
from wholeframe.library.library import Library
from wholeframe_app.logs import log_folder
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.main_window import MainWindow
from wholeframe_app.window.theme import apply_theme


def report_errors_to(window: MainWindow) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
        if any(box.isVisible() for box in window.findChildren(QMessageBox)):  # a fault in painting repeats
            return
        if isinstance(error, WholeframeError):
            message(window, "Wholeframe", str(error))
        else:
            text = f"Something went wrong: {error}\n\nYour marks are saved. The details are in {log_folder()}."
            message(window, "Unexpected error", text, "".join(traceback.format_exception(error)))

    sys.excepthook = report


def prepare(application: QApplication) -> None:
    application.setApplicationName("Wholeframe")
    application.setDesktopFileName("wholeframe")
    apply_theme(application)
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
    window.import_paths([Path(path) for path in paths])
    window.show()
    status = application.exec()
    logging.shutdown()
    os._exit(status)  # all is committed, and a thread still inside a network would only delay or crash the exit
