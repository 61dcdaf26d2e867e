"""Decides which views are scored and what is known about each. It reads training splits only."""

import zlib
from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from pathlib import Path

import numpy as np

from recipe import datasets
from recipe.faces import kept_and_cut
from recipe.views import EDITS, View
from wholeframe.analysis.crops.windows import overlap
from wholeframe.geometry import Box, centred

SHAPES = (1, 1, 1, 1, 3 / 2, 3 / 2, 3 / 2, 2 / 3, 4 / 3, 3 / 4, 5 / 4, 4 / 5, 16 / 9)
EDIT_COUNTS = {"blur": 350, "shake": 300, "noise": 300, "dark": 250, "bright": 250, "tilt": 400, "pad": 150}
EDIT_COUNTS |= {"mono": 300, "bokeh": 200}
LARGEST_MOVE = 0.025
FOLDS = 7


def _slid(box: Box, across: float, down: float) -> Box:
    return Box(box.left + across, box.top + down, box.right + across, box.bottom + down)


def well_made_files(photos: Path) -> list[str]:
    """Photos without made faults, whose framing and proportions are their own."""
    galleries = [photo.file for photo in datasets.rated(photos, "quality", "train") if photo.subset != "ss01"]
    piles = [photo.file for photo in datasets.rated(photos, "piles", "train")]
    albums = [path.relative_to(photos).as_posix() for path in sorted(photos.glob("albums/*/*.jpg"))]
    return [*datasets.best_crops(photos, "train"), *galleries, *piles, *albums]


