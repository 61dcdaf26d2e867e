"""Every change a person makes to photos: committed at once, and undoable."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wholeframe.catalog.catalog import Catalog, Changes
from wholeframe.catalog.records import Photo


class Edit(NamedTuple):
    title: str
    before: Changes
    after: Changes


class History:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def apply(self, title: str, changes: Sequence[tuple[Photo, dict[str, Any]]]) -> Changes:
        after = {photo.id: values for photo, values in changes}
        before = {photo.id: {name: getattr(photo, name) for name in values} for photo, values in changes}
        self._catalog.update(after)
        if before != after:
            self.done.append(Edit(title, before, after))
            self.undone.clear()
        return after

    def mark(self, title: str, photos: Sequence[Photo], **marks: Any) -> Changes:
        return self.apply(title, [(photo, marks) for photo in photos])

    def accept_picks(self, photos: Sequence[Photo]) -> Changes:
        """A flag that a person gave stays."""
        return self.mark("Accept suggested picks", [photo for photo in photos if not photo.flag], flag="pick")

    def restack(self, title: str, stacks: Sequence[Sequence[Photo]]) -> Changes:
        first = self._catalog.unused_stack()
        changes = [(photo, {"stack": first + n}) for n, stack in enumerate(stacks) for photo in stack]
        return self.apply(title, changes)

    def undo(self) -> Changes:
        self._catalog.update(self.done[-1].before)
        self.undone.append(self.done.pop())
        return self.undone[-1].before

    def redo(self) -> Changes:
        self._catalog.update(self.undone[-1].after)
        self.done.append(self.undone.pop())
        return self.done[-1].after
