"""Hands one test's idle decoders on to the next, since starting them is most of what many tests take."""

import os
import threading
from collections import defaultdict

from wholeframe.workers import Worker

_idle, _handing_over = defaultdict(list), threading.Lock()


class WarmWorker(Worker):
    """One that is stopped in the middle of a call is killed, as any is."""

    def __init__(self, background=False, one_thread=False):
        super().__init__(background, one_thread)
        self._busy = threading.Lock()
        self._alike = _idle[background, os.getcwd(), os.environ["WHOLEFRAME_MODELS"]] if one_thread else None

    def start(self):
        with _handing_over:
            if self._process is None and self._alike:
                self._process, self._pipe = self._alike.pop()
        super().start()

    def call(self, *arguments, **options):
        with self._busy:
            return super().call(*arguments, **options)

    def stop(self):
        with _handing_over:
            if self._alike is not None and len(self._alike) < 4 and self._busy.acquire(blocking=False):
                process, self._process = self._process, None
                self._alike += [(process, self._pipe)] if process else []
                self._busy.release()
            else:
                super().stop()
