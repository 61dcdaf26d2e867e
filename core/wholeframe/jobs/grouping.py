"""Finds who is who among the faces of some photos. Groups that exist only grow or join."""

from collections.abc import Sequence

import numpy as np

from wholeframe.catalog.records import Person
from wholeframe.culling.identities import group_faces
from wholeframe.library.library import Library
from wholeframe.progress import Progress


def group_people(library: Library, ids: Sequence[int], progress: Progress) -> None:
    store = library.catalog.people
    keys, embeddings = store.embeddings(ids) if library.settings.faces else ([], np.zeros(0))
    if not keys:
        return
    progress.check()
    photos = library.catalog.photos(list({key.photo_id for key in keys}), library.card.id)
    persons = {photo.id: photo.persons for photo in photos}
    current = [row for row, key in enumerate(keys) if key.number < len(persons[key.photo_id])]
    keys = [keys[row] for row in current]
    before = np.array([persons[photo_id][number] or 0 for photo_id, number in keys], int)
    settled = {note.person for photo in photos for note in photo.face_notes if note.person}
    settled |= {person.id for person in store.all().values() if person != Person(person.id)}
    after = group_faces(embeddings[current], before, np.array(list(settled), int))
    if changed := {keys[row]: int(after[row]) for row in np.flatnonzero(after != before)}:
        store.store_groups(changed)
