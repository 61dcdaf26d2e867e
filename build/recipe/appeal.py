"""Fits the appeal head by ridge regression. So few photos are labelled that anything freer learns them by heart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from recipe.datasets import in_series
from recipe.plan import Plan
from wholeframe.nets.mna import AppealHead
from wholeframe.signals import LOGIT_SPREAD, SCENES

LEVELLING = 0.8  # how much of the labels' liking for landscapes, and dislike of people, is taken out
TEACHER_SHARE = 0.5
# The weight of each term, and the lead that it asks for in deviations of the labels.
WEIGHTS = {"labels": 1.0, "people": 0.7, "piles": 1.5, "series": 2.5, "votes": 1.5, "cut": 0.2, "same": 30.0}
LEADS = {"piles": 2.5, "series": 2.5, "votes": 1.0, "cut": 1.0}
RIDGE, STRETCH_RIDGE, STRETCH_COST = 150.0, 2.0, 10.0


class Term(NamedTuple):
    """Rows whose readings should be these targets."""

    weight: float
    rows: Tensor
    targets: Tensor


def _ridge(terms: Sequence[Term], strength: float) -> Tensor:
    gram = sum(term.weight / len(term.rows) * (term.rows.T @ term.rows) for term in terms)
    pull = sum(term.weight / len(term.rows) * (term.targets @ term.rows) for term in terms)
    return torch.linalg.solve(gram + strength * torch.eye(terms[0].rows.shape[1]), pull)


def _centred(values: Tensor) -> Tensor:
    return values - values.mean(0)


def _standard(values: Tensor) -> Tensor:
    return _centred(values) / values.std()


def model_labels(plan: Plan, prior: Tensor, teacher: Mapping[str, float], scenes: Tensor) -> dict[int, float]:
    """By view: the text prior and the teacher together, which agree with people better than either."""
    views = [view for view in plan.natural if plan.views[view].file in teacher]
    taught = torch.tensor([teacher[plan.views[view].file] for view in views])
    labels = _standard(TEACHER_SHARE * _standard(taught) + (1 - TEACHER_SHARE) * _standard(prior[views]))
    scene_means = torch.linalg.lstsq(scenes[views], labels[:, None], driver="gelsd").solution[:, 0]
    levelled = torch.tensor([scene in ("human", "landscape") for scene in SCENES])
    return dict(zip(views, (labels - LEVELLING * scenes[views] @ (scene_means * levelled)).tolist(), strict=True))


class AppealFit:
    """The terms that the `usable` views give."""

    def __init__(self, plan: Plan, standard: Tensor, usable: np.ndarray) -> None:
        self._plan, self._standard, self._usable = plan, standard, usable

    def _scored(self, scores: Sequence[tuple[int, float]]) -> tuple[Tensor, Tensor]:
        views, values = zip(*((view, score) for view, score in scores if self._usable[view]), strict=True)
        return _centred(self._standard[list(views)]), _centred(torch.tensor(values))

    def _leads(self, pairs: Sequence[tuple[int, int]], lead: float) -> tuple[Tensor, Tensor]:
        better, worse = np.array([pair for pair in pairs if self._usable[pair[0]]]).T
        return self._standard[better] - self._standard[worse], torch.full([len(better)], lead)

    def appeal(self, labels: Mapping[int, float]) -> Tensor:
        plan = self._plan
        people, ratings = self._scored(plan.appealing)
        piles, curated = self._scored(plan.piles)
        # Within one series only the faults differ, so appeal should at least not contradict people there.
        series = [self._scored(frames) for frames in in_series(plan.rated) if self._usable[frames[0][0]]]
        frames, qualities = map(torch.cat, zip(*series, strict=True))
        votes = [(winner, loser) for winner, loser, vote in plan.votes if vote.same_size and vote.share >= 0.8]
        terms = {
            "labels": self._scored(list(labels.items())),
            "people": (people, _standard(ratings)),
            "piles": (piles, LEADS["piles"] * curated),
            "series": (frames, LEADS["series"] * qualities),
            "votes": self._leads(votes, LEADS["votes"]),
            "cut": self._leads(plan.pairs["cut"], LEADS["cut"]),
            # A stretch has its own reading, whose cost the appeal must not blur.
            "same": self._leads([*plan.pairs["moved"], *plan.pairs["mirror"], *plan.pairs["stretch"][::4]], 0.0),
        }
        return _ridge([Term(WEIGHTS[name], *term) for name, term in terms.items()], RIDGE)

    def stretch(self) -> tuple[Tensor, float]:
        """The weights and bias that read the logarithm of a view's stretch."""
        plan = self._plan
        views = [view for pair in plan.pairs["stretch"] for view in pair if self._usable[view]]
        rows, stretches = self._standard[views], torch.tensor([plan.views[view].stretch for view in views]).log()
        middle = self._standard[plan.natural].mean(0)
        unstretched = self._standard[[view for view in plan.natural if self._usable[view]]] - middle
        terms = [Term(1, rows - middle, stretches), Term(0.5, unstretched, torch.zeros(len(unstretched)))]
        weights = _ridge(terms, STRETCH_RIDGE)
        return weights, -float(middle @ weights)


def train_appeal(
    head: AppealHead, plan: Plan, standard: Tensor, labels: Mapping[int, float], usable: np.ndarray
) -> None:
    fit = AppealFit(plan, standard, usable)
    appeal, (stretch, offset) = fit.appeal(labels), fit.stretch()
    ordinary = standard[list(plan.originals.values())]
    appeal *= LOGIT_SPREAD / (ordinary @ appeal).std()
    head.readings.weight.data = torch.stack([appeal, stretch]) / head.gain
    head.readings.bias.data = torch.tensor([0.0, offset])
    head.stretch_cost.fill_(STRETCH_COST)
    head.readings.bias.data[0] -= head((), ordinary).mean()
