"""Trains the five sub-networks one by one, then the aggregation layer on the views held back from them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipe.baseline import linear_aesthetic
from recipe.plan import Plan
from wholeframe.nets.heads import Heads
from wholeframe.progress import Progress
from wholeframe.signals import LOGIT_SPREAD, POOL_SIZES
from wholeframe.training.trainer import Trainer

EPOCHS, STEPS, RATE, DECAY = 18, 60, 1e-2, 0.1
ANCHOR_WEIGHT = 1.5
# By kind of pair: its weight, and the lead in logits that the better view should have.
PREFERENCES = {
    "stretch": (3.0, 0.7),
    "votes": (0.3, 0.0),
    "chosen crop": (0.1, 0.0),
    "cut": (0.3, 0.3),
    "series": (0.3, 0.2),
    "tilt": (0.3, 0.4),
    "pad": (0.1, 0.6),
    **dict.fromkeys(("blur", "shake", "noise", "dark", "bright"), (0.1, 0.6)),
}
INDIFFERENCES = {"resave": 6.0, "mono": 0.2, "bokeh": 0.1}
Batch = dict[str, np.ndarray]


class Supervision(NamedTuple):
    """Indexes of views by kind: single ones for "anchor", else (better, worse) pairs."""

    by_kind: Batch
    anchors: Tensor

    def part(self, keep: np.ndarray) -> Batch:
        return {kind: rows[keep[rows[:, 0]]] for kind, rows in self.by_kind.items()}

    def loss(self, predict: Callable[[np.ndarray], Tensor], batch: Batch) -> Tensor:
        views = np.concatenate([rows.ravel() for rows in batch.values()])
        parts = predict(views).split([rows.size for rows in batch.values()])
        total = torch.zeros(())
        for (kind, rows), logits in zip(batch.items(), parts, strict=True):
            if kind == "anchor":
                total += ANCHOR_WEIGHT * F.mse_loss(logits, self.anchors[rows[:, 0]])
            elif kind in INDIFFERENCES:
                total += INDIFFERENCES[kind] * F.mse_loss(logits[::2], logits[1::2])
            else:
                weight, lead = PREFERENCES[kind]
                total += weight * F.softplus(2 * (lead - logits[::2] + logits[1::2])).mean()
        return total


def stratified_batches(supervision: Batch, steps: int) -> Callable[[np.random.Generator], list[Batch]]:
    """Each batch gets its share of every kind."""

    def batches(random: np.random.Generator) -> list[Batch]:
        shares = {kind: np.array_split(random.permutation(rows), steps) for kind, rows in supervision.items()}
        return [{kind: share[step] for kind, share in shares.items() if len(share[step])} for step in range(steps)]

    return batches


def train_aesthetic(
    heads: Heads, plan: Plan, summaries: Tensor, maps: list[Tensor], direction: Tensor, progress: Progress
) -> None:
    network, held = heads.aesthetic, np.array(plan.held_back)
    standard = network.standardised(summaries)
    scenes = heads.scene.probabilities(summaries).detach()
    assert standard is not None and network.aggregation is not None
    weights = linear_aesthetic(plan, standard, summaries[:, : len(direction)] @ direction, scenes)
    by_kind = {"anchor": np.array(plan.natural)[:, None], "series": np.array(plan.series_pairs())}
    by_kind |= {kind: np.array(pairs) for kind, pairs in plan.pairs.items()}
    ordinary = (standard @ weights)[list(plan.originals.values())]
    weights *= LOGIT_SPREAD / ordinary.std()
    supervision = Supervision(by_kind, standard @ weights - LOGIT_SPREAD * ordinary.mean() / ordinary.std())

    def subnet_loss(subnet: nn.Module, batch: Batch) -> Tensor:
        return supervision.loss(lambda views: subnet([maps[view] for view in views], standard[views]), batch)

    trainer = Trainer(EPOCHS, RATE, progress, weight_decay=DECAY, stages=len(POOL_SIZES))
    for size, subnet in zip(POOL_SIZES, network.subnets, strict=True):
        subnet.get_buffer("reader.prior").copy_(weights)
        trainer.fit(
            f"Pooling {size}×{size}",
            subnet,
            subnet_loss,
            stratified_batches(supervision.part(~held), STEPS),
            [supervision.part(held)],
        )

    logits = torch.zeros(len(maps), len(POOL_SIZES))
    logits[held] = network([maps[view] for view in np.flatnonzero(held)], summaries[held])
    Trainer(20, 3e-3, progress).fit(
        "Aggregation layer",
        network.aggregation,
        lambda layer, batch: supervision.loss(lambda views: layer(logits[views], scenes[views]), batch),
        stratified_batches(supervision.part(held), 10),
    )
