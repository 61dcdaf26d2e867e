"""Sets up and trains each preset that needs torch."""

from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import distributed
from torch.nn import functional as F

from wholeframe.inference.backends import best_device
from wholeframe.inference.networks import Network
from wholeframe.inference.retrained import RetrainedHead, stored_tensors
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.trunks import DEFAULT_TRUNK, TRUNKS
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress
from wholeframe.training import processes
from wholeframe.training.dataset import Dataset
from wholeframe.training.input_loader import InputLoader
from wholeframe.training.networks import VALIDATION_SHARE, fit_aggregation, train_network
from wholeframe.training.options import Optimiser
from wholeframe.training.request import Request
from wholeframe.training.trainer import Trainer, shuffled_batches

PAPER_RATE = 0.05
_RATES = {Preset.SCENE: 0.1, Preset.AGGREGATION: 1e-2, Preset.AESTHETIC: 2e-3}


def _rate(request: Request) -> float:
    if request.optimiser == Optimiser.SGD:
        return PAPER_RATE
    if not request.frozen:
        return 2e-5
    return _RATES.get(request.preset, 3e-3)


def trainer_for(request: Request, folder: Path, use_gpu: bool, progress: Progress) -> Trainer:
    device = best_device(use_gpu and PRESETS[request.preset].has_subnetworks)
    if processes.process_count() > 1 and not distributed.is_initialized():
        if device == "cuda":
            torch.cuda.set_device(processes.rank_on_this_machine())
        distributed.init_process_group("nccl" if device == "cuda" else "gloo")
    torch.manual_seed(request.seed)
    folder.mkdir(parents=True, exist_ok=True)
    rate = request.learning_rate or _rate(request)
    decay = 0.05 * PRESETS[request.preset].from_paper
    return Trainer(request.epoch_count, rate, progress, request.optimiser, decay, device, request.seed, folder)


def fit_head(request: Request, data: Dataset, trainer: Trainer) -> RetrainedHead:
    model = RetrainedHead(DEFAULT_TRUNK, request.preset)
    rows, checked = data.split(data.training, VALIDATION_SHARE, request.seed)
    if request.preset == Preset.AGGREGATION:
        both = np.concatenate([rows, checked])
        high = torch.tensor(data.high[both]).float()
        fit_aggregation(trainer, model.head, *stored_tensors(data.features(both)), high, len(checked))
        return model
    embeddings = torch.tensor(data.shipped.summaries[:, : DEFAULT_TRUNK.width]).float()
    classes = torch.tensor(data.values)
    trainer.fit(
        "Scenes",
        model.head,
        lambda head, batch: F.cross_entropy(head(embeddings[batch]), classes[batch].long()),
        lambda random: shuffled_batches(rows, request.batch_size or 32, random),
        [checked] if len(checked) else [],
    )
    return model


def fit_network(request: Request, data: Dataset, trainer: Trainer, features: Path) -> Network:
    @cache
    def scorer() -> Scorer:
        trunk = TRUNKS[request.trunk]
        assert isinstance(trunk, VitConfig)
        return Scorer.open(trainer.device != "cpu", trainer.progress, trunk)

    trainer.progress.step("Building the network")
    network = Network(request.card, scorer, trainer.device).start(trainer.progress)
    train_network(network, data, request, trainer, InputLoader(network, data, features))
    return network
