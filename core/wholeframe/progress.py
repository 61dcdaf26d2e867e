"""How a long job reports to, and is steered by, whoever started it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from wholeframe.errors import Cancelled

T = TypeVar("T")


class Step(NamedTuple):
    text: str
    done: int = 0
    total: int = 0  # 0 where the length is unknown
    detail: Any = None  # for a front end that can show more than a bar


class Progress:
    def __init__(
        self,
        on_step: Callable[[Step], None] = lambda step: None,
        on_notice: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._on_step = on_step
        self.notice = on_notice
        self._cancelled = threading.Event()
        self._running = threading.Event()
        self._running.set()

    def cancel(self) -> None:
        self._cancelled.set()
        self._running.set()

    def pause(self, paused: bool) -> None:
        if paused and not self._cancelled.is_set():
            self._running.clear()
        else:
            self._running.set()

    def check(self) -> None:
        """Wait out a pause, and raise if the job was cancelled."""
        self._running.wait()
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, step: Step) -> None:
        self._on_step(step)
        self.check()

    def step(self, text: str, done: int = 0, total: int = 0) -> None:
        self.report(Step(text, done, total))

    def over(self, text: str, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            self.step(text, done, len(items))
            yield item
