"""Chooses how a vision transformer and its heads run on this computer."""

import ctypes
import platform
import sys
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from wholeframe.inference.cards import Reading


class DeviceFailed(RuntimeError):
    """The GPU cannot go on. Its text says why, for the user."""


class Backend(Protocol):
    """Runs one trunk and its heads on one device, which `streams` calls of `batch_size` frames each keep busy."""

    name: str  # shown to the user
    batch_size: int
    streams: int

    def read(self, frames: Sequence[np.ndarray], with_maps: bool) -> list[Reading]: ...

    def score_windows(self, feature_map: np.ndarray, aspect: np.ndarray, boxes: np.ndarray) -> np.ndarray: ...


def _may_have_a_gpu() -> bool:
    """Asking torch would cost every other computer the seconds that it takes to import."""
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True


def best_device(use_gpu: bool) -> str:
    if not (use_gpu and _may_have_a_gpu()):
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
