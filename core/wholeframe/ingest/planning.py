"""Gives each take its stem in each destination. Copies that are there already are known by their contents."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path

from wholeframe.ingest.cards import CardFile, Take
from wholeframe.photos import formats
from wholeframe.photos.companions import by_stem
from wholeframe.photos.templates import Naming, Template

HEAD = 4096  # bytes; they hold a photo's time, so two frames of one length already differ there


class Destination:
    """A folder, and what it held when the ingest began. `failure` says why nothing more can be written to it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.failure = folder, ""
        with os.scandir(folder) as entries:
            sizes = {entry.name: entry.stat().st_size if entry.is_file() else -1 for entry in entries}
        self.names = {name.lower(): name for name in sizes}
        self.stems: set[str] = set()
        self._alike: dict[tuple[int, str], list[str]] = defaultdict(list)  # stems, by a file's length and ending
        for stem, names in by_stem(sizes).items():
            self.stems.add(stem.lower())
            for name in names:
                self._alike[sizes[name], name[len(stem) :].lower()].append(stem)
        self._by_head = cache(self._read_heads)

    def path(self, name: str) -> str:
        return os.path.join(self.folder, self.names.get(name.lower(), name))

    def _read_heads(self, size: int, ending: str) -> dict[bytes, list[str]]:
        stems = defaultdict(list)
        for stem in self._alike[size, ending]:
            stems[_head(self.path(stem + ending))].append(stem)
        return stems

    def earlier_stems(self, file: CardFile) -> list[str]:
        """Of the files that seem to be its copy. Only a full hash will prove it."""
        if (key := (file.size, file.ending.lower())) not in self._alike:
            return []
        return self._by_head(*key).get(_head(file.path), [])


def _head(path: str) -> bytes:
    with suppress(OSError), open(path, "rb", buffering=0) as stream:
        return stream.read(HEAD)
    return os.fsencode(path)  # like nothing else


@dataclass
class Planned:
    """A take, and its stem in each destination."""

    take: Take
    stems: list[str]
    is_new: bool  # to at least one destination
    done: list[str] = field(default_factory=list)  # its checked files in the first


class Planner:
    """Keeps the stems that have been given, so that two cards' IMG_0001 get one each."""

    def __init__(self, destinations: Sequence[Destination], template: Template) -> None:
        self._destinations, self._template = destinations, template
        self._given: set[str] = set()
        self._recognised: set[tuple[int, str]] = set()
        self._first_to_try: dict[str, int] = {}
        self._sequence = 0

    def _is_free(self, stem: str) -> bool:
        return stem.lower() not in self._given and not any(stem.lower() in one.stems for one in self._destinations)

    def free_stem(self, wanted: str) -> str:
        for number in count(self._first_to_try.get(wanted, 1)):
            if self._is_free(stem := wanted if number == 1 else f"{wanted}-{number}"):
                self._first_to_try[wanted] = number
                self._given.add(stem.lower())
                return stem
        raise AssertionError

    def _new_stem(self, naming: Naming) -> str:
        """A sequence goes on from the numbers that earlier cards took."""

        def stem() -> str:
            return self._template.stem(naming._replace(sequence=self._sequence))

        for _ in range(sum(len(one.stems) for one in self._destinations) * ("sequence" in self._template.fields)):
            if self._is_free(stem()):
                break
            self._sequence += 1
        return self.free_stem(stem())

    def _earlier_stem(self, take: Take, place: int) -> str:
        """One copy stands for one take, so that twins on the cards stay twins."""
        stems = (
            stem
            for file in take.files
            if not file.is_sidecar or len(take.files) == 1
            for stem in self._destinations[place].earlier_stems(file)
        )
        stem = next((stem for stem in stems if (place, stem) not in self._recognised), "")
        self._recognised.add((place, stem))
        return stem

    def plan(self, take: Take, naming: Naming) -> Planned:
        """Call it in order of capture."""
        self._sequence += 1
        earlier = [self._earlier_stem(take, place) for place in range(len(self._destinations))]
        if all(earlier):
            return Planned(take, earlier, is_new=False)
        known, lacking = max(earlier), [one for one, stem in zip(self._destinations, earlier, strict=True) if not stem]
        if known and not any(known.lower() in one.stems for one in lacking):
            return Planned(take, [stem or known for stem in earlier], is_new=True)
        new = self._new_stem(naming)
        return Planned(take, [stem or new for stem in earlier], is_new=True)


def is_photo(file: CardFile) -> bool:
    return formats.suffix(file.path) in formats.PHOTO
