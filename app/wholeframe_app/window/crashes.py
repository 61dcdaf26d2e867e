"""An error is shown and logged. A crash, which cannot be shown, is logged and owned up to at the next start."""

import faulthandler
import logging
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType

import psutil
from psygnal import EmitLoopError
from PySide6.QtWidgets import QMessageBox, QWidget

from wholeframe.errors import WholeframeError
from wholeframe_app.logs import log_folder
from wholeframe_app.window.dialogs.message import message
from wholeframe_app.window.panels.banners import Banners

log = logging.getLogger(__name__)


def _reassurance() -> str:
    return f"Your marks are saved. The details are in {log_folder()}."


def report_errors_to(window: QWidget) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        while isinstance(error, EmitLoopError) and error.__cause__:  # psygnal's wrapper around a listener's error
            error = error.__cause__
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        log.error("Unexpected error", exc_info=error)
        if any(box.isVisible() for box in window.findChildren(QMessageBox)):  # a fault in painting repeats
            return
        if isinstance(error, WholeframeError):
            message(window, "Wholeframe", str(error))
        else:
            details = "".join(traceback.format_exception(error))
            text = f"Something went wrong ({details.strip().splitlines()[-1]}).\n\n{_reassurance()}"
            message(window, "Unexpected error", text, details)

    sys.excepthook = report


def report_last_crash(banners: Banners) -> None:
    for record in log_folder().glob("*.crash"):
        if record.stem.isdecimal() and not psutil.pid_exists(int(record.stem)):
            if stacks := record.read_text(errors="replace"):  # empty after a power cut or a kill
                log.error("An earlier run crashed:\n%s", stacks)
                banners.tell("crash", f"Wholeframe closed unexpectedly last time. {_reassurance()}")
            record.unlink(missing_ok=True)


@contextmanager
def recording_crashes() -> Iterator[None]:
    record = log_folder() / f"{os.getpid()}.crash"
    with record.open("w") as stream:
        faulthandler.enable(stream)
        yield
        faulthandler.disable()
    record.unlink(missing_ok=True)
