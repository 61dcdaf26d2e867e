"""Labelled photos, from marks, from folders named by class, or from AVA as it is distributed."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wholeframe.catalog.records import Photo
from wholeframe.errors import UsageError
from wholeframe.photos.finding import Finder
from wholeframe.photos.marks import Flag
from wholeframe.signals import SCENES

LIKED = {"good", "high", "best", "keep", "keeper", "keepers", "pick", "picks", "yes", "like", "liked", "selects"}
DISLIKED = {"bad", "low", "worst", "reject", "rejects", "rejected", "no", "dislike", "disliked", "discard"}
KEEPER = 3  # stars; a pick is worth at least as much
NEAR_MISS = 0.75  # low, but above a moment that was passed over
FEWEST_KEEPERS = 4  # for a shoot to count as culled
AVA_TEST_LISTS = ("aesthetics_image_lists/generic_test.jpgl", "generic_test.jpgl", "test.jpgl", "test.txt")


class Label(NamedTuple):
    """What a source says about one file."""

    path: str
    value: float  # on any scale, or the index of a scene
    test: bool = False  # the source says never to train on it


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise UsageError(f"{path} is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error


def scene_index(text: str, where: str) -> int:
    if text.casefold() not in SCENES:
        raise UsageError(f"{where}: “{text}” is not one of the scenes {', '.join(SCENES)}.")
    return SCENES.index(text.casefold())


def _class_value(folder: Path, of_scenes: bool) -> float:
    name = folder.name.casefold()
    if of_scenes:
        return scene_index(name, str(folder))
    if number := re.match(r"-?\d+(\.\d+)?", name):
        return float(number[0])
    if name in LIKED | DISLIKED:
        return math.inf if name in LIKED else -math.inf
    raise UsageError(f"It is not clear how good the photos in {folder} are. Name the folders good and bad, or 1 to 5.")


def from_folders(root: Path, of_scenes: bool) -> list[Label]:
    if not root.is_dir():
        raise UsageError(f"{root} is not a folder.")
    classes = []
    for folder in sorted(root.glob("[!.@]*/")):
        if paths := [path for family in Finder().find([folder]) for path in family.photos]:
            classes.append((_class_value(folder, of_scenes), paths))
    if not classes:
        names = ", ".join(SCENES) if of_scenes else "good and bad, or 1 to 5"
        raise UsageError(f"{root} has no subfolders of photos. Sort them into folders named {names}.")
    numbers = [value for value, _ in classes if math.isfinite(value)] or [0.5]
    low, high = min(numbers) - 0.5, max(numbers) + 0.5
    return [Label(path, min(max(value, low), high)) for value, paths in classes for path in paths]


def from_ava(root: Path, test_list: Path | None) -> list[Label]:
    """Each photo's value is the mean of its votes from 1 to 10."""
    test_list = test_list or next((root / name for name in AVA_TEST_LISTS if (root / name).exists()), None)
    tested = {Path(word).stem for word in read_text(test_list).split()} if test_list else set()
    labels = []
    for number, line in enumerate(read_text(root / "AVA.txt").splitlines(), 1):
        if not (cells := line.split()):
            continue
        well_formed = len(cells) >= 12 and all(cell.isdecimal() for cell in cells[:12])
        votes = [int(cell) for cell in cells[2:12]] if well_formed else []
        if not any(votes):
            raise UsageError(f"{root / 'AVA.txt'}, line {number}, is not an index, an id and ten counts of votes.")
        mean = sum(score * count for score, count in enumerate(votes, 1)) / sum(votes)
        labels.append(Label(str(root / "images" / f"{cells[1]}.jpg"), mean, cells[1] in tested))
    return labels


def _worth(photo: Photo) -> float:
    if photo.flag == Flag.REJECT:
        return 0
    if photo.flag != Flag.PICK:
        return photo.stars
    return max(photo.stars + 0.5, KEEPER + photo.stars / 10) if photo.stars else 4


def from_marks(photos: Sequence[Photo]) -> dict[int, Label]:
    """Of one shoot, by photo id. Where it was culled rather than rated, the unmarked were passed over, and are low."""
    labels = {photo.id: Label(photo.path, _worth(photo)) for photo in photos if photo.stars or photo.flag}
    values = [label.value for label in labels.values()]
    picks = sum(photo.flag == Flag.PICK for photo in photos)
    was_culled = picks >= FEWEST_KEEPERS or (len(values) >= FEWEST_KEEPERS and min(values) == max(values))
    seen = [photo for photo in photos if photo.reviewed] or photos  # a review that was left halfway says no more
    passed_over = 4 if was_culled and not any(values) else 0.5  # beside rejects alone, the rest were kept
    return {photo.id: Label(photo.path, passed_over) for photo in seen if was_culled} | labels


def with_near_misses(values: np.ndarray, bursts: np.ndarray) -> np.ndarray:
    """A frame that lost to a keeper of its own burst shows what the user likes, and must not drag that keeper down."""
    return np.where(np.isin(bursts, bursts[values >= KEEPER]), np.maximum(values, NEAR_MISS), values)
