"""The photos being worked on, as columns of numbers, so that 100,000 sort and filter at once."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wholeframe.catalog.records import Person, Photo, clock_time
from wholeframe.culling.bursts import Frames, find_bursts
from wholeframe.culling.chapters import find_chapters
from wholeframe.culling.portraits import FINDING, judge_faces
from wholeframe.culling.ranking import Ranking, rank, rank_among
from wholeframe.culling.selection import Candidates, best_of
from wholeframe.library.columns import COLUMNS, PhotoColumns
from wholeframe.library.face_columns import face_columns
from wholeframe.library.people import Cast
from wholeframe.photos.marks import MARKS, Flag
from wholeframe.signals import EMBEDDING_WIDTH

_FLAG_MASKS = {"picked": MARKS["flag"].choices.index(Flag.PICK), "rejected": MARKS["flag"].choices.index(Flag.REJECT)}


class Grouping(NamedTuple):
    """What is relative to the other photos of the table. One entry a photo."""

    name_rank: np.ndarray
    time: np.ndarray  # with the cameras' clocks brought into step
    time_rank: np.ndarray
    camera: np.ndarray  # index into `cameras`
    cameras: list[str]
    burst: np.ndarray
    burst_size: np.ndarray
    by_burst: np.ndarray  # the rows, burst by burst in order of capture
    burst_starts: np.ndarray  # one place in that a burst
    bracket: np.ndarray
    chapter: np.ndarray
    chapter_starts: np.ndarray  # one time a chapter
    original: np.ndarray  # the row of the first photo with the same pixels: its own, unless it is a duplicate


class Rows:
    """The columns of some of a table's photos."""

    def __init__(self, table: "PhotoTable", rows: np.ndarray) -> None:
        self._table, self._rows = table, rows

    def __getitem__(self, column: str) -> np.ndarray:
        return self._table[column][self._rows]


def _name_key(photo: Photo) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), photo.name.casefold()), photo.path


def _exposures(photos: Sequence[Photo]) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Bias, exposure, shutter and whether the camera was bracketing."""
    names = ("bias", "shutter", "aperture", "iso", "bracketed")
    distinct = {photo.exif_json: photo for photo in photos}
    parsed = {text: tuple(map(photo.exif.get, names)) for text, photo in distinct.items()}
    table = np.array([parsed[photo.exif_json] for photo in photos], float).reshape(-1, len(names))
    bias, shutter, aperture, iso, bracketed = table.T
    aperture, iso = (np.where(setting > 0, setting, 1) for setting in (aperture, iso))
    return bias, np.log2(np.where(shutter > 0, shutter, np.nan) * iso / aperture**2), shutter, bracketed == 1


def _originals(photos: Sequence[Photo], name_rank: np.ndarray) -> np.ndarray:
    """Of duplicates, one that is online and has the shortest name, since a copy's is usually longer."""
    originals = np.arange(len(photos))
    first: dict[Any, int] = {}
    digested = [row for row, photo in enumerate(photos) if photo.digest]
    for row in sorted(digested, key=lambda row: (photos[row].offline, len(photos[row].name), name_rank[row])):
        originals[row] = first.setdefault((photos[row].digest, photos[row].orientation), row)
    return originals