class Plan:
    """Every view that the recipe trains on, with the ratings, pairs and crops that index into them."""

    def __init__(self, photos: Path, seed: int) -> None:
        self._photos, self._first_seed = photos, seed
        self.views: list[View] = []
        self.folds: list[int] = []  # a photo's views share one, and so do a series'
        self.natural: list[int] = []  # undamaged views
        self.pairs: dict[str, list[tuple[int, int]]] = defaultdict(list)  # by kind: (better, worse)
        self.votes: list[tuple[int, int, datasets.Vote]] = []  # winner and loser
        self.rated: list[tuple[int, datasets.Rated]] = []  # for quality
        self.appealing: list[tuple[int, float]] = []
        self.piles: list[tuple[int, float]] = []
        self.crop_targets: list[tuple[int, Box]] = []
        self.originals: dict[str, int] = {}  # of the Flickr photos
        self._family: dict[str, str] = {}
        parts = self._add_ratings, self._add_crops, self._add_distortions, self._add_edits, self._add_more_stretches
        for part in (*parts, self._add_votes):
            self._begin(part.__name__)
            part()

    @property
    def held_back(self) -> np.ndarray:
        """Kept from the sub-networks, for the aggregation layer."""
        return np.array(self.folds) == 0

    def series_pairs(self) -> list[tuple[int, int]]:
        return datasets.decisive_pairs(self.rated)

    def _begin(self, part: str) -> None:
        """Each part draws its own numbers, so that changing one leaves the others' views in the cache."""
        self._random = np.random.default_rng([self._first_seed, zlib.crc32(part.encode())])

    def _add(self, view: View, natural: bool = False) -> int:
        self.views.append(view)
        self.folds.append(zlib.crc32(self._family.get(view.file, view.file).encode()) % FOLDS)
        if natural:
            self.natural.append(len(self.views) - 1)
        return len(self.views) - 1

    def _seed(self) -> int:
        return int(self._random.integers(1, 2**31))

    def _either_way(self) -> bool:
        return bool(self._random.random() < 0.5)

    def _reshaped(self, file: str) -> View:
        aspect = datasets.aspect_of(self._photos / file)
        box = centred(aspect, float(self._random.choice(SHAPES)), self._random.uniform(0.3, 0.7))
        inset = Box(LARGEST_MOVE, LARGEST_MOVE, 1 - LARGEST_MOVE, 1 - LARGEST_MOVE).placed_in(box)
        return View(file, inset, mirror=self._either_way(), seed=self._seed())

    def _add_ratings(self) -> None:
        for photo in datasets.rated(self._photos, "quality", "train"):
            if photo.series:
                self._family[photo.file] = f"series {photo.series}"
            self.rated.append((self._add(View(photo.file), natural=True), photo))
            if self._random.random() < 0.25:  # the set is all square; real photos are not
                self.rated.append((self._add(self._reshaped(photo.file)), photo._replace(series="")))
        for photo in datasets.rated(self._photos, "wild", "train"):
            self.rated += [(self._add(view), photo) for view in (View(photo.file), self._reshaped(photo.file))]
        for photo in datasets.rated(self._photos, "appeal", "train"):
            self.appealing.append((self._add(View(photo.file)), photo.score))

    def _add_crops(self) -> None:
        for file, best in datasets.best_crops(self._photos, "train").items():
            original = self.originals[file] = self._add(View(file), natural=True)
            mirrored = self._add(View(file, mirror=True, seed=self._seed()), natural=True)
            flipped = Box(1 - best.right, best.top, 1 - best.left, best.bottom)
            self.crop_targets += [(original, best), (mirrored, flipped)]
            self.pairs["mirror"].append((original, mirrored))
            chosen = self._add(View(file, best, self._either_way()))
            corners = self._random.uniform(0, 1, (20, 2)) * (1 - best.width, 1 - best.height)
            elsewhere = [_slid(best, left - best.left, top - best.top) for left, top in corners.tolist()]
            if unlike := [box for box in elsewhere if overlap(np.array(box), best) < 0.65]:
                self.pairs["chosen crop"].append((chosen, self._add(self.views[chosen]._replace(box=unlike[0]))))

    def _add_stretched(self, base: int) -> None:
        """The copy takes an ordinary shape, so that a frame's shape says nothing about distortion."""
        view = self.views[base]
        aspect = datasets.aspect_of(self._photos / view.file) * view.box.width / view.box.height
        factors = [shape / aspect for shape in SHAPES if 0.27 < abs(np.log(shape / aspect)) < 0.6]
        copy = view._replace(stretch=float(self._random.choice(factors)), seed=self._seed())
        self.pairs["stretch"].append((base, self._add(copy)))

    def _add_more_stretches(self) -> None:
        """What a stretch looks like depends on the subject, so it is learnt from every kind of photo."""
        amateurs = [photo.file for photo in datasets.rated(self._photos, "wild", "train")]
        for file in [*well_made_files(self._photos), *amateurs]:
            self._add_stretched(self._add(self._reshaped(file)))

    def _add_distortions(self) -> None:
        curated = {photo.file: photo.score for photo in datasets.rated(self._photos, "piles", "train")}
        for file in well_made_files(self._photos):
            base = self._add(view := self._reshaped(file), natural=True)
            if file in curated:
                self.piles.append((base, curated[file]))
            self._add_stretched(base)
            if self._random.random() < 0.75:
                across, down = (self._random.uniform(-1, 1, 2) * LARGEST_MOVE).tolist()
                moved = _slid(view.box, across * view.box.width, down * view.box.height)
                self.pairs["moved"].append((base, self._add(view._replace(box=moved, seed=self._seed()))))

    def _add_edits(self) -> None:
        bases = [base for base, _ in self.pairs["stretch"]]
        aspects = {index: datasets.aspect_of(self._photos / file) for file, index in self.originals.items()}
        oblong = [index for index, aspect in aspects.items() if abs(np.log(aspect)) > 0.2]
        for edit in EDITS:
            for base in self._random.choice(oblong if edit == "pad" else bases, EDIT_COUNTS[edit], replace=False):
                copy = self.views[base]._replace(edit=edit, seed=self._seed())
                self.pairs[edit].append((int(base), self._add(copy)))

    def _add_votes(self) -> None:
        for vote, mirror in product(datasets.crop_votes(self._photos, "train"), (False, True)):
            winner, loser = (self._add(View(vote.file, box, mirror)) for box in (vote.winner, vote.loser))
            self.votes.append((winner, loser, vote))

    def add_cuts(self, faces: Mapping[str, Box]) -> None:
        self._begin("cuts")
        for file, face in [*faces.items()] * 2:
            if boxes := kept_and_cut(face, self._random):
                mirror = self._either_way()
                kept, cut = (self._add(View(file, box, mirror)) for box in boxes)
                self.pairs["cut"].append((kept, cut))
