"""How the catalog announces what has been committed in this process."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

Changes = Mapping[int, Mapping[str, Any]]  # new column values by photo id


class Change(NamedTuple):
    """Photos that are no longer as they were read."""

    ids: Sequence[int]
    edits: Changes | None = None  # what a person changed, so that showing it needs no query


class Events:
    """Listeners are called on the thread that committed, once the write lock is free."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[Change], object]] = []

    def listen(self, listener: Callable[[Change], object]) -> None:
        self._listeners.append(listener)

    def announce(self, change: Change) -> None:
        for listener in self._listeners if change.ids else ():
            listener(change)
