"""The linear score that every sub-network starts from and stays near: the text prior, corrected by ridge regression.

So few photos are labelled that anything freer learns them by heart.
"""

import numpy as np
import torch
from torch import Tensor

from recipe.datasets import in_series
from recipe.plan import Plan
from wholeframe.signals import SCENES

LEVELLING = 0.8  # how much of the prior's liking for landscapes, and dislike of people, is taken out
PRIOR_WEIGHT = 0.3
VOTE_WEIGHT = 1.0
PILE_WEIGHT = 1.3
RESAVE_WEIGHT = 3.0
SERIES_WEIGHT, SERIES_LEAD = 2.0, 2.5
VOTE_LEAD, PILE_LEAD, RIDGE = 2.0, 3.2, 10.0  # leads are in deviations of the prior


def _ridge(terms: list[tuple[float, Tensor, Tensor]], strength: float, start: Tensor) -> Tensor:
    """Each term is a weight, rows and their targets. The penalty is on the distance from `start`."""
    gram = strength * torch.eye(len(start)) + sum(weight * rows.T @ rows / len(rows) for weight, rows, _ in terms)
    pull = sum(weight * rows.T @ (targets - rows @ start) / len(rows) for weight, rows, targets in terms)
    return start + torch.linalg.solve(gram, pull)


def linear_aesthetic(plan: Plan, standard: Tensor, prior: Tensor, scenes: Tensor) -> Tensor:
    """Weights over the standardised summary, from the views that are not held back."""
    held, ordinary = np.array(plan.held_back), list(plan.originals.values())
    prior = (prior - prior[ordinary].mean()) / prior[ordinary].std()
    natural = [view for view in plan.natural if not held[view]]
    scene_means = torch.linalg.lstsq(scenes[ordinary], prior[ordinary, None], driver="gelsd").solution[:, 0]
    levelled = torch.tensor([scene in ("human", "landscape") for scene in SCENES])
    anchors = prior - LEVELLING * scenes @ (scene_means * levelled)

    def centred(values: Tensor) -> Tensor:
        return values - values.mean(0)

    def differences(kind: str) -> Tensor:
        better, worse = np.array([pair for pair in plan.pairs[kind] if not held[pair[0]]]).T
        return standard[better] - standard[worse]

    anchoring = centred(standard[natural]), centred(anchors[natural])
    start = _ridge([(1, *anchoring)], 0.1, torch.zeros(standard.shape[1]))
    piles, curated = zip(*((view, label) for view, label in plan.piles if not held[view]), strict=True)
    pile_targets = PILE_LEAD * torch.tensor(curated) + anchors[list(piles)] / 2
    votes, resaves = differences("votes"), differences("resave")
    # Within one series only the faults differ, so aesthetics should at least not contradict people there.
    frames = [np.array(series) for series in in_series(plan.rated) if not held[series[0][0]] and len(series) > 1]
    series_rows = torch.cat([centred(standard[series[:, 0].astype(int)]) for series in frames])
    series_scores = torch.cat([centred(torch.tensor(series[:, 1]).float()) for series in frames])
    terms = [
        (SERIES_WEIGHT, series_rows, SERIES_LEAD * series_scores),
        (PRIOR_WEIGHT, *anchoring),
        (VOTE_WEIGHT, votes, torch.full((len(votes),), VOTE_LEAD)),
        (PILE_WEIGHT, centred(standard[list(piles)]), centred(pile_targets)),
        (RESAVE_WEIGHT, resaves, torch.zeros(len(resaves))),
    ]
    return _ridge(terms, RIDGE, start)
