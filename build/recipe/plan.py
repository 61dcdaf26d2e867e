"""Decides which views are scored and what is known about each. It reads training splits only."""

import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np

from recipe import datasets
from recipe.views import FAULTS, MISFRAMINGS, STYLES, View
from wholeframe.geometry import Box, centred

SHAPES = (1, 1, 1, 3 / 2, 3 / 2, 2 / 3, 4 / 3, 3 / 4, 5 / 4, 4 / 5, 16 / 9)
EDIT_COUNTS = {"blur": 450, "shake": 400, "noise": 400, "dark": 300, "bright": 300, "tilt": 450, "pad": 150}
EDIT_COUNTS |= {"mono": 400, "bokeh": 200, "resave": 450}
HELD_BACK_SHARE = 0.15


class Plan:
    """Every view that the recipe trains on, with the ratings, pairs and crops that index into them."""

    def __init__(self, photos: Path, seed: int) -> None:
        self._photos = photos
        self._random = np.random.default_rng(seed)
        self.views: list[View] = []
        self.held_back: list[bool] = []  # kept from the sub-networks, for the aggregation layer and for tuning
        self.natural: list[int] = []  # undamaged views
        self.pairs: dict[str, list[tuple[int, int]]] = defaultdict(list)  # by kind: (better, worse)
        self.rated: list[tuple[int, datasets.Rated]] = []
        self.piles: list[tuple[int, float]] = []
        self.crop_targets: list[tuple[int, Box]] = []
        self.originals: dict[str, int] = {}
        self._family: dict[str, str] = {}
        bases = self._add_quality() + self._add_piles() + self._add_crops()
        self._add_edits(bases)

    def series_pairs(self) -> list[tuple[int, int]]:
        return datasets.decisive_pairs(self.rated)

    def _add(self, view: View, natural: bool = False) -> int:
        family = self._family.get(view.file, view.file)
        self.views.append(view)
        self.held_back.append(zlib.crc32(family.encode()) % 100 < HELD_BACK_SHARE * 100)
        if natural:
            self.natural.append(len(self.views) - 1)
        return len(self.views) - 1

    def _seed(self) -> int:
        return int(self._random.integers(1, 2**31))

    def _reshaped(self, file: str) -> View:
        aspect = datasets.aspect_of(self._photos / file)
        box = centred(aspect, self._random.choice(SHAPES), self._random.uniform(0.3, 0.7))
        return View(file, box, mirror=self._random.random() < 0.5, seed=self._seed())

    def _add_stretched(self, base: int) -> None:
        """The copy takes an ordinary shape, so that a frame's shape says nothing about distortion."""
        view = self.views[base]
        aspect = datasets.aspect_of(self._photos / view.file) * view.box.width / view.box.height
        factors = [shape / aspect for shape in SHAPES if 0.22 < abs(np.log(shape / aspect)) < 0.6]
        if factors:
            copy = view._replace(stretch=float(self._random.choice(factors)), seed=self._seed())
            self.pairs["stretch"].append((base, self._add(copy)))

    def _add_quality(self) -> list[int]:
        bases = []
        for photo in datasets.rated(self._photos, "quality", "train"):
            if photo.series:
                self._family[photo.file] = f"series {photo.series}"
            index = self._add(View(photo.file), natural=True)
            self.rated.append((index, photo))
            if self._random.random() < 0.4:  # the set is all square; real photos are not
                self.rated.append((self._add(self._reshaped(photo.file)), photo._replace(series="")))
            if photo.subset != "ss01":
                bases.append(index)
                self._add_stretched(index)
        return bases

    def _add_piles(self) -> list[int]:
        for photo in datasets.rated(self._photos, "piles", "train") * 2:
            self.piles.append((self._add(self._reshaped(photo.file), natural=True), photo.score))
        return [index for index, _ in self.piles[: len(self.piles) // 2]]

    def _add_crops(self) -> list[int]:
        for file, best in datasets.best_crops(self._photos, "train").items():
            original = self.originals[file] = self._add(View(file), natural=True)
            mirrored = self._add(View(file, mirror=True, seed=self._seed()), natural=True)
            flipped = Box(1 - best.right, best.top, 1 - best.left, best.bottom)
            self.crop_targets += [(original, best), (mirrored, flipped)]
            self._add_stretched(original)
            self._add_stretched(self._add(self._reshaped(file), natural=True))
            chosen = self._add(View(file, best, seed=self._seed()), natural=True)
            self.pairs["chosen crop"].append((chosen, original))
            if (cut := self._cut_through(best)) is not None:
                self.pairs["cut"].append((chosen, self._add(View(file, cut, seed=self._seed()))))
        for vote in datasets.crop_votes(self._photos, "train"):
            if vote.same_size and vote.share >= 0.8:
                winner, loser = (self._add(View(vote.file, box)) for box in (vote.winner, vote.loser))
                self.pairs["votes"].append((winner, loser))
        return list(self.originals.values())

    def _cut_through(self, best: Box) -> Box | None:
        """The chosen crop slid sideways or down until its edge passes through what it framed."""
        across, down = 0.4 * best.width, 0.4 * best.height
        slid = [
            Box(best.left + x, best.top + y, best.right + x, best.bottom + y)
            for x, y in ((across, 0), (-across, 0), (0, down), (0, -down))
        ]
        inside = [box for box in slid if min(box) >= 0 and max(box) <= 1]
        return inside[self._random.integers(len(inside))] if inside else None

    def _add_edits(self, bases: list[int]) -> None:
        oblong = [
            index
            for index in self.originals.values()
            if abs(np.log(datasets.aspect_of(self._photos / self.views[index].file))) > 0.2
        ]
        for edit in (*FAULTS, *MISFRAMINGS, *STYLES):
            for base in self._random.choice(oblong if edit == "pad" else bases, EDIT_COUNTS[edit], replace=False):
                copy = self.views[base]._replace(edit=edit, seed=self._seed())
                self.pairs[edit].append((int(base), self._add(copy)))
