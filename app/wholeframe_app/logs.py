"""The log, which stays on this computer."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from wholeframe import paths


def log_folder() -> Path:
    folder = paths.home() / "logs"
    folder.mkdir(exist_ok=True)
    return folder


class _LateHandler(RotatingFileHandler):
    """Makes the home folder only when there is something to log."""

    def _open(self):  # type: ignore[no-untyped-def]
        self.baseFilename = str(log_folder() / "wholeframe.log")
        return super()._open()


def start_logging() -> None:
    handler = _LateHandler(
        "wholeframe.log", maxBytes=10**6, backupCount=2, encoding="utf-8", delay=True, errors="replace"
    )
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.captureWarnings(True)
