"""Restartable child processes, so that a crash in native code costs one call and nothing else."""

import itertools
import multiprocessing
import os
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from multiprocessing.connection import Connection, wait
from typing import Any

import psutil

from wholeframe.errors import Cancelled, WholeframeError
from wholeframe.progress import Progress, Step

DECODE_TIMEOUT_S = 180


class WorkerCrashed(WholeframeError):
    """The child died or hung before it answered."""


class WorkerFault(RuntimeError):
    """An unexpected error in the child. Its text is the traceback."""

    @property
    def reason(self) -> str:
        return str(self).strip().splitlines()[-1]


def core_count() -> int:
    """Cores this process may use, not counting hyper-threads twice."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)


def _give_way() -> None:
    """Never to a higher priority than it was started with."""
    process = psutil.Process()
    if sys.platform != "win32":
        process.nice(max(process.nice(), 10))
    elif process.nice() != psutil.IDLE_PRIORITY_CLASS:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def _serve(pipe: Connection, background: bool, one_thread: bool) -> None:
    multiprocessing.current_process().daemon = False  # a trainer may need a child of its own
    if one_thread:
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # native libraries print, and the parent's stdout is data
        os.dup2(silence, stream)
    sys.stdout = sys.stderr = os.fdopen(silence, "w", errors="replace")  # a console's own streams would now raise
    if background:
        _give_way()
    progress = Progress(lambda step: pipe.send(("step", step)), lambda text: pipe.send(("notice", text)))
    while True:
        try:
            function, arguments, reports = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send(("result", function(*arguments, progress) if reports else function(*arguments)))
        except (WholeframeError, OSError) as error:
            pipe.send(("error", error))
        except Exception:
            pipe.send(("error", WorkerFault(traceback.format_exc())))


class Worker:
    """One child process, started on first use and again after a crash."""

    def __init__(self, background: bool = False, one_thread: bool = False) -> None:
        self._manner = background, one_thread
        self._process: Any = None

    def start(self) -> None:
        if self._process is None or not self._process.is_alive():
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            process = context.Process(target=_serve, args=(far_end, *self._manner), daemon=True)
            process.start()
            far_end.close()
            self._process = process

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.join()
            if sys.platform == "win32":  # killed while starting, it never took its end of the pipe, which stays open
                self._pipe.close()

    def call[T](self, function: Callable[..., T], *arguments: Any, progress: Progress | None = None) -> T:
        """With `progress`, the function gets one too as its last argument, and has no time limit."""
        self.start()
        try:
            self._pipe.send((function, arguments, progress is not None))
            kind, value = self._answer(progress)
        except (EOFError, OSError) as error:
            self.stop()
            what = "hung" if isinstance(error, TimeoutError) else "crashed"
            raise WorkerCrashed(
                f"The background process {what}." if progress else f"The decoder {what} on this file."
            ) from error
        except BaseException:
            self.stop()
            raise
        if kind == "error":
            raise value
        return value

    def _has_answered(self, seconds: float) -> bool:
        """Raises EOFError if it has died instead, which on Windows its pipe may not show."""
        process = self._process
        ready = process is None or wait([self._pipe, process.sentinel], seconds)
        if ready and not self._pipe.poll():
            raise EOFError
        return bool(ready)

    def _answer(self, progress: Progress | None) -> tuple[str, Any]:
        if progress is None:
            if not self._has_answered(DECODE_TIMEOUT_S):
                raise TimeoutError
            return self._pipe.recv()
        while True:
            while not self._has_answered(0.1):
                progress.check()
            kind, value = self._pipe.recv()
            if isinstance(value, Step):
                progress.report(value)
            elif kind == "notice":
                progress.notice(value)
            else:
                return kind, value


def run_in_child[T](function: Callable[..., T], *arguments: Any, progress: Progress) -> T:
    """Run one long call in a process of its own, which cancelling kills."""
    worker = Worker(background=True)
    try:
        return worker.call(function, *arguments, progress=progress)
    finally:
        worker.stop()


class Urgency(IntEnum):
    """Who is waiting for a call. The lowest goes first."""

    LOOKING = 0
    ON_SCREEN = 1
    SOON = 2
    BACKGROUND = 3


class WorkerPool:
    """Workers that share one queue, most urgent call first."""

    def __init__(self, size: int, background: bool = False) -> None:
        self.size = size
        self._queue: queue.PriorityQueue[Any] = queue.PriorityQueue()
        self._order = itertools.count()
        self._workers = [Worker(background, one_thread=True) for _ in range(size)]
        self._threads: list[threading.Thread] = []
        self._lock = threading.Lock()
        self._closed = False

    def start(self) -> None:
        """Start the processes now; otherwise the first call does."""
        with self._lock:
            if not self._threads and not self._closed:
                self._threads = [
                    threading.Thread(target=self._feed, args=(worker,), daemon=True) for worker in self._workers
                ]
                for thread in self._threads:
                    thread.start()

    def submit[T](
        self, function: Callable[..., T], *arguments: Any, urgency: Urgency = Urgency.BACKGROUND
    ) -> Future[T]:
        self.start()
        future: Future[T] = Future()
        with self._lock:
            if self._closed:
                future.set_exception(Cancelled())
            else:
                self._queue.put((urgency, next(self._order), future, function, arguments))
        return future

    def _feed(self, worker: Worker) -> None:
        worker.start()
        while True:
            _, _, future, function, arguments = self._queue.get()
            if future is None:
                return worker.stop()
            if not future.set_running_or_notify_cancel():
                continue
            try:
                if self._closed:
                    raise Cancelled
                future.set_result(worker.call(function, *arguments))
            except Exception as error:
                # A decoder that was killed by closing says nothing about its photo.
                future.set_exception(Cancelled() if self._closed else error)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers:
            self._queue.put((len(Urgency), next(self._order), None, None, None))
            worker.stop()
        for thread in self._threads:
            thread.join()
