"""Runs a job on a thread, and brings its news back to the window's."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from wholeframe.errors import Cancelled, WholeframeError
from wholeframe.progress import Progress, Step


class Task(QObject):
    """Work on a thread of its own, which starts at once. Its signals arrive on the window's thread.

    `stepped` carries a Step, `noticed` a notice's text, `done` the work's result and `failed` the error's text. `ended`
    carries nothing and always comes last. It is the only one that still comes once the task is cancelled.
    """

    stepped = Signal(object)
    noticed = Signal(str)
    done = Signal(object)
    failed = Signal(str)
    ended = Signal()
    _posted = Signal(object)

    def __init__(self, owner: QObject, work: Callable[["Task"], Any]) -> None:
        super().__init__(owner)
        self.progress = Progress(self._step, lambda text: self.post(self.noticed.emit, text))
        self.cancelled, self.running = False, True
        self._last = 0.0, ""
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()  # its news is queued, so the caller still has time to connect

    def post(self, function: Callable[..., object], *arguments: Any) -> None:
        """Call `function` on the window's thread."""
        self._posted.emit(lambda: self.cancelled or function(*arguments))

    def cancel(self) -> None:
        self.cancelled = True
        self.progress.cancel()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _deliver(self, call: Callable[[], object]) -> None:
        call()

    def _step(self, step: Step) -> None:
        if step.detail or time.monotonic() - self._last[0] > 0.1 or (step.text != self._last[1] and not step.total):
            self._last = time.monotonic(), step.text
            self.post(self.stepped.emit, step)

    def _run(self, work: Callable[["Task"], Any]) -> None:
        try:
            self.post(self.done.emit, work(self))
        except Cancelled:
            pass
        except (WholeframeError, OSError) as error:
            self.post(self.failed.emit, str(error))
        except Exception as error:
            self.post(sys.excepthook, type(error), error, error.__traceback__)
        self._posted.emit(self._end)

    def _end(self) -> None:
        self.running = False
        self.ended.emit()
        self.setParent(None)


class TaskSlot:
    """One task at a time: starting another cancels the last."""

    def __init__(self, owner: QObject) -> None:
        self._owner = owner
        self.task: Task | None = None

    def start(self, work: Callable[[Task], Any], done: Callable[[Any], object] = lambda result: None) -> Task:
        self.cancel()
        self.task = Task(self._owner, work)
        self.task.done.connect(done)
        return self.task

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()

    @property
    def running(self) -> bool:
        return bool(self.task and self.task.running and not self.task.cancelled)
