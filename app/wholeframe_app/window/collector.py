"""Collects Python's garbage on the window's thread alone.

Left to itself the collector runs on whichever thread allocates. It can then walk a dialog that the window's thread is
half-way through deleting, which crashes the program.
"""

import gc
import time

from PySide6.QtCore import QObject, QTimer

INTERVAL_MS = 100
NOTICEABLE_S = 0.01


def _collect() -> None:
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        started = time.perf_counter()
        gc.collect(2 if due[2] else 1 if due[1] else 0)
        if due[2] and time.perf_counter() - started > NOTICEABLE_S:
            gc.freeze()  # so much that lives on is a library, such as torch, and need not be walked again


def collect_garbage_in(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner, interval=INTERVAL_MS)
    timer.timeout.connect(_collect)
    timer.start()
