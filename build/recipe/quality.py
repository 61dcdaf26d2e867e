"""Trains the technical quality head on people's scores, and on made faults and styles."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipe.aesthetic import Batch, stratified_batches
from recipe.plan import Plan
from recipe.views import FAULTS, STYLES
from wholeframe.nets.heads import Heads
from wholeframe.progress import Progress
from wholeframe.training.trainer import Trainer

EPOCHS, STEPS, RATE, DECAY = 10, 30, 1e-2, 6.0
SERIES_WEIGHT = 0.08
FAULT_WEIGHT = 0.01
STYLE_WEIGHT = 0.5
SOUND_WEIGHT = 2.0
SOUND = 0.72  # the least that a well-made photo should get
WELL_MADE_SHARE = 0.35  # of the Flickr photos, by the text prior


def train_quality(heads: Heads, plan: Plan, summaries: Tensor, direction: Tensor, progress: Progress) -> None:
    standard = heads.aesthetic.standardised(summaries)
    people = torch.zeros(len(summaries))
    assert standard is not None
    for index, photo in plan.rated:
        people[index] = photo.score
    flickr = np.array([index for index, _ in plan.crop_targets])
    prior = (summaries[flickr, : len(direction)] @ direction).numpy()
    well_made = [*flickr[prior > np.quantile(prior, 1 - WELL_MADE_SHARE)], *(n for n, curated in plan.piles if curated)]
    supervision = {
        "rated": np.array([[index] for index, _ in plan.rated]),
        # The rated set has few dark or soft-focus photos that are meant to be so. These have many.
        "sound": np.array(well_made)[:, None],
        "series": np.array(plan.series_pairs()),
        "faults": np.concatenate([plan.pairs[kind] for kind in FAULTS]),
        "styles": np.concatenate([plan.pairs[kind] for kind in STYLES]),
    }

    def loss(head: nn.Module, batch: Batch) -> Tensor:
        found = {kind: head(standard[rows.ravel()]).sigmoid().view(rows.shape) for kind, rows in batch.items()}
        lead = {kind: values[:, 0] - values[:, -1] for kind, values in found.items()}
        return (
            F.mse_loss(found["rated"][:, 0], people[batch["rated"][:, 0]])
            + SOUND_WEIGHT * F.relu(SOUND - found["sound"]).square().mean()
            + SERIES_WEIGHT * F.softplus(-15 * lead["series"]).mean()
            + FAULT_WEIGHT * F.softplus(15 * (0.1 - lead["faults"])).mean()
            + STYLE_WEIGHT * lead["styles"].square().mean()
        )

    Trainer(EPOCHS, RATE, progress, weight_decay=DECAY).fit(
        "Quality", heads.quality, loss, stratified_batches(supervision, STEPS)
    )
