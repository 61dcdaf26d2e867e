"""Who appears in a table's photos, and who matters most."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wholeframe.catalog.records import Person, Photo
from wholeframe.errors import UsageError

MOST_KEY_PEOPLE = 8
KEY_SHARE = 0.2  # of the moments of whoever is in the most
FEWEST_KEY_MOMENTS = 2
FEW_PEOPLE = 12


class Appearance(NamedTuple):
    """One face in a table."""

    row: int
    number: int  # among its photo's faces


class Track(NamedTuple):
    """One subject through one burst."""

    person: int | None
    numbers: dict[int, int]  # of their face, by the row of each frame that shows it


def tracks_in(photos: Sequence[Photo], findings: Sequence[np.ndarray], rows: Sequence[int]) -> list[Track]:
    """The subjects of the frames of one burst, from left to right."""
    numbers: dict[int, dict[int, int]] = defaultdict(dict)
    for row in rows:
        for number in np.flatnonzero(findings[row]["subject"]).tolist():
            numbers[findings[row]["track"][number]][row] = number
    placed = []
    for faces in numbers.values():
        person = next(filter(None, (photos[row].persons[number] for row, number in faces.items())), None)
        row, number = next(iter(faces.items()))
        placed.append((photos[row].faces[number].box.centre, Track(person, faces)))
    return [track for _, track in sorted(placed, key=lambda pair: pair[0])]


class Cast:
    """Each person's faces. `said` holds those whom the user has named, hidden or marked."""

    def __init__(self, photos: Sequence[Photo], bursts: np.ndarray, said: Mapping[int, Person]) -> None:
        self._photos, self._bursts, self._said = photos, bursts, said
        faces = defaultdict(list)
        for row, photo in enumerate(photos):
            for number, person in enumerate(photo.persons if photo.faces else ()):
                if person:
                    faces[person].append(Appearance(row, number))
        self.faces: dict[int, list[Appearance]] = dict(sorted(faces.items(), key=lambda one: (-len(one[1]), one[0])))
        self.key_people = self._key_people()

    def person(self, person_id: int) -> Person:
        return self._said.get(person_id) or Person(person_id)

    def rows(self, person_id: int, as_subject: bool = False) -> list[int]:
        faces = self.faces.get(person_id, ())
        return sorted({row for row, number in faces if not as_subject or self._photos[row].faces[number].subject})

    def _key_people(self) -> list[int]:
        """Those whom the user marked, and those who are a subject in the most moments."""
        often = [one for one, faces in self.faces.items() if len(faces) >= FEWEST_KEY_MOMENTS]
        moments = {one: len(set(self._bursts[self.rows(one, True)])) for one in often if not self.person(one).hidden}
        fewest = max(FEWEST_KEY_MOMENTS, KEY_SHARE * max(moments.values(), default=0))
        most = [one for one in sorted(moments, key=lambda one: -moments[one]) if moments[one] >= fewest]
        marked = [one for one, person in self._said.items() if person.key and one in self.faces]
        both = dict.fromkeys([*marked, *most[:MOST_KEY_PEOPLE]])
        return [one for one in both if self.person(one).key is not False and not self.person(one).hidden]

    def listed(self, everyone: bool, chosen: Collection[int]) -> list[int]:
        """Key people first, then the named. In a crowd, strangers who are seen once are left out."""

        def matters(person: Person) -> bool:
            is_known = person.id in self._said or len(self.faces[person.id]) > 1
            return not person.hidden and (is_known or len(self.faces) <= FEW_PEOPLE)

        ids = [one for one in self.faces if everyone or one in chosen or matters(self.person(one))]
        return sorted(ids, key=lambda one: (one not in self.key_people, not self.person(one).name))

    def showing(self, ids: Collection[int], together: bool) -> np.ndarray:
        """Which photos have all of these people, or any."""
        counts = np.zeros(len(self._photos), int)
        for person_id in ids:
            counts[self.rows(person_id)] += 1
        return counts >= (len(ids) if together else 1)

    def missing_from(self, rows: Collection[int]) -> list[Person]:
        """The key people who are in none of these photos."""
        return [self.person(one) for one in self.key_people if set(self.rows(one)).isdisjoint(rows)]

    def best_face(self, person_id: int) -> Appearance:
        """The one to know them by: large, sharp and open-eyed."""

        def worth(appearance: Appearance) -> float:
            photo = self._photos[appearance.row]
            face = photo.faces[appearance.number]
            closed = 0.6 if face.closed is None else face.closed
            return photo.readable * min(face.box.width * (photo.width or 0), 200) * (face.sharpness or 0) * (1 - closed)

        faces = self.faces[person_id]
        return max(faces[:: 1 + len(faces) // 100], key=worth)

    def named(self, text: str) -> list[int]:
        """Everyone with this name, title or id."""
        wanted = text.strip().casefold()
        if found := [one for one in self.faces if wanted in (self.person(one).title.casefold(), str(one))]:
            return found
        raise UsageError(f"Nobody in these photos is called “{text}”. `wholeframe people` lists who is there.")
