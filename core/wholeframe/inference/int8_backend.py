"""A vision transformer on a CPU: in int8, run by ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np

from wholeframe.inference.cards import Reading
from wholeframe.inference.graphs import Graph, Part, prepare
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress
from wholeframe.signals import Prediction
from wholeframe.workers import core_count


class Int8Backend:
    """One frame a thread, which wastes less than several threads on one frame, and shares well with decoders."""

    name = "CPU (int8)"
    batch_size = 1

    def __init__(self, config: VitConfig, progress: Progress) -> None:
        prepare(config, [Part.TRUNK, Part.HEADS, Part.WINDOWS], progress)
        self._config = config
        self._trunk, self._heads = Graph(config, Part.TRUNK), Graph(config, Part.HEADS)
        self.streams = max(min(2, core_count()), round(core_count() * 0.6))

    @cached_property
    def _windows(self) -> Graph:
        return Graph(self._config, Part.WINDOWS)

    def _read(self, frame: np.ndarray, with_maps: bool) -> Reading:
        summary, patches = self._trunk(frame[None])
        rows, maps = self._heads(summary, patches)
        reading = Reading(Prediction.from_row(rows[0].tolist()), summary[0].astype(np.float16))
        return reading._replace(patches=patches[0], feature_map=maps[0]) if with_maps else reading

    def read(self, frames: Sequence[np.ndarray], with_maps: bool) -> list[Reading]:
        if len(frames) == 1:
            return [self._read(frames[0], with_maps)]
        with ThreadPoolExecutor(self.streams) as threads:  # its own, so that no caller waits behind another
            return list(threads.map(partial(self._read, with_maps=with_maps), frames))

    def score_windows(self, feature_map: np.ndarray, aspect: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        return self._windows(feature_map, aspect, boxes)[0]
