"""Trains a preset's sub-networks one by one, then its aggregation layer on the other half of the photos."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wholeframe.analysis.inspection import working_copy
from wholeframe.inference.framing import TRAINING_CROPS
from wholeframe.inference.networks import Network
from wholeframe.signals import Prediction
from wholeframe.training.dataset import Dataset
from wholeframe.training.input_loader import InputLoader
from wholeframe.training.options import Optimiser
from wholeframe.training.request import Request
from wholeframe.training.trainer import Trainer, shuffled_batches

VALIDATION_SHARE = 0.1
APPEAL_RATE_FACTOR = 5  # it is one linear layer, so a step moves it far less than a sub-network


def fit_aggregation(
    trainer: Trainer, layer: nn.Module, logits: Tensor, scenes: Tensor, high: Tensor, held: int
) -> None:
    """The last `held` rows only draw the validation curve."""
    logits, scenes, high = (tensor.to(trainer.device) for tensor in (logits, scenes, high))
    rows, checked = np.split(np.arange(len(high)), [len(high) - held])
    trainer.fit(
        "Aggregation layer",
        layer,
        lambda module, batch: F.binary_cross_entropy_with_logits(module(logits[batch], scenes[batch]), high[batch]),
        lambda random: shuffled_batches(rows, 16, random),
        [checked] if held else [],
    )


def train_network(network: Network, data: Dataset, request: Request, trainer: Trainer, loader: InputLoader) -> None:
    rows, checked = data.split(data.training, VALIDATION_SHARE, request.seed)
    other_half = rows[:0]
    if network.preset.scene_aware:
        rows, other_half = data.split(rows, 0.5 if network.preset.from_paper else 0.25, request.seed)
    if request.frozen:
        reading = trainer.progress.over("Reading the photos", data.training.tolist())
        summaries = torch.cat([loader.one(row, TRAINING_CROPS).summaries[:1] for row in reading]).float()
        if network.preset.from_paper and network.mna.standardise:
            network.mna.standardise.fit(summaries.to(network.device))
    high = torch.tensor(data.high, dtype=torch.float32, device=network.device)
    size = request.batch_size or (16 if request.frozen or network.device != "cpu" else 4)
    shapes = None if request.frozen else np.round(np.log(data.aspects[rows]), 2)

    def loss(subnet: nn.Module, batch: np.ndarray) -> Tensor:
        maps, summaries, counts = loader.batch(batch.tolist())
        return F.binary_cross_entropy_with_logits(subnet(maps, summaries), high[batch].repeat_interleave(counts))

    trainer.stages = len(network.mna.members) + network.preset.scene_aware
    validation = shuffled_batches(checked, size, np.random.default_rng(0)) if len(checked) else []
    names = ["Pooling " + ", ".join(f"{side}×{side}" for side in sizes) for sizes in network.preset.pools]
    rate = trainer.learning_rate
    for name, member in zip([*names, "Appeal"], network.mna.members, strict=False):
        trainer.learning_rate = rate * (APPEAL_RATE_FACTOR if member is network.mna.appeal else 1)
        trainer.fit(name, member, loss, lambda random: shuffled_batches(rows, size, random, shapes), validation)
    trainer.learning_rate = rate

    if network.mna.aggregation and len(other_half):
        both = np.concatenate([other_half, checked])
        reading = trainer.progress.over("Scoring the other half", both.tolist())
        logits = torch.stack([network.logits(loader.one(row, TRAINING_CROPS)) for row in reading])
        scenes = torch.tensor([data.shipped.predictions[row].scenes for row in both])
        if not request.frozen and request.optimiser != Optimiser.SGD:
            trainer.learning_rate = 3e-3  # this layer starts from nothing
        fit_aggregation(trainer, network.mna.aggregation, logits, scenes, high[both], len(checked))


def predict_rows(network: Network, data: Dataset, rows: np.ndarray, trainer: Trainer) -> list[Prediction]:
    return [
        network.prediction(network.inputs(working_copy(data.sources[row])), data.shipped.predictions[row])
        for row in trainer.progress.over("Testing on held-back photos", rows.tolist())
    ]
