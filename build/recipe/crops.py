"""Trains the crop head on each photo's chosen crop and on the votes between pairs of crops."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipe import datasets
from recipe.plan import Plan
from wholeframe.analysis.crops.windows import candidates, overlap
from wholeframe.nets.crop_head import on_grid
from wholeframe.nets.heads import Heads
from wholeframe.progress import Progress
from wholeframe.training.trainer import Trainer, shuffled_batches

EPOCHS, RATE, DECAY, WINDOWS = 4, 4e-3, 0.1, 96
CHOICE_WEIGHT, VOTE_WEIGHT, SHARED_VOTE_WEIGHT = 0.05, 0.3, 0.1
VOTES_EACH = 10


def _votes(plan: Plan, photos: Path) -> tuple[Tensor, Tensor]:
    """For each crop target: the boxes of its pairs, winner then loser, and each winner's share."""
    by_file = defaultdict(list)
    for vote in datasets.crop_votes(photos, "train"):
        by_file[vote.file].append(vote)
    boxes, shares = [], []
    for index, _ in plan.crop_targets:
        view = plan.views[index]
        votes = (by_file[view.file] * VOTES_EACH)[:VOTES_EACH]
        sides = torch.tensor([box for vote in votes for box in (vote.winner, vote.loser)])
        boxes.append((sides[:, [2, 1, 0, 3]] - torch.tensor([1, 0, 1, 0])).abs() if view.mirror else sides)
        shares.append([vote.share for vote in votes])
    return torch.stack(boxes), torch.tensor(shares)


def train_crops(heads: Heads, plan: Plan, maps: list[Tensor], photos: Path, progress: Progress) -> None:
    views = np.array([index for index, _ in plan.crop_targets])
    grids = torch.stack([on_grid(maps[view]) for view in views])
    aspects = torch.tensor([datasets.aspect_of(photos / plan.views[view].file) for view in views])
    chosen = np.array([box for _, box in plan.crop_targets])
    voted, shares = _votes(plan, photos)
    # Windows of every kind that is asked about later, narrow ones and the whole frame included.
    pool = np.vstack([candidates(1, None), candidates(1, 0.4)[::4], candidates(1, 2.5)[::4], [[0, 0, 1, 1]] * 30])
    random = np.random.default_rng(0)

    def loss(scorer: nn.Module, rows: np.ndarray) -> Tensor:
        others = chosen[random.integers(len(chosen), size=(len(rows), WINDOWS // 2))]
        windows = np.hstack([pool[random.integers(len(pool), size=(len(rows), WINDOWS // 2))], others])
        target = torch.tensor(overlap(windows, chosen[rows, None])).float()
        both = scorer(grids[rows], aspects[rows], torch.cat([torch.tensor(windows).float(), voted[rows]], 1))
        fit = both[:, :WINDOWS, 0]
        lead = both[:, WINDOWS::2] - both[:, WINDOWS + 1 :: 2]
        return (
            F.binary_cross_entropy_with_logits(fit, target)
            + CHOICE_WEIGHT * F.cross_entropy(4 * fit, (15 * target).softmax(1))
            + VOTE_WEIGHT * F.binary_cross_entropy_with_logits(lead[..., 1], shares[rows])
            + SHARED_VOTE_WEIGHT * F.binary_cross_entropy_with_logits(3 * lead[..., 0], shares[rows])
        )

    rows = np.arange(len(views))
    trainer = Trainer(EPOCHS, RATE, progress, weight_decay=DECAY, stages=len(heads.crop.members))
    for number, member in enumerate(heads.crop.members, 1):
        trainer.fit(f"Crop scorer {number}", member, loss, lambda order: shuffled_batches(rows, 32, order))
