"""Trains the five sub-networks one by one, then the aggregation layer on the views held back from them."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipe.plan import Plan
from wholeframe.nets.mna import MnaCnn, WeightedAggregation
from wholeframe.progress import Progress
from wholeframe.signals import LOGIT_SPREAD, POOL_SIZES
from wholeframe.training.trainer import Trainer

EPOCHS, STEPS, RATE, DECAY = 4, 100, 5e-3, 3.0
COMPOSITION_SHARE = 0.35  # its spread in the merge, beside the appeal's 1
# By kind of pair: its weight, and the lead in logits that the better view should have.
PREFERENCES = {
    "clear votes": (1.0, 0.0),
    "close votes": (0.3, 0.0),
    "chosen crop": (0.2, 0.0),
    "cut": (0.3, 0.5),
    "tilt": (0.05, 0.3),
    "pad": (0.01, 0.0),
}
INDIFFERENCES = {"moved": 3.0, "mirror": 0.1}
LEVEL_WEIGHT = 0.03  # keeps photos near one level, since no pair says which of two photos is framed better
Batch = dict[str, np.ndarray]


def framing_pairs(plan: Plan) -> Batch:
    """(better, worse) views by kind."""
    pairs = {kind: np.array(plan.pairs[kind]) for kind in (*PREFERENCES, *INDIFFERENCES) if kind in plan.pairs}
    for kind, clear in (("clear votes", True), ("close votes", False)):
        pairs[kind] = np.array([views for *views, vote in plan.votes if (vote.share >= 0.8) == clear])
    return pairs


def pair_loss(predict: Callable[[np.ndarray], Tensor], batch: Batch) -> Tensor:
    logits = predict(np.concatenate([rows.ravel() for rows in batch.values()]))
    total = torch.zeros(())
    for kind, found in zip(batch, logits.split([rows.size for rows in batch.values()]), strict=True):
        lead = found[::2] - found[1::2]
        if kind in INDIFFERENCES:
            total += INDIFFERENCES[kind] * lead.square().mean() + LEVEL_WEIGHT * found.square().mean()
        else:
            weight, wanted = PREFERENCES[kind]
            total += weight * F.softplus(2 * (wanted - lead)).mean()
    return total


def stratified_batches(supervision: Batch, steps: int) -> Callable[[np.random.Generator], list[Batch]]:
    """Each batch gets its share of every kind."""

    def batches(random: np.random.Generator) -> list[Batch]:
        shares = {kind: np.array_split(random.permutation(rows), steps) for kind, rows in supervision.items()}
        return [{kind: share[step] for kind, share in shares.items() if len(share[step])} for step in range(steps)]

    return batches


def _among(pairs: Batch, usable: np.ndarray) -> Batch:
    return {kind: rows[usable[rows[:, 0]]] for kind, rows in pairs.items()}


def train_subnetworks(network: MnaCnn, plan: Plan, maps: list[Tensor], usable: np.ndarray, progress: Progress) -> None:
    def loss(subnet: nn.Module, batch: Batch) -> Tensor:
        return pair_loss(lambda views: subnet([maps[view] for view in views]), batch)

    batches = stratified_batches(_among(framing_pairs(plan), usable), STEPS)
    trainer = Trainer(EPOCHS, RATE, progress, weight_decay=DECAY, stages=len(POOL_SIZES))
    for size, subnet in zip(POOL_SIZES, network.subnets, strict=False):
        trainer.fit(f"Pooling {size}×{size}", subnet, loss, batches)
        # Ordinary photos then spread about one half, as they do in appeal.
        ordinary, last = subnet([maps[view] for view in plan.originals.values()]), [*subnet.modules()][-1]
        last.weight.data *= 1 / ordinary.std()
        last.bias.data = (last.bias.data - ordinary.mean()) / ordinary.std()


def train_aggregation(
    layer: WeightedAggregation, plan: Plan, logits: Tensor, scenes: Tensor, usable: np.ndarray, progress: Progress
) -> None:
    """It starts as a fixed blend, and may leave that only as far as people's votes pay for."""
    ordinary = logits[list(plan.originals.values())]
    each = COMPOSITION_SHARE / ordinary[:, :-1].sum(1).std()
    shares = torch.cat([each.expand(len(POOL_SIZES)), 1 / ordinary[:, -1:].std(0)])
    layer.shares.data = shares * LOGIT_SPREAD / (ordinary @ shares).std()
    blend = logits @ layer.shares.data

    def loss(module: nn.Module, batch: Batch) -> Tensor:
        views = np.concatenate([rows.ravel() for rows in batch.values()])
        drift = F.mse_loss(module(logits[views], scenes[views]), blend[views])
        return pair_loss(lambda views: module(logits[views], scenes[views]), batch) + 10 * drift

    batches = stratified_batches(_among(framing_pairs(plan), usable), 10)
    Trainer(20, 3e-3, progress, weight_decay=0).fit("Aggregation layer", layer, loss, batches)
