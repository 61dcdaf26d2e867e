"""Trains a preset's sub-networks one by one, then its aggregation layer on the other half of the photos."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.nn import functional as F

from wholeframe.analysis.framing import TRAINING_CROPS
from wholeframe.analysis.inspection import working_copy
from wholeframe.analysis.networks import Inputs, Network
from wholeframe.files import replace_with
from wholeframe.photos.finding import stamp
from wholeframe.signals import Verdict
from wholeframe.training.dataset import Dataset, Request
from wholeframe.training.trainer import Trainer, shuffled_batches
from wholeframe.workers import core_count

VALIDATION_SHARE = 0.1


class Feed:
    """A photo's inputs. A frozen trunk's are computed once and kept on disk, so memory stays flat."""

    def __init__(self, network: Network, data: Dataset, folder: Path) -> None:
        self._network, self._files, self._folder = network, data.files, folder
        self._threads = ThreadPoolExecutor(core_count())
        folder.mkdir(parents=True, exist_ok=True)

    def one(self, row: int, crops: int) -> Inputs:
        network, files = self._network, self._files[row]
        if not network.card.frozen:
            return network.inputs(working_copy(files), crops, int(torch.randint(2**31, ())))
        key = repr((files, stamp(files), network.card.trunk, network.preset.framing, crops))
        path = self._folder / hashlib.sha256(key.encode()).hexdigest()[:24]
        if not path.exists():
            maps, summaries = network.inputs(working_copy(files), crops)
            tensors = {"maps": torch.stack(maps), "summaries": summaries}
            data = save({name: value.half().cpu().contiguous() for name, value in tensors.items()})
            replace_with(path, data, durable=False)
        tensors = load_file(path)
        return Inputs(list(tensors["maps"]), tensors["summaries"])

    def batch(self, rows: Sequence[int]) -> tuple[list[Tensor], Tensor | None, Tensor]:
        """Maps, standardised summaries, and how many views each row has."""
        each = map if self._network.card.frozen else self._threads.map
        found, device = list(each(lambda row: self.one(row, TRAINING_CROPS), rows)), self._network.device
        summaries = self._network.mna.standardised(torch.cat([part.summaries for part in found]).to(device).float())
        counts = torch.tensor([len(part.maps) for part in found], device=device)
        return [view.to(device) for part in found for view in part.maps], summaries, counts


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


def train_network(network: Network, data: Dataset, request: Request, trainer: Trainer, feed: Feed) -> None:
    rows, checked = data.split(data.training, VALIDATION_SHARE, request.seed)
    other_half = rows[:0]
    if network.preset.scene_aware:
        rows, other_half = data.split(rows, 0.5 if network.preset.from_paper else 0.25, request.seed)
    if request.frozen:
        reading = trainer.progress.over("Reading the photos", data.training.tolist())
        summaries = torch.cat([feed.one(row, TRAINING_CROPS).summaries[:1] for row in reading]).float()
        if network.preset.from_paper and network.mna.standardise:
            network.mna.standardise.fit(summaries.to(network.device))
    high = torch.tensor(data.high, dtype=torch.float32, device=network.device)
    size = request.batch_size or (16 if request.frozen or network.device != "cpu" else 4)
    shapes = None if request.frozen else np.round(np.log(data.aspects[rows]), 2)

    def loss(subnet: nn.Module, batch: np.ndarray) -> Tensor:
        maps, summaries, counts = feed.batch(batch.tolist())
        return F.binary_cross_entropy_with_logits(subnet(maps, summaries), high[batch].repeat_interleave(counts))

    trainer.stages = len(network.mna.subnets) + network.preset.scene_aware
    validation = shuffled_batches(checked, size, np.random.default_rng(0)) if len(checked) else []
    for sizes, subnet in zip(network.preset.pools, network.mna.subnets, strict=True):
        name = "Pooling " + ", ".join(f"{side}×{side}" for side in sizes)
        trainer.fit(name, subnet, loss, lambda random: shuffled_batches(rows, size, random, shapes), validation)

    if network.mna.aggregation and len(other_half):
        both = np.concatenate([other_half, checked])
        reading = trainer.progress.over("Scoring the other half", both.tolist())
        logits = torch.stack([network.logits(feed.one(row, TRAINING_CROPS)) for row in reading])
        scenes = torch.tensor([data.shipped.verdicts[row].scenes for row in both])
        if not request.frozen and request.optimiser != "sgd":
            trainer.learning_rate = 3e-3  # this layer starts from nothing
        fit_aggregation(trainer, network.mna.aggregation, logits, scenes, high[both], len(checked))


def judge_rows(network: Network, data: Dataset, rows: np.ndarray, trainer: Trainer) -> list[Verdict]:
    return [
        network.verdict(network.inputs(working_copy(data.files[row])), data.shipped.verdicts[row])
        for row in trainer.progress.over("Testing on held-back photos", rows.tolist())
    ]
