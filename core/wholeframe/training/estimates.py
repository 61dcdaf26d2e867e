"""What a run will cost on this machine, said before it starts."""

import shutil
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from wholeframe.inference.framing import TEST_CROPS, TRAINING_CROPS
from wholeframe.nets.presets import PRESETS, Framing, Preset
from wholeframe.training.dataset import HELD_BACK_SHARE
from wholeframe.training.options import Optimiser
from wholeframe.training.request import Request
from wholeframe.wording import duration_text

GIGA = 1e9
# Billions of operations in one forward pass, at 224 px and on a whole 640×480 photo.
VGG_FIXED, VGG_WHOLE, DEFAULT_TRUNK = 31, 188, 15
GPU_OPERATIONS = 20_000  # billions a second: a modest card in half precision


class Estimate(NamedTuple):
    seconds: float
    memory: float  # bytes
    disk: float
    refusal: str | None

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


def estimate(request: Request, photos: int, folder: Path, use_gpu: bool) -> Estimate:
    preset, epochs = PRESETS[request.preset], request.epoch_count
    if not preset.has_subnetworks:
        seconds = 2 + photos / 1500 if request.preset == Preset.TASTE else 6 + epochs * photos / 15_000
        return Estimate(seconds, 0.6 * GIGA + photos * 60_000, 0, None)

    on_gpu = _gpu_memory(use_gpu)
    speed = GPU_OPERATIONS if on_gpu else 0.8 * _cpu_operations()
    whole = preset.framing == Framing.WHOLE
    paper_trunk = request.trunk != "default"
    one_pass = (VGG_WHOLE if whole else VGG_FIXED) if paper_trunk else DEFAULT_TRUNK
    views, test_views = (TRAINING_CROPS, TEST_CROPS) if preset.framing == Framing.CROP else (1, 1)
    trained = photos * (1 - HELD_BACK_SHARE) * views
    tested = photos * HELD_BACK_SHARE * test_views
    if request.frozen:
        size = (1.3e6 if whole else 2e5) if paper_trunk else 6e4
        seconds = (trained + tested) * one_pass / speed + photos * 0.03
        seconds += trained * epochs * len(preset.pools) * (4e-4 + size * 3e-9)
        memory, disk = 2 * GIGA + photos * 30_000, trained * size
    else:
        weights = [4 * (32e6 + 512 * 4096 * sum(side**2 for side in sizes)) for sizes in preset.pools]
        batch = request.batch_size or (16 if on_gpu else 4)
        seconds = (3 * trained * epochs + tested) * len(weights) * one_pass / speed + sum(weights) / 1e8
        seconds += 0 if on_gpu else trained / views / batch * epochs * sum(weights) / 1.5e9
        copies = 1 if request.optimiser == Optimiser.SGD else 3  # of the sub-network in training
        activations = batch * views * one_pass * (3e6 if on_gpu else 6e6)
        memory = 1.5 * GIGA + sum(weights) + max(copies * max(weights) + activations, sum(weights) / 2)
        disk = 1.5 * sum(weights) + 5 * max(weights)

    free = on_gpu or psutil.virtual_memory().available
    free_disk = shutil.disk_usage(folder).free
    refusal = None
    if memory > free:
        kind = "GPU memory" if on_gpu else "memory"
        refusal = (
            f"This needs about {memory / GIGA:.0f} GB of {kind}, and {free / GIGA:.0f} GB is "
            "free. Freeze the trunk, or use a smaller batch."
        )
    elif disk > free_disk:
        refusal = f"This needs about {disk / GIGA:.0f} GB of disk in {folder}, and {free_disk / GIGA:.0f} GB is free."
    return Estimate(10 + seconds, memory, disk, refusal)
