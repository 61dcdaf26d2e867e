"""Three stages that overlap: decoding in worker processes, inference in batches on the device, and committing."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

type Decoded[Item] = tuple[Item, Future[Any]]


class Capacity(NamedTuple):
    """What keeps the first two stages busy."""

    decoders: int
    batch_size: int
    streams: int  # batches at once

    @property
    def in_flight(self) -> int:
        """Only so many items are under way, so memory does not grow with the job and the order can still change."""
        return 2 * (self.decoders + self.batch_size * self.streams)


@dataclass
class Pipeline[Item, Result]:
    """The calling thread only hands work from one stage to the next. Each takes all that is ready for it."""

    next_item: Callable[[], Item]
    decode: Callable[[Item], Future[Any]]
    infer: Callable[[list[Decoded[Item]]], list[Result]]  # one result for each
    commit: Callable[[list[Result]], None]
    capacity: Callable[[], Capacity]  # asked at each turn, since the device may change
    report: Callable[[int], None]  # how many are done; it may raise, to stop

    def run(self, count: int) -> None:
        decoding: dict[Future[Any], Item] = {}
        decoded: deque[Decoded[Item]] = deque()
        inferring: set[Future[list[Result]]] = set()
        inferred: list[Result] = []
        committing: dict[Future[None], int] = {}
        started = done = 0
        with ThreadPoolExecutor(32, "infer") as inferrers, ThreadPoolExecutor(1, "commit") as committer:
            try:
                while done < count:
                    self.report(done)
                    capacity = self.capacity()
                    while started < min(count, done + capacity.in_flight):
                        item, started = self.next_item(), started + 1
                        decoding[self.decode(item)] = item
                    while decoded and len(inferring) < capacity.streams:
                        batch = [decoded.popleft() for _ in range(min(len(decoded), capacity.batch_size))]
                        inferring.add(inferrers.submit(self.infer, batch))
                    if inferred and not committing:
                        committing[committer.submit(self.commit, inferred)], inferred = len(inferred), []

                    running: list[Future[Any]] = [*decoding, *inferring, *committing]
                    ready = wait(running, 0.2, FIRST_COMPLETED).done
                    decoded += [(decoding.pop(future), future) for future in [*decoding] if future in ready]
                    for finished in inferring & ready:
                        inferring.remove(finished)
                        inferred += finished.result()
                    for committed in committing.keys() & ready:
                        committed.result()
                        done += committing.pop(committed)
            finally:
                for future in decoding:
                    future.cancel()
