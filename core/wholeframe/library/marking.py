"""Every change a person makes to photos: committed at once, and undoable."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wholeframe.catalog.catalog import Catalog
from wholeframe.catalog.events import Changes
from wholeframe.catalog.records import Person, Photo
from wholeframe.photos.marks import Flag


class Edit(NamedTuple):
    """One step that can be undone."""

    title: str
    before: Changes
    after: Changes
    people_before: Sequence[Person] = ()
    people_after: Sequence[Person] = ()


class History:
    """Makes edits, and takes them back. Views hear of each from the catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def apply(
        self, title: str, changes: Sequence[tuple[Photo, dict[str, Any]]], people: Sequence[tuple[Person, Person]] = ()
    ) -> None:
        """`people` holds each as they were, and as they are to be."""
        after = {photo.id: values for photo, values in changes}
        before = {photo.id: {name: getattr(photo, name) for name in values} for photo, values in changes}
        edit = Edit(title, before, after, [old for old, _ in people], [new for _, new in people])
        with self._catalog.editing(after, edit.people_after):
            if (before, edit.people_before) != (after, edit.people_after):
                self.done.append(edit)
                self.undone.clear()

    def forget_faces(self) -> None:
        """So that no undo brings back face data that was deleted."""
        for edits in (self.done, self.undone):
            edits[:] = [edit for edit in edits if not any("face_notes" in values for values in edit.after.values())]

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
        with self._catalog.editing(self.done[-1].before, self.done[-1].people_before):
            self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Edit:
        with self._catalog.editing(self.undone[-1].after, self.undone[-1].people_after):
            self.done.append(self.undone.pop())
        return self.done[-1]
