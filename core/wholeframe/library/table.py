"""The photos being worked on, as columns of numbers, so that 100,000 sort and filter at once."""

import re
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from wholeframe.catalog.records import Photo, clock_time
from wholeframe.culling.bursts import Frames, find_bursts
from wholeframe.culling.chapters import find_chapters
from wholeframe.culling.ranking import burst_merit, rank_within
from wholeframe.culling.selection import Candidates, best_of
from wholeframe.photos.marks import LABELS
from wholeframe.signals import EMBEDDING_WIDTH, SCENES

FLAG_CODES = {"reject": -1, None: 0, "pick": 1}
LABEL_CODES = {None: 0} | {label: code for code, label in enumerate(LABELS, 1)}
SCENE_CODES = {None: None} | {scene: code for code, scene in enumerate(SCENES)}
_PLAIN = "score aesthetic quality sharpness eyes_closed face_count stars taken stack unsynced readable"
COLUMNS: dict[str, Callable[[Photo], Any]] = {name: attrgetter(name) for name in _PLAIN.split()} | {
    "flag": lambda photo: FLAG_CODES[photo.flag],
    "label": lambda photo: LABEL_CODES[photo.label],
    "scene": lambda photo: SCENE_CODES[photo.scene],
    "cropped": lambda photo: photo.crop is not None,
}


class Grouping(NamedTuple):
    """What is relative to the other photos of the table. One entry a photo."""

    name_rank: np.ndarray
    time: np.ndarray  # with the cameras' clocks brought into step
    time_rank: np.ndarray
    camera: np.ndarray  # index into `cameras`
    cameras: list[str]
    burst: np.ndarray
    burst_size: np.ndarray
    burst_rank: np.ndarray
    merit: np.ndarray
    bracket: np.ndarray
    chapter: np.ndarray
    chapter_starts: np.ndarray  # one time a chapter
    original: np.ndarray  # the row of the first photo with the same pixels: its own, unless it is a duplicate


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


class PhotoTable:
    def __init__(
        self,
        photos: Iterable[Photo] = (),
        embeddings: np.ndarray | None = None,
        clock_shifts: dict[str, float] | None = None,
    ) -> None:
        self.photos = list(photos)
        blank = np.zeros((len(self.photos), EMBEDDING_WIDTH), np.float32)
        self.embeddings = blank if embeddings is None else embeddings.astype(np.float32, copy=False)
        self.clock_shifts = clock_shifts or {}
        self.row_of = {photo.id: row for row, photo in enumerate(self.photos)}
        self.columns = {name: np.array(list(map(read, self.photos)), float) for name, read in COLUMNS.items()}
        self._fix_order()
        self.regroup()

    def __len__(self) -> int:
        return len(self.photos)

    def __getitem__(self, column: str) -> np.ndarray:
        return self.columns[column] if column in self.columns else getattr(self.grouping, column)

    def _fix_order(self) -> None:
        keys = list(map(_name_key, self.photos))
        self._name_rank = np.argsort(sorted(range(len(keys)), key=keys.__getitem__))
        self._cameras = sorted({photo.camera for photo in self.photos})
        codes = {camera: code for code, camera in enumerate(self._cameras)}
        self._camera = np.array([codes[photo.camera] for photo in self.photos], int)
        self._exposures = _exposures(self.photos)
        first: dict[Any, int] = {}
        self._original = np.arange(len(keys))
        # A copy's name is usually the longer one.
        for row in sorted(range(len(keys)), key=lambda row: (len(self.photos[row].name), keys[row])):
            photo = self.photos[row]
            self._original[row] = first.setdefault((photo.fingerprint or photo.id, photo.orientation), row)

    def update(self, photos: Iterable[Photo]) -> list[int]:
        """Take newer records of photos already here, and return their rows. Call regroup() when it suits."""
        rows = []
        for photo in photos:
            if (row := self.row_of.get(photo.id)) is not None:
                self.photos[row] = photo
                rows.append(row)
        for name, read in COLUMNS.items():
            self.columns[name][rows] = np.array([read(self.photos[row]) for row in rows], float)
        return rows

    def regroup(self) -> None:
        shifts = np.array([self.clock_shifts.get(camera, 0) for camera in self._cameras])
        time = self["taken"] + shifts[self._camera]
        failed = np.isnan(self["score"]) & (self["readable"] == 0)  # so that no stack hides it
        known = np.where(failed, np.nan, time), self._name_rank, self._camera, self.embeddings
        frames = Frames(*known, *self._exposures, self["stack"])
        burst, bracket = find_bursts(frames)
        time_rank = np.lexsort((self._name_rank, time)).argsort()
        merit = burst_merit(burst, self["score"], self["eyes_closed"])
        chapter = find_chapters(time)
        chapter_starts = np.full(chapter.max(initial=-1) + 1, np.nan)
        np.fmin.at(chapter_starts, chapter, time)
        self.grouping = Grouping(
            name_rank=self._name_rank,
            time=time,
            time_rank=time_rank,
            camera=self._camera,
            cameras=self._cameras,
            burst=burst,
            burst_size=np.bincount(burst)[burst],
            burst_rank=rank_within(burst, merit, time_rank),
            merit=merit,
            bracket=bracket,
            chapter=chapter,
            chapter_starts=chapter_starts,
            original=self._original,
        )

    def chapter_title(self, chapter: int) -> str:
        start = self.grouping.chapter_starts[chapter]
        when = "No capture time" if np.isnan(start) else f"{clock_time(start):%a %d %b %Y, %H:%M}"
        return f"Chapter {chapter + 1}  ·  {when}"

    def burst_rows(self, row: int) -> list[int]:
        """In order of capture."""
        rows = np.flatnonzero(self["burst"] == self["burst"][row])
        return rows[np.argsort(self["time_rank"][rows])].tolist()

    @property
    def waiting(self) -> int:
        """How many photos have yet to be scored."""
        return int((np.isnan(self["score"]) & (self["readable"] > 0)).sum())

    def usable(self) -> np.ndarray:
        """Which photos are scored and not rejected."""
        return ~np.isnan(self["score"]) & (self["flag"] >= 0)

    def top(self, count: int, with_rejects: bool = False) -> list[int]:
        """The highest scores."""
        order = np.lexsort((self["time_rank"], -self["score"]))
        usable = ~np.isnan(self["score"]) if with_rejects else self.usable()
        return order[usable[order]][:count].tolist()

    def best(self, count: int) -> list[int]:
        """A varied selection that holds the user's picks, and neither rejects nor duplicates."""
        order = np.argsort(self["time_rank"])
        usable = self.usable() & (self["original"] == np.arange(len(self)))
        # Stars are a person's word, and outrank the model's within a burst.
        merit = np.where(usable, self["merit"] + 15 * self["stars"], np.nan)
        columns = merit, self["flag"] > 0, self["burst"], self["bracket"], self["chapter"], self.embeddings
        return order[best_of(Candidates(*(column[order] for column in columns)), count)].tolist()
