"""One training run, from a data set to a checked model in the run's folder. Runs in a child process."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np

from wholeframe.inference.cards import WEIGHTS_FILE, ModelCard
from wholeframe.inference.taste import Taste
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.progress import Progress
from wholeframe.signals import Prediction
from wholeframe.training.dataset import Dataset
from wholeframe.training.metrics import Metrics, aesthetic_metrics, conclusion, pair_metrics, scene_metrics
from wholeframe.training.options import LabelSource
from wholeframe.training.processes import is_main_process
from wholeframe.training.request import Request
from wholeframe.training.taste import fit_taste


def measure(request: Request, data: Dataset, rows: np.ndarray, predictions: Sequence[Prediction]) -> Metrics:
    if request.preset == Preset.SCENE:
        return scene_metrics(data.values[rows], predictions)
    if request.source == LabelSource.CHOICES:
        return pair_metrics(_pairs_among(data, rows), predictions)
    return aesthetic_metrics(data.values[rows], data.high[rows], predictions)


def _pairs_among(data: Dataset, rows: np.ndarray) -> np.ndarray:
    return np.searchsorted(rows, data.pairs[np.isin(data.pairs, rows).all(1)])


def _train(request: Request, data: Dataset, folder: Path, use_gpu: bool, progress: Progress) -> list[Prediction]:
    """Saves the weights, and returns the predictions for the held-back photos."""
    held, weights = np.flatnonzero(data.held_back), folder / WEIGHTS_FILE
    if request.preset == Preset.TASTE:

        def fit(rows: np.ndarray, told: Progress) -> Taste:
            values = None if request.source == LabelSource.CHOICES else data.values[rows]
            return fit_taste(data.features(rows), values, _pairs_among(data, rows), told)

        fit(data.learnt_by(Preset.TASTE), Progress()).save(weights)
        return fit(data.training, progress).predict(data.features(held)) if len(held) else []

    from wholeframe.training import fitting, networks

    trainer = fitting.trainer_for(request, folder, use_gpu, progress)
    if not PRESETS[request.preset].has_subnetworks:
        head = fitting.fit_head(request, data, trainer)
        head.save(weights)
        return head.predict(data.features(held)) if len(held) else []
    network = fitting.fit_network(request, data, trainer, folder / "features")
    if not is_main_process():
        return []
    network.save(weights)
    return networks.predict_rows(network, data, held, trainer)


def run_training(request: Request, data: Dataset, folder: Path, use_gpu: bool, progress: Progress) -> ModelCard:
    predictions = _train(request, data, folder, use_gpu, progress)
    if not is_main_process():
        return request.card
    held = np.flatnonzero(data.held_back)
    new = measure(request, data, held, predictions)
    current = measure(request, data, held, [data.current[row] for row in held])
    card = replace(
        request.card,
        created=datetime.now().isoformat(timespec="seconds"),
        labels=len(data.pairs) or len(data.values),
        metrics={
            "new": new,
            "current": current,
            "current_name": data.current_name,
            "conclusion": conclusion(new, current, data.current_name),
        },
    )
    card.save(folder)
    return card
