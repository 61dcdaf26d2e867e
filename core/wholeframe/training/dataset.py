"""The labelled photos of a run, and how they are split."""

import math
from dataclasses import dataclass, field

import numpy as np

from wholeframe.errors import UsageError
from wholeframe.inference.cards import Features
from wholeframe.nets.presets import Preset
from wholeframe.photos.facts import Source
from wholeframe.signals import Prediction
from wholeframe.training.labels import KEEPER
from wholeframe.training.options import LabelSource
from wholeframe.training.request import Request

FEWEST_LABELS = 8
HELD_BACK_SHARE = 0.25
AVA_MIDDLE = 5.0


def split_by_group(groups: np.ndarray, strata: np.ndarray, share: float, seed: int) -> np.ndarray:
    """About `share` of each stratum, in whole groups, but never all of one."""
    random = np.random.default_rng(seed)
    chosen = np.zeros(len(groups), bool)
    _, strata = np.unique(strata, return_inverse=True)
    totals = np.bincount(strata)
    taken = np.zeros(strata.max(initial=-1) + 1, int)
    order = np.argsort(groups, kind="stable")
    members = np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
    for group in random.permutation(len(members)):
        counts = np.bincount(strata[members[group]], minlength=len(totals))
        helps = np.abs(taken + counts - share * totals).sum() <= np.abs(taken - share * totals).sum()
        if helps and (taken + counts < totals).all():
            chosen[members[group]] = True
            taken += counts
    return chosen


def middle_of(values: np.ndarray) -> float:
    """The lowest value that counts as high, chosen to balance the two classes."""
    levels, counts = np.unique(values, return_counts=True)
    low_counts = np.cumsum(counts)[:-1]  # were the high class to start at each level but the first
    return float(levels[1 + np.abs(low_counts - len(values) / 2).argmin()])


@dataclass
class Dataset:
    """Labelled photos as columns with a row for each, small enough to send to a child process."""

    sources: list[Source]
    aspects: np.ndarray
    values: np.ndarray
    high: np.ndarray
    groups: np.ndarray  # bursts, so that twins stay on one side of any split
    reserved: np.ndarray  # the source's own test photos, never trained on
    ambiguous: np.ndarray  # within δ of the middle: tested on, but not trained on
    held_back: np.ndarray
    shipped: Features
    current: list[Prediction]  # by the model to compare with
    current_name: str
    pairs: np.ndarray = field(default_factory=lambda: np.zeros((0, 2), int))  # winner, loser

    @property
    def training(self) -> np.ndarray:
        return np.flatnonzero(~self.held_back & ~self.ambiguous)

    def learnt_by(self, preset: Preset) -> np.ndarray:
        """The rows that the saved model has seen. Taste is fitted again on all it may, after its test."""
        return np.flatnonzero(~self.reserved & ~self.ambiguous) if preset == Preset.TASTE else self.training

    def split(self, rows: np.ndarray, share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
        """The rest, and about `share` of `rows`."""
        part = split_by_group(self.groups[rows], self.high[rows], share, seed)
        return rows[~part], rows[part]

    def features(self, rows: np.ndarray) -> Features:
        return Features([self.shipped.predictions[row] for row in rows], self.shipped.summaries[rows])


def check_enough(values: np.ndarray, what: str = "labelled photos", fewest: int = FEWEST_LABELS) -> None:
    if len(values) < fewest:
        raise UsageError(f"Too few {what}: {len(values)} can be used, and at least {fewest} are needed.")
    if len(np.unique(values)) < 2:
        raise UsageError(f"All the {what} are of one class. A model needs some of at least two to tell apart.")


def _check_balance(high: np.ndarray) -> None:
    few, many = sorted((int(high.sum()), int((~high).sum())))
    if few < (needed := min(FEWEST_LABELS, math.ceil(many / 10))):
        lacking = "low" if high.sum() > few else "high"
        raise UsageError(
            f"The labels are lopsided: {high.sum():,} high and {(~high).sum():,} low, so a model could not learn what "
            f"sets them apart. At least {needed} must be {lacking}."
        )


def splits_at_keepers(request: Request, values: np.ndarray) -> bool:
    """Whether picks and three stars or more can be the high class, with enough left for the low."""
    keepers = int((values >= KEEPER).sum())
    return request.source == LabelSource.MARKS and min(keepers, len(values) - keepers) >= FEWEST_LABELS // 2


def divide(
    request: Request, values: np.ndarray, pairs: np.ndarray, groups: np.ndarray, reserved: np.ndarray, testing: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Which photos are high, which are ambiguous, and which are held back."""
    nothing = np.zeros(len(values), bool)
    if request.source == LabelSource.CHOICES:
        held_back = np.isin(groups, groups[pairs[::4]])
        pairs_left = (~held_back[pairs].any(1)).sum()
        return nothing, nothing, held_back if pairs_left >= 2 else nothing
    if request.source == LabelSource.AVA:
        high = values >= AVA_MIDDLE
        ambiguous = (values >= AVA_MIDDLE - request.delta) & (values < AVA_MIDDLE + request.delta)
    elif splits_at_keepers(request, values):
        high, ambiguous = values >= KEEPER, nothing
    else:
        high, ambiguous = values >= middle_of(values), nothing
    if not testing and request.preset != Preset.SCENE:
        _check_balance(high)
    strata = values if request.preset == Preset.SCENE else high
    if reserved.any():
        held_back = reserved
    elif testing and request.source != LabelSource.AVA:
        held_back = ~nothing
    else:
        held_back = split_by_group(groups, strata, HELD_BACK_SHARE, request.seed)
    if not testing:
        check_enough(strata[~held_back & ~ambiguous], "photos to train on", fewest=2)
    return high, ambiguous, held_back
