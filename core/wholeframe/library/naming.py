"""What the user says of people and faces. Each edit notes on the photos whose faces they are, so it follows them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from wholeframe.catalog.records import Person, Photo
from wholeframe.geometry import WHOLE
from wholeframe.library.marking import History
from wholeframe.library.people import Appearance
from wholeframe.library.table import PhotoTable

LONGEST_NAME = 80


def _settled(table: PhotoTable, faces: Mapping[int, Iterable[Appearance]]) -> list[tuple[Photo, dict[str, Any]]]:
    """The changes that tie these faces to these people."""
    photos: dict[int, Photo] = {}
    for person_id, appearances in faces.items():
        for row, number in appearances:
            photo = photos.get(row, table.photos[row])
            photos[row] = replace(photo, face_notes=photo.notes_with([photo.faces[number].box], person=person_id))
    return [(table.photos[row], {"face_notes": photo.face_notes}) for row, photo in photos.items()]


def describe(history: History, table: PhotoTable, title: str, ids: Sequence[int], **said: Any) -> None:
    people = [(table.person(one), table.person(one)._replace(**said)) for one in ids]
    history.apply(title, _settled(table, {one: table.cast.faces[one] for one in ids}), people)


def rename(history: History, table: PhotoTable, person_id: int, name: str) -> int:
    """An empty name takes theirs away, and another's name merges the two. Returns their id from now on."""
    words = "".join(letter if letter.isprintable() else " " for letter in name).split()
    name = " ".join(words)[:LONGEST_NAME]
    others = (one for one in table.cast.faces if one != person_id)
    if twin := next(
        (one for one in others if name and name.casefold() == (table.person(one).name or "").casefold()), 0
    ):
        return merge(history, table, [twin, person_id])
    describe(history, table, "Name a person", [person_id], name=name or None)
    return person_id


def merge(history: History, table: PhotoTable, ids: Sequence[int]) -> int:
    """Into the first who has a name. Returns their id."""
    people = [table.person(one) for one in ids]
    kept = next((person for person in people if person.name), people[0])
    merged = kept._replace(key=any(person.key for person in people) or kept.key)
    faces = [face for one in ids for face in table.cast.faces[one]]
    history.apply("Merge people", _settled(table, {kept.id: faces}), [(kept, merged)])
    return kept.id


def split(history: History, table: PhotoTable, person_id: int, leaving: Sequence[Appearance], to: Person) -> None:
    staying = set(table.cast.faces[person_id]).difference(leaving)
    unchanged = [(person, person) for person in (table.person(person_id), to)]
    history.apply("Split a person", _settled(table, {person_id: staying, to.id: leaving}), unchanged)


def overrule(history: History, photo: Photo, number: int, title: str, **said: bool | None) -> None:
    """`said` is `blinks` or `soft`."""
    history.apply(title, [(photo, {"face_notes": photo.notes_with([photo.faces[number].box], **said)})])


def dismiss_warnings(history: History, table: PhotoTable, rows: Sequence[int]) -> None:
    changes = []
    for row in rows:
        photo = table.photos[row]
        for fault in ("blinks", "soft"):
            boxes = [
                face.box for face, found in zip(photo.faces, table.face_findings[row], strict=True) if found[fault]
            ]
            boxes += [WHOLE] * (fault == "soft" and bool(table["soft"][row]))
            photo = replace(photo, face_notes=photo.notes_with(boxes, **{fault: False}))
        changes.append((table.photos[row], {"face_notes": photo.face_notes}))
    history.apply("Dismiss warnings", changes)
