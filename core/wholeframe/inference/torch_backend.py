"""A vision transformer in torch: on a GPU, or on a CPU that cannot run int8."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import nn

from wholeframe.inference.downloads import fetch
from wholeframe.nets.siglip import SiglipTrunk
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.nets.trunk_output import TrunkOutput
from wholeframe.progress import Progress
from wholeframe.workers import core_count


def load_trunk(config: VitConfig, progress: Progress) -> nn.Module:
    return SiglipTrunk.load(config, fetch(config, progress))


class TorchBackend:
    """Batches frames of one patch grid. Out of memory, it halves the batch and then moves to the CPU."""

    def __init__(self, trunk: nn.Module, device: str, notice: Callable[[str], None]) -> None:
        self._trunk = trunk
        self._notice = notice
        self._lock = threading.Lock()
        try:
            self._move(device)
        except torch.OutOfMemoryError:
            self._leave_gpu()

    def _move(self, device: str) -> None:
        self._device = device
        torch.set_num_threads(core_count() if device == "cpu" else 1)  # beside a GPU, the cores are the decoders'
        self._trunk.to(device, torch.float32 if device == "cpu" else torch.float16)
        self.name = {"cpu": "CPU (fp32)", "cuda": "NVIDIA GPU", "mps": "Apple GPU"}[device]
        self.batch_size = 4 if device == "cpu" else 32

    def _leave_gpu(self) -> None:
        self._move("cpu")
        self._notice("The GPU ran out of memory, so scoring goes on with the CPU.")

    def run(self, frames: Sequence[np.ndarray]) -> list[TrunkOutput]:
        by_shape = defaultdict(list)
        for index, frame in enumerate(frames):
            by_shape[frame.shape].append(index)
        outputs = {}
        with self._lock, torch.no_grad():
            for waiting in by_shape.values():
                while waiting:
                    batch = waiting[: self.batch_size]
                    try:
                        pixels = torch.from_numpy(np.stack([frames[index] for index in batch]))
                        summary, patches = (part.cpu() for part in self._trunk(pixels.to(self._device)))
                    except RuntimeError as error:
                        self._recover(error, len(batch))
                        continue
                    for row, index in enumerate(batch):
                        outputs[index] = TrunkOutput(summary[row, None], patches[row, None])
                    del waiting[: len(batch)]
        return [outputs[index] for index in range(len(frames))]

    def _recover(self, error: RuntimeError, tried: int) -> None:
        if "out of memory" not in str(error) or self._device == "cpu":  # Apple's GPU has no error type for it
            raise error
        if tried > 1:
            self.batch_size = tried // 2
        else:
            self._leave_gpu()
