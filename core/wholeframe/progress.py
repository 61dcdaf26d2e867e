"""How a long job reports to, and is steered by, whoever started it."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from wholeframe.errors import Cancelled
from wholeframe.wording import duration_text


class Step(NamedTuple):
    """What a job is doing, and how far it has got."""

    text: str
    done: int = 0
    total: int = 0  # 0 where the length is unknown
    detail: Any = None  # for a front end that can show more than a bar
    as_share: bool = False  # the units of `total` mean nothing to a user


class TimeLeft:
    """Words for a step, with the time left at the recent pace."""

    def __init__(self) -> None:
        self._total = 0
        self._recent: deque[tuple[float, int]] = deque(maxlen=100)

    def describe(self, step: Step) -> str:
        if not step.total:
            return f"{step.text}…"
        if step.total != self._total or (self._recent and step.done < self._recent[-1][1]):
            self._total = step.total
            self._recent.clear()
        if not self._recent or step.done > self._recent[-1][1]:
            self._recent.append((time.monotonic(), step.done))
        (since, before), (now, done) = self._recent[0], self._recent[-1]
        amount = f"{done / step.total:.0%}" if step.as_share else f"{done:,} of {step.total:,}"
        if now - since < 1:
            return f"{step.text}: {amount}"
        seconds_left = (step.total - done) * (now - since) / (done - before)
        return f"{step.text}: {amount}, about {duration_text(seconds_left)} left"


class Progress:
    """A job's line to whoever started it: steps and notices go out, and a pause or a cancellation comes in."""

    def __init__(
        self, on_step: Callable[[Step], None] = lambda step: None, on_notice: Callable[[str], None] = lambda text: None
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

    def quiet(self) -> "Progress":
        """For work beside this job's own, which is paused and cancelled with it but shows no steps."""
        return Progress(lambda step: self.check())

    def report(self, step: Step) -> None:
        self._on_step(step)
        self.check()

    def step(self, text: str, done: int = 0, total: int = 0) -> None:
        self.report(Step(text, done, total))

    def over[T](self, text: str, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            self.step(text, done, len(items))
            yield item
