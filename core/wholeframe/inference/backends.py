"""Chooses how a vision transformer runs on this computer."""

import logging
from collections.abc import Sequence
from typing import Protocol

import numpy as np
import torch

from wholeframe.inference.int8_backend import Int8Backend
from wholeframe.inference.torch_backend import TorchBackend, load_trunk
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.nets.trunk_output import TrunkOutput
from wholeframe.progress import Progress

log = logging.getLogger(__name__)


class Backend(Protocol):
    """Runs one trunk on one device. `name` is shown to the user, and `batch_size` frames keep it busy."""

    name: str
    batch_size: int

    def run(self, frames: Sequence[np.ndarray]) -> list[TrunkOutput]:
        """One output, a batch of one on the CPU, for each frame."""


def best_device(use_gpu: bool) -> str:
    if not use_gpu:
        return "cpu"
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def open_backend(trunk: VitConfig, use_gpu: bool, progress: Progress) -> Backend:
    device = best_device(use_gpu)
    if device == "cpu":
        try:
            return Int8Backend(trunk, progress)
        except RuntimeError:
            log.exception("The int8 trunk does not run here")
            progress.notice("The fast int8 model does not run on this processor, so scoring is slower.")
    return TorchBackend(load_trunk(trunk, progress), device, progress.notice)
