"""What a run will cost on this machine, said before it starts."""

import shutil
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from wholeframe.inference.framing import TEST_CROPS, TRAINING_CROPS
from wholeframe.inference.trunks import TRUNKS
from wholeframe.nets.presets import PRESETS, Framing, Preset
from wholeframe.nets.trunk_config import PassCost
from wholeframe.training.dataset import HELD_BACK_SHARE
from wholeframe.training.options import Optimiser
from wholeframe.training.request import Request
from wholeframe.wording import duration_text

GIGA = 1e9
START_UP_S = 10
GPU_OPERATIONS = 20_000  # billions a second: a modest card in half precision


class Estimate(NamedTuple):
    """The time, memory and disk that a run should take."""

    seconds: float
    memory: float  # bytes
    disk: float
    refusal: str | None = None  # why it cannot run here

    @property
    def text(self) -> str:
        space = f", and {self.disk / GIGA:.1f} GB of disk while it runs" if self.disk > 0.3 * GIGA else ""
        return f"About {duration_text(self.seconds)} and {self.memory / GIGA:.1f} GB of memory{space}."


@cache
def _cpu_operations() -> float:
    """Billions a second, from the best of three matrix products."""
    matrix, times = np.ones((1000, 1000), np.float32), []
    for _ in range(3):
        start = time.perf_counter()
        matrix @ matrix
        times.append(time.perf_counter() - start)
    return 2 / min(times)


def _gpu_memory(use_gpu: bool) -> float | None:
    import torch

    return torch.cuda.mem_get_info()[0] if use_gpu and torch.cuda.is_available() else None


def _views(request: Request, photos: int) -> tuple[int, float, float]:
    """How many views training takes of each photo, and how many are trained and tested on in all."""
    cropping = PRESETS[request.preset].framing == Framing.CROP
    each, each_tested = (TRAINING_CROPS, TEST_CROPS) if cropping else (1, 1)
    return each, photos * (1 - HELD_BACK_SHARE) * each, photos * HELD_BACK_SHARE * each_tested


def _pass_cost(request: Request) -> PassCost:
    trunk = TRUNKS[request.trunk]
    return trunk.whole_cost if PRESETS[request.preset].framing == Framing.WHOLE else trunk.fixed_cost


def _frozen(request: Request, photos: int, speed: float) -> Estimate:
    _, trained, tested = _views(request, photos)
    cost = _pass_cost(request)
    reading = (trained + tested) * cost.gigaflops / speed + photos * 0.03
    steps = trained * request.epoch_count * len(PRESETS[request.preset].pools)
    seconds = START_UP_S + reading + steps * (4e-4 + cost.map_bytes * 3e-9)
    return Estimate(seconds, 2 * GIGA + photos * 30_000, trained * cost.map_bytes)


def _fine_tuned(request: Request, photos: int, speed: float, on_gpu: bool) -> Estimate:
    views, trained, tested = _views(request, photos)
    one_pass, epochs = _pass_cost(request).gigaflops, request.epoch_count
    channels = TRUNKS[request.trunk].width
    cells = [sum(side**2 for side in sizes) for sizes in PRESETS[request.preset].pools]
    weights = [4 * (32e6 + channels * 4096 * count) for count in cells]  # bytes, for each sub-network
    batch = request.batch_size or (16 if on_gpu else 4)

    passes = (3 * trained * epochs + tested) * len(weights)
    updating = 0 if on_gpu else trained / views / batch * epochs * sum(weights) / 1.5e9
    seconds = START_UP_S + passes * one_pass / speed + sum(weights) / 1e8 + updating

    copies = 1 if request.optimiser == Optimiser.SGD else 3  # of the sub-network in training
    activations = batch * views * one_pass * (3e6 if on_gpu else 6e6)
    memory = 1.5 * GIGA + sum(weights) + max(copies * max(weights) + activations, sum(weights) / 2)
    return Estimate(seconds, memory, 1.5 * sum(weights) + 5 * max(weights))


def _refusal(needs: Estimate, gpu_memory: float | None, folder: Path) -> str | None:
    free = gpu_memory or psutil.virtual_memory().available
    if needs.memory > free:
        kind = "GPU memory" if gpu_memory else "memory"
        return (
            f"This needs about {needs.memory / GIGA:.0f} GB of {kind}, and {free / GIGA:.0f} GB is "
            "free. Freeze the trunk, or use a smaller batch."
        )
    free = shutil.disk_usage(folder).free
    if needs.disk > free:
        return f"This needs about {needs.disk / GIGA:.0f} GB of disk in {folder}, and {free / GIGA:.0f} GB is free."
    return None


def estimate(request: Request, photos: int, folder: Path, use_gpu: bool) -> Estimate:
    if not PRESETS[request.preset].has_subnetworks:
        seconds = 2 + photos / 1500 if request.preset == Preset.TASTE else 6 + request.epoch_count * photos / 15_000
        return Estimate(seconds, 0.6 * GIGA + photos * 60_000, 0)
    gpu_memory = _gpu_memory(use_gpu)
    speed = GPU_OPERATIONS if gpu_memory else 0.8 * _cpu_operations()
    needs = _frozen(request, photos, speed) if request.frozen else _fine_tuned(request, photos, speed, bool(gpu_memory))
    return needs._replace(refusal=_refusal(needs, gpu_memory, folder))
