"""Every change a person makes to photos: committed at once, and undoable."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wholeframe.catalog.catalog import Catalog
from wholeframe.catalog.events import Changes
from wholeframe.catalog.records import Photo
from wholeframe.photos.marks import Flag


class Edit(NamedTuple):
    """One step that can be undone."""

    title: str
    before: Changes
    after: Changes


class History:
    """Makes edits, and takes them back. Views hear of each from the catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def apply(self, title: str, changes: Sequence[tuple[Photo, dict[str, Any]]]) -> None:
        after = {photo.id: values for photo, values in changes}
        before = {photo.id: {name: getattr(photo, name) for name in values} for photo, values in changes}
        with self._catalog.editing(after):
            if before != after:
                self.done.append(Edit(title, before, after))
                self.undone.clear()

    def mark(self, title: str, photos: Sequence[Photo], **marks: Any) -> None:
        self.apply(title, [(photo, marks) for photo in photos])

    def accept_picks(self, photos: Sequence[Photo]) -> int:
        """A flag that a person gave stays. Returns how many were flagged."""
        unflagged = [photo for photo in photos if not photo.flag]
        self.mark("Accept suggested picks", unflagged, flag=Flag.PICK)
        return len(unflagged)

    def restack(self, title: str, stacks: Sequence[Sequence[Photo]]) -> None:
        first = self._catalog.unused_stack()
        self.apply(title, [(photo, {"stack": first + n}) for n, stack in enumerate(stacks) for photo in stack])

    def undo(self) -> Edit:
        with self._catalog.editing(self.done[-1].before):
            self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Edit:
        with self._catalog.editing(self.undone[-1].after):
            self.done.append(self.undone.pop())
        return self.done[-1]
