"""Copies one card's takes. A copy gets its name only once it has been flushed, read back and found the same."""

import errno
import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import xxhash

from wholeframe.errors import UsageError
from wholeframe.files import draft_in, publish
from wholeframe.ingest.cards import CardFile
from wholeframe.ingest.checking import digest_of, flush_all, parts_of
from wholeframe.ingest.planning import Destination, Planned, Planner
from wholeframe.photos.templates import check_length
from wholeframe.progress import Progress

BATCH_S = 0.5  # copies are flushed together, and so often. The first goes alone, so that culling can start


@dataclass
class Copy:
    """One file's place in one destination."""

    destination: Destination
    name: str
    draft: Path | None = None  # None where a file of that name is there already


@dataclass
class Transfer:
    """One file on its way. With a `problem`, at least one of its copies is missing."""

    file: CardFile
    planned: Planned
    copies: list[Copy]
    digest: bytes = b""
    problem: str = ""
    is_new: bool = False


@dataclass
class Tally:
    """What has been done so far, on all cards."""

    total: int  # bytes
    read: int = 0
    finished: list[Transfer] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    lock: threading.Lock = field(default_factory=threading.Lock)


def _write_problem(destination: Destination, error: OSError) -> str:
    text = f"It could not be written to {destination.folder}: {error.strerror or error}."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):  # the next file would fare no better
        destination.failure = text
    return text


class Copier:
    """Reads the next files while a second thread checks the last."""

    def __init__(
        self,
        destinations: Sequence[Destination],
        planner: Planner,
        tally: Tally,
        progress: Progress,
        on_checked: Callable[[list[Planned]], None],
    ) -> None:
        self._destinations, self._planner, self._tally = destinations, planner, tally
        self._progress, self._on_checked = progress, on_checked

    def _read(self, transfer: Transfer, outputs: dict[int, BinaryIO]) -> None:
        """`outputs` are by the index of the copy. One that fails is dropped, and the others go on."""
        found, length, tally = xxhash.xxh3_128(), 0, self._tally
        for part in parts_of(transfer.file.path, self._progress.check):
            found.update(part)
            length += len(part)
            for index, output in list(outputs.items()):
                try:
                    output.write(part)
                    output.flush()
                except OSError as error:
                    transfer.problem = _write_problem(transfer.copies[index].destination, error)
                    del outputs[index]
            tally.read += len(part)
            self._progress.step(
                "Copying and checking (MB)", min(tally.read, tally.total) // 10**6, tally.total // 10**6
            )
        if length != transfer.file.size:
            raise OSError("its length changed while it was read")
        transfer.digest = found.digest()

    def _write(self, transfer: Transfer, drafts: ExitStack) -> None:
        """Afterwards `transfer.copies` holds only those that are worth checking."""
        outputs: dict[int, BinaryIO] = {}
        with suppress(OSError), ExitStack() as closing:  # an output that has failed may fail again as it is closed
            for index, copy in enumerate(transfer.copies):
                destination = copy.destination
                if copy.name.lower() in destination.names:
                    continue
                try:
                    if destination.failure:
                        raise UsageError(destination.failure)
                    check_length(copy.name)
                    copy.draft = drafts.enter_context(draft_in(destination.folder))
                    outputs[index] = closing.enter_context(open(copy.draft, "xb"))
                except (OSError, UsageError) as error:
                    transfer.problem = _write_problem(destination, error) if isinstance(error, OSError) else str(error)
            there = [index for index, copy in enumerate(transfer.copies) if copy.name.lower() in copy.destination.names]
            try:
                if outputs or there:
                    self._read(transfer, outputs)
            except OSError as error:
                transfer.problem, there = f"It could not be read: {error.strerror or error}.", []
                outputs.clear()
            transfer.copies = [transfer.copies[index] for index in sorted([*outputs, *there])]

    def _settle(self, transfer: Transfer, copy: Copy) -> None:
        destination, file = copy.destination, transfer.file
        path = destination.path(copy.name)
        is_same = digest_of(copy.draft or path, self._progress.check) == transfer.digest
        if copy.draft and not is_same:
            raise OSError("the copy differs from the original")
        if copy.draft:
            os.utime(copy.draft, ns=(file.modified, file.modified))
            publish(copy.draft, Path(path))
            transfer.is_new = True
        elif not is_same and file.is_sidecar:
            self._tally.notes["sidecar"] += 1
        elif not is_same:
            return self._copy_again(transfer, copy)
        if destination is self._destinations[0]:
            transfer.planned.done.append(path)

    def _copy_again(self, transfer: Transfer, earlier: Copy) -> None:
        """What has its name was changed or damaged since, and is left as it is."""
        with self._tally.lock:
            stem = self._planner.free_stem(earlier.name.removesuffix(transfer.file.ending))
        again = Transfer(transfer.file, transfer.planned, [Copy(earlier.destination, stem + transfer.file.ending)])
        with ExitStack() as drafts:
            self._write(again, drafts)
            self._check([again])
        transfer.problem, transfer.is_new = transfer.problem or again.problem, True
        self._tally.notes["changed"] += not again.problem

    def _check(self, batch: list[Transfer]) -> None:
        for destination in self._destinations:
            due = [(one, copy) for one in batch for copy in one.copies if copy.destination is destination]
            try:
                if drafts := [str(copy.draft) for _, copy in due if copy.draft]:
                    flush_all(destination.folder, drafts)
            except OSError as error:
                for transfer, _ in due:
                    transfer.problem = _write_problem(destination, error)
                continue
            for transfer, copy in due:
                try:
                    self._settle(transfer, copy)
                except OSError as error:
                    transfer.problem = _write_problem(destination, error)

    def _finish(self, batch: list[Transfer], drafts: ExitStack) -> None:
        with drafts:
            self._check(batch)
        self._tally.finished += batch
        self._on_checked(list({id(transfer.planned): transfer.planned for transfer in batch}.values()))

    def _transfers(self, planned: Planned) -> Iterator[Transfer]:
        for file in planned.take.files:
            places = zip(self._destinations, planned.stems, strict=True)
            yield Transfer(file, planned, [Copy(destination, stem + file.ending) for destination, stem in places])

    def run(self, plans: Sequence[Planned]) -> None:
        batch: list[Transfer] = []
        checking: Future[None] | None = None
        with ThreadPoolExecutor(1, "checking") as checker, ExitStack() as drafts:
            due_at = 0.0
            for number, planned in enumerate(plans, 1):
                for transfer in self._transfers(planned):
                    self._write(transfer, drafts)
                    batch.append(transfer)
                if time.monotonic() > due_at or number == len(plans):
                    if checking:
                        checking.result()
                    checking, batch = checker.submit(self._finish, batch, drafts.pop_all()), []
                    due_at = time.monotonic() + BATCH_S
            if checking:
                checking.result()
