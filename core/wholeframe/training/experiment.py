"""The paper's experiment: its Table 2, and the composition test of its section 4.3."""

import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from wholeframe.analysis.inspection import working_copy
from wholeframe.files import replace_with
from wholeframe.inference.framing import centre_cropped, squashed
from wholeframe.inference.networks import Network
from wholeframe.nets.presets import EXPERIMENT, PRESETS
from wholeframe.progress import Progress
from wholeframe.training import fitting
from wholeframe.training.dataset import Dataset
from wholeframe.training.metrics import Metrics, classification
from wholeframe.training.networks import predict_rows
from wholeframe.training.processes import is_main_process
from wholeframe.training.request import Request

COMPOSITION_PHOTOS = 20  # as in the paper
RESAMPLES = 1000


def _bootstrapped(high: np.ndarray, predicted: np.ndarray) -> Metrics:
    samples = np.random.default_rng(0).integers(len(high), size=(RESAMPLES, len(high)))
    resampled = [classification(high[rows], predicted[rows]) for rows in samples]
    found: Metrics = {}
    for name, value in classification(high, predicted).items():
        values = [metrics[name] for metrics in resampled if metrics[name] is not None]
        found |= {name: value, f"{name}_interval": np.quantile(values, [0.025, 0.975]).tolist() if values else None}
    return found


def wilson_interval(wins: int, trials: int) -> list[float]:
    centre = wins + 1.96**2 / 2
    half = 1.96 * math.sqrt(wins * (trials - wins) / trials + 1.96**2 / 4)
    return [(centre + sign * half) / (trials + 1.96**2) for sign in (-1, 1)]


def _composition(network: Network, data: Dataset, progress: Progress) -> Metrics:
    """How often the best held-back photos beat their own centre-cropped and squashed copies."""
    oblong = np.flatnonzero(data.held_back & data.high & (np.abs(np.log(data.aspects)) > 0.1))
    rows = oblong[np.argsort(-data.values[oblong], kind="stable")][:COMPOSITION_PHOTOS].tolist()
    wins = np.zeros(2, int)
    for row in progress.over("Testing composition", rows):
        image = working_copy(data.sources[row])
        original, *copies = (
            network.prediction(network.inputs(version), data.shipped.predictions[row]).aesthetic
            for version in (image, centre_cropped(image), squashed(image))
        )
        wins += original > np.array(copies)
    found: Metrics = {}
    for name, count in zip(("beats_cropped", "beats_squashed"), wins.tolist(), strict=True):
        if rows:
            found |= {name: count / len(rows), f"{name}_interval": wilson_interval(count, len(rows))}
    return found


def run_experiment(request: Request, data: Dataset, folder: Path, use_gpu: bool, progress: Progress) -> list[Metrics]:
    held, table = np.flatnonzero(data.held_back), []
    for preset in EXPERIMENT:
        finished = folder / f"{preset}.json"
        if not finished.exists():
            progress.notice(f"Training {PRESETS[preset].title}")
            one = replace(request, preset=preset)
            trainer = fitting.trainer_for(one, folder / preset, use_gpu, progress)
            network = fitting.fit_network(one, data, trainer, folder / "features")
            if not is_main_process():
                continue
            predicted = np.array([prediction.aesthetic for prediction in predict_rows(network, data, held, trainer)])
            row = {"network": PRESETS[preset].title, "photos": len(held)} | _bootstrapped(data.high[held], predicted)
            replace_with(finished, json.dumps(row | _composition(network, data, progress)).encode())
        table.append(json.loads(finished.read_bytes()))
    return table
