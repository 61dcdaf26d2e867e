"""Reads the label files of the public sets, one split at a time."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from wholeframe.geometry import Box

SIDES = ("left", "top", "right", "bottom")


class Rated(NamedTuple):
    """A photo with people's score of it."""

    file: str
    score: float
    subset: str
    series: str


class Vote(NamedTuple):
    """Two crops of one photo, and how people voted between them."""

    file: str
    winner: Box
    loser: Box
    share: float  # of the five votes that went to the winner
    same_size: bool


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def rated(photos: Path, name: str, split: str) -> list[Rated]:
    return [
        Rated(f"{name}/{row['file']}", float(row["score"]), row.get("subset", name), row.get("series", ""))
        for row in _rows(photos / name / "labels.csv")
        if row["split"] == split
    ]


def in_series(photos: Iterable[tuple[int, Rated]]) -> list[list[tuple[int, float]]]:
    """Each series' frames, as their index and people's score."""
    series = defaultdict(list)
    for index, photo in photos:
        if photo.series:
            series[photo.series].append((index, photo.score))
    return list(series.values())


def decisive_pairs(photos: Iterable[tuple[int, Rated]]) -> list[tuple[int, int]]:
    """(better, worse) frames of one series, whose scores differ by 0.1 or more."""
    pairs = (pair for frames in in_series(photos) for pair in permutations(frames, 2))
    return [(better, worse) for (better, high), (worse, low) in pairs if high - low >= 0.1]


def best_crops(photos: Path, split: str) -> dict[str, Box]:
    return {
        f"crops/{row['file']}": Box(*(float(row[side]) for side in SIDES))
        for row in _rows(photos / "crops/best.csv")
        if row["split"] == split
    }


def crop_votes(photos: Path, split: str) -> list[Vote]:
    files, votes = best_crops(photos, split), []
    for row in _rows(photos / "crops/pairs.csv"):
        if (file := f"crops/{row['file']}") in files:
            (few, loser), (many, winner) = sorted(
                (int(row[f"{crop}_votes"]), Box(*(float(row[f"{crop}_{side}"]) for side in SIDES))) for crop in "ab"
            )
            votes.append(Vote(file, winner, loser, many / (few + many), row["same_size"] == "1"))
    return votes


def aspect_of(path: Path) -> float:
    with Image.open(path) as image:
        return image.width / image.height
