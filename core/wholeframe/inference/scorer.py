"""A trunk and its shipped heads, on the best device that works."""

import logging
import threading
from collections.abc import Sequence

import numpy as np
from PIL import Image

from wholeframe.inference.backends import Backend, DeviceFailed, best_device
from wholeframe.inference.cards import Features, Reading
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.int8_backend import Int8Backend
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress


def _leave_the_gpu(trunk: VitConfig, error: DeviceFailed, progress: Progress) -> Backend:
    logging.getLogger(__name__).error("Leaving the GPU", exc_info=error)
    progress.notice(f"{error}, so scoring goes on with the CPU.")
    return Int8Backend(trunk, progress)


def _open_on(device: str, trunk: VitConfig, progress: Progress) -> Backend:
    from wholeframe.inference.torch_backend import TorchBackend, load_trunk

    try:
        return TorchBackend(load_trunk(trunk, progress), device)
    except DeviceFailed as error:
        return _leave_the_gpu(trunk, error, progress)


class Scorer:
    """From frames to the shipped model's predictions, and the features that trained models build on."""

    def __init__(self, trunk: VitConfig, backend: Backend) -> None:
        self.trunk = trunk
        self.backend = backend
        self._changing = threading.Lock()

    @classmethod
    def open(cls, use_gpu: bool, progress: Progress, trunk: VitConfig = DEFAULT_TRUNK) -> "Scorer":
        device = best_device(use_gpu)
        return cls(trunk, Int8Backend(trunk, progress) if device == "cpu" else _open_on(device, trunk, progress))

    def _readings(self, frames: Sequence[np.ndarray], with_maps: bool, progress: Progress) -> list[Reading]:
        backend = self.backend
        try:
            return backend.read(frames, with_maps)
        except DeviceFailed as error:
            with self._changing:
                if self.backend is backend:
                    self.backend = _leave_the_gpu(self.trunk, error, progress)
            return self.backend.read(frames, with_maps)

    def read(
        self, frames: Sequence[np.ndarray], images: list[Image.Image] | None = None, progress: Progress | None = None
    ) -> Features:
        """With the frames' `images`, the features hold all that any trained model reads."""
        readings = self._readings(frames, bool(images), progress or Progress())
        summaries = np.stack([reading.summary for reading in readings])
        return Features([reading.prediction for reading in readings], summaries, readings if images else None, images)

    def look_at(self, images: list[Image.Image]) -> Features:
        return self.read([whole_frame(image, self.trunk) for image in images], images)

    def score_windows(self, reading: Reading, aspect: float, boxes: np.ndarray) -> np.ndarray:
        """0 to 100 for each box of the photo that was read."""
        assert reading.feature_map is not None
        inputs = reading.feature_map, np.array([aspect], np.float32), boxes.astype(np.float32)
        return self.backend.score_windows(*inputs).astype(float)
