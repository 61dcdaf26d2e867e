"""Every change a person makes to photos: committed at once, and undoable."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wholeframe.catalog.catalog import Catalog
from wholeframe.catalog.choices import Choice
from wholeframe.catalog.events import Changes
from wholeframe.catalog.records import Person, Photo
from wholeframe.photos.marks import Flag


class Given(NamedTuple):
    """What the user has said, on one side of an edit."""

    photos: Changes
    people: Sequence[Person] = ()
    choices: Sequence[Choice] | None = None  # all those among the photos


class Edit(NamedTuple):
    """One step that can be undone."""

    title: str
    before: Given
    after: Given
    at: int | None = None  # the id of the photo at which it was made, where it changed several
    aside: Callable[[bool], None] | None = None  # redoes, or with False undoes, what is no part of a photo


class History:
    """Makes edits, and takes them back. Views hear of each from the catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def apply(
        self,
        title: str,
        changes: Sequence[tuple[Photo, dict[str, Any]]],
        people: Sequence[tuple[Person, Person]] = (),
        choices: Sequence[Choice] | None = None,
        at: int | None = None,
    ) -> None:
        """`people` holds each as they were, and as they are to be."""
        after = Given({photo.id: values for photo, values in changes}, [new for _, new in people], choices)
        before = Given(
            {photo.id: {name: getattr(photo, name) for name in values} for photo, values in changes},
            [old for old, _ in people],
            None if choices is None else self.catalog.choices(list(after.photos)),
        )
        with self.catalog.editing(*after):
            if before != after:
                self._note(Edit(title, before, after, at))

    def do(self, title: str, step: Callable[[bool], None]) -> None:
        """A step that changes no photo."""
        self._note(Edit(title, Given({}), Given({}), aside=step))
        step(True)

    def _note(self, edit: Edit) -> None:
        self.done.append(edit)
        self.undone.clear()

    def forget_faces(self) -> None:
        """So that no undo brings back face data that was deleted."""
        for edits in (self.done, self.undone):
            edits[:] = [one for one in edits if not any("face_notes" in new for new in one.after.photos.values())]

    def mark(self, title: str, photos: Sequence[Photo], **marks: Any) -> None:
        self.apply(title, [(photo, marks) for photo in photos])

    def accept_picks(self, photos: Sequence[Photo]) -> int:
        """A flag that a person gave stays. Returns how many were flagged."""
        unflagged = [photo for photo in photos if not photo.flag]
        self.mark("Accept suggested picks", unflagged, flag=Flag.PICK)
        return len(unflagged)

    def restack(self, title: str, stacks: Sequence[Sequence[Photo]]) -> None:
        first = self.catalog.unused_stack()
        self.apply(title, [(photo, {"stack": first + n}) for n, stack in enumerate(stacks) for photo in stack])

    def _move(self, source: list[Edit], target: list[Edit], forward: bool) -> Edit:
        edit = source[-1]
        with self.catalog.editing(*edit.after if forward else edit.before):
            target.append(source.pop())
        if edit.aside:
            edit.aside(forward)
        return edit

    def undo(self) -> Edit:
        return self._move(self.done, self.undone, forward=False)

    def redo(self) -> Edit:
        return self._move(self.undone, self.done, forward=True)