class PhotoTable:
    """`table[name]` is a column: of a signal, a mark, the Grouping or the Ranking; or `picked` or `rejected`."""

    def __init__(
        self,
        photos: Iterable[Photo] = (),
        embeddings: np.ndarray | None = None,
        clock_shifts: dict[str, float] | None = None,
        own_shifts: Sequence[float] | None = None,
        people: Mapping[int, Person] | None = None,
    ) -> None:
        """`clock_shifts` is by camera. Photos from several albums have `own_shifts` instead, one each."""
        self.photos = list(photos)
        blank = np.zeros((len(self.photos), EMBEDDING_WIDTH), np.float32)
        self.embeddings = blank if embeddings is None else embeddings.astype(np.float32, copy=False)
        self.clock_shifts = clock_shifts or {}
        self._own_shifts = np.array(own_shifts or 0.0)
        self._people = people or {}
        self._cast: Cast | None = None
        # For each photo, a FINDING for each of its faces.
        self.face_findings: list[np.ndarray] = [np.zeros(0, FINDING)] * len(self.photos)
        self.row_of = {photo.id: row for row, photo in enumerate(self.photos)}
        self.columns = {name: PhotoColumns(self.photos)[name] for name in COLUMNS}
        self._fix_order()
        self.regroup()

    def __len__(self) -> int:
        return len(self.photos)

    def __getitem__(self, column: str) -> np.ndarray:
        if column in self.columns:
            return self.columns[column]
        if column in _FLAG_MASKS:
            return self.columns["flag"] == _FLAG_MASKS[column]
        return getattr(self.ranking if column in Ranking._fields else self.grouping, column)

    def _fix_order(self) -> None:
        keys = list(map(_name_key, self.photos))
        self._name_rank = np.argsort(sorted(range(len(keys)), key=keys.__getitem__))
        self._cameras = sorted({photo.camera for photo in self.photos})
        codes = {camera: code for code, camera in enumerate(self._cameras)}
        self._camera = np.array([codes[photo.camera] for photo in self.photos], int)
        self._exposures = _exposures(self.photos)
        self._original = _originals(self.photos, self._name_rank)

    def update(self, photos: Iterable[Photo]) -> None:
        """Take newer records of photos already here, and rank their bursts again. Call regroup() when it suits."""
        if not (newer := {self.row_of[photo.id]: photo for photo in photos if photo.id in self.row_of}):
            return
        for row, photo in newer.items():
            if (photo.faces, photo.face_notes) != (self.photos[row].faces, self.photos[row].face_notes):
                self._cast = None
            self.photos[row] = photo
        rows, columns = list(newer), PhotoColumns(list(newer.values()))
        for name in COLUMNS:
            self.columns[name][rows] = columns[name]
        rivals = np.flatnonzero(np.isin(self["burst"], self["burst"][rows]))
        for column, values in zip(self.ranking, self._rank(rivals), strict=True):
            column[rivals] = values

    def _rank(self, rows: np.ndarray) -> Ranking:
        """`rows` make up whole bursts."""
        frames, photos = Rows(self, rows), [self.photos[row] for row in rows.tolist()]
        read = ~np.isnan(frames["face_count"])
        portraits, start = judge_faces(face_columns(photos), frames["burst"], frames["time_rank"], read), 0
        for row, photo in zip(rows.tolist(), photos, strict=True):
            if photo.faces or len(self.face_findings[row]):
                self.face_findings[row] = portraits.findings[start : (start := start + len(photo.faces))]
        return rank(frames, portraits)

    @property
    def cast(self) -> Cast:
        cast = self._cast = self._cast or Cast(list(self.photos), self["burst"], self._people)
        return cast

    def person(self, person_id: int) -> Person:
        return self._people.get(person_id) or Person(person_id)

    def take_people(self, people: Mapping[int, Person]) -> None:
        self._people, self._cast = people, None

    def regroup(self) -> None:
        shifts = np.array([self.clock_shifts.get(camera, 0) for camera in self._cameras])
        time = self["taken"] + shifts[self._camera] + self._own_shifts
        failed = np.isnan(self["score"]) & (self["readable"] == 0)  # so that no stack hides it
        known = np.where(failed, np.nan, time), self._name_rank, self._camera, self.embeddings
        frames = Frames(*known, *self._exposures, self["stack"])
        burst, bracket = find_bursts(frames)
        chapter = find_chapters(time)
        chapter_starts = np.full(chapter.max(initial=-1) + 1, np.nan)
        np.fmin.at(chapter_starts, chapter, time)
        time_rank, sizes = np.lexsort((self._name_rank, time)).argsort(), np.bincount(burst)
        self.grouping = Grouping(
            name_rank=self._name_rank,
            time=time,
            time_rank=time_rank,
            camera=self._camera,
            cameras=self._cameras,
            burst=burst,
            burst_size=sizes[burst],
            by_burst=np.lexsort((time_rank, burst)),
            burst_starts=np.cumsum(sizes) - sizes,
            bracket=bracket,
            chapter=chapter,
            chapter_starts=chapter_starts,
            original=self._original,
        )
        self.ranking, self._cast = self._rank(np.arange(len(self))), None

    def chapter_title(self, chapter: int) -> str:
        start = self.grouping.chapter_starts[chapter]
        when = "No capture time" if np.isnan(start) else f"{clock_time(start):%a %d %b %Y, %H:%M}"
        return f"Chapter {chapter + 1}  ·  {when}"

    def burst_rows(self, row: int) -> list[int]:
        """In order of capture."""
        start = self.grouping.burst_starts[self["burst"][row]]
        return self.grouping.by_burst[start : start + self["burst_size"][row]].tolist()

    @property
    def waiting(self) -> int:
        """How many photos have yet to be scored."""
        return int((np.isnan(self["score"]) & (self["readable"] > 0)).sum())

    def has_a_fault(self, row: int) -> bool:
        return any(self[fault][row] for fault in ("blinks", "soft", "too_bright", "too_dark"))

    def usable(self) -> np.ndarray:
        """Which photos are scored and not rejected."""
        return ~np.isnan(self["score"]) & ~self["rejected"]

    def top(self, count: int, with_rejects: bool = False, among: np.ndarray | bool = True) -> list[int]:
        """The highest scores."""
        order = np.lexsort((self["time_rank"], -self["score"]))
        usable = among & (~np.isnan(self["score"]) if with_rejects else self.usable())
        return order[usable[order]][:count].tolist()

    def _without_duplicates(self, usable: np.ndarray) -> np.ndarray:
        """Of photos with the same pixels, the ranker's best stays; of equals, the original."""
        original = self["original"]
        rows = np.flatnonzero(usable & (np.bincount(original)[original] > 1))
        is_copy = original[rows] != rows
        kept = usable.copy()
        kept[rows] = rank_among(original[rows], Rows(self, rows), -1.0 * is_copy) == 1
        return kept

    def best(self, count: int, among: np.ndarray | bool = True) -> list[int]:
        """A varied selection that holds the user's picks and the key people, and neither rejects nor duplicates."""
        order = np.argsort(self["time_rank"])
        worth = np.where(self._without_duplicates(among & self.usable()), self["worth"], np.nan)
        groups = (self[name] for name in ("burst", "burst_rank", "bracket", "chapter"))
        cast = self.cast
        key_people = np.zeros((len(self), len(cast.key_people)), bool)
        for place, person_id in enumerate(cast.key_people):
            key_people[cast.rows(person_id, as_subject=True) or cast.rows(person_id), place] = True
        columns = worth, among & self["picked"], *groups, self.embeddings, key_people
        return order[best_of(Candidates(*(column[order] for column in columns)), count)].tolist()
