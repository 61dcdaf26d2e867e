"""A vision transformer and its heads in torch, batched on a GPU. The tests run the same code on the CPU."""

import threading
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from wholeframe.inference.backends import DeviceFailed
from wholeframe.inference.cards import Reading
from wholeframe.inference.downloads import fetch
from wholeframe.nets.heads import Heads
from wholeframe.nets.siglip import SiglipTrunk
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress
from wholeframe.signals import Prediction

AGREES_WITHIN = 0.02  # of every probability, between the device and the CPU
_NAMES = {"cpu": "CPU (fp32)", "cuda": "NVIDIA GPU", "mps": "Apple GPU"}


def load_trunk(config: VitConfig, progress: Progress) -> SiglipTrunk:
    return SiglipTrunk.load(config, fetch(config, progress))


def _failure(error: RuntimeError) -> DeviceFailed:
    if "out of memory" in str(error):  # Apple's GPU has no error type for it
        return DeviceFailed("The GPU ran out of memory")
    return DeviceFailed(f"The GPU cannot be used ({str(error).partition(chr(10))[0].rstrip('.')})")


class TorchBackend:
    """Batches frames of one patch grid, and halves the batch when memory runs out. Raises DeviceFailed to give up."""

    streams = 1

    def __init__(self, trunk: SiglipTrunk, device: str) -> None:
        self._trunk, self._heads = trunk, Heads.load(trunk.config)
        self._lock = threading.Lock()
        self.name, self.batch_size, self._device = _NAMES[device], 32, "cpu"
        size = trunk.config.patch_size
        rows, columns = np.mgrid[: 7 * size, : 11 * size]
        probe = np.stack([rows, columns, (rows // 24 + columns // 24) % 2 * 200], 2).astype(np.uint8)
        expected = self.read([probe], False)[0].prediction
        try:
            self._move(device)
        except RuntimeError as error:
            raise _failure(error) from error
        found = self.read([probe], False)[0].prediction
        if not np.allclose(np.hstack(found[:4]), np.hstack(expected[:4]), atol=AGREES_WITHIN):
            raise DeviceFailed("The GPU gives wrong results")

    def _move(self, device: str) -> None:
        self._device = device
        self._trunk.to(device, torch.float32 if device == "cpu" else torch.float16)
        for name, head in self._heads.named_children():
            head.to("cpu" if name == "crop" else device)  # crops are scored for one photo at a time

    @torch.no_grad()
    def _read_batch(self, frames: list[np.ndarray], with_maps: bool) -> list[Reading]:
        summaries, patches = self._trunk(torch.from_numpy(np.stack(frames)).to(self._device))
        rows, maps = self._heads(summaries, patches)
        wanted = (summaries.half(), patches, maps) if with_maps else (summaries.half(),)
        arrays = zip(*(tensor.cpu().numpy() for tensor in wanted), strict=True)
        return [Reading(Prediction.from_row(row), *rest) for row, rest in zip(rows.tolist(), arrays, strict=True)]

    def read(self, frames: Sequence[np.ndarray], with_maps: bool) -> list[Reading]:
        by_shape = defaultdict(list)
        for index, frame in enumerate(frames):
            by_shape[frame.shape].append(index)
        readings: dict[int, Reading] = {}
        with self._lock:
            for waiting in by_shape.values():
                while batch := waiting[: self.batch_size]:
                    try:
                        readings |= zip(batch, self._read_batch([frames[n] for n in batch], with_maps), strict=True)
                    except RuntimeError as error:
                        if "out of memory" not in str(error) or len(batch) == 1:
                            raise _failure(error) from error
                        self.batch_size = len(batch) // 2
                    else:
                        del waiting[: len(batch)]
        return [readings[index] for index in range(len(frames))]

    @torch.no_grad()
    def score_windows(self, feature_map: np.ndarray, aspect: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        return self._heads.crop(*map(torch.from_numpy, (feature_map, aspect, boxes))).numpy()
