"""Runs the trunk over views, keeping summaries and reduced maps in half precision in a resumable cache."""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from recipe.views import View, render
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.graphs import Graph, Part, graph_path, prepare
from wholeframe.inference.quantising import measure_peaks
from wholeframe.inference.torch_backend import load_trunk
from wholeframe.nets.reducer import MapReducer
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress
from wholeframe.workers import core_count

SHARD = 500


def in_parallel[T, R](function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    with ThreadPoolExecutor(core_count()) as threads:
        return list(threads.map(function, items))


def write_peaks(config: VitConfig, frames: list[np.ndarray], progress: Progress) -> None:
    trunk = load_trunk(config, progress)
    peaks = measure_peaks(trunk.tower.encoder.layers, lambda: [trunk(torch.tensor(frame)[None]) for frame in frames])
    np.save(config.peaks, peaks.half().numpy())


class FeatureCache:
    """One trunk's outputs on disk, by view. `typical` views calibrate its int8 graph and fit the reducer."""

    def __init__(self, folder: Path, photos: Path, trunk: VitConfig, typical: list[View], progress: Progress) -> None:
        self._photos, self._trunk = photos, trunk
        if not trunk.peaks.exists():
            write_peaks(trunk, [self._frame(view) for view in typical[::12]], progress)
        prepare(trunk, [Part.TRUNK], progress)
        self._graph = Graph(trunk, Part.TRUNK)
        self._folder = folder / f"{trunk.name}-{graph_path(trunk, Part.TRUNK).stem}"
        self._folder.mkdir(parents=True, exist_ok=True)

        self.reducer = MapReducer(trunk.width)
        if not (path := self._folder / "reducer.safetensors").exists():
            self.reducer.fit(torch.cat([patches.flatten(0, 2) for _, patches in in_parallel(self._run, typical)]))
            save_file(self.reducer.state_dict(), path)
        self.reducer.load_state_dict(load_file(path))

    def _frame(self, view: View) -> np.ndarray:
        return whole_frame(render(view, self._photos), self._trunk)

    def _run(self, view: View) -> list[Tensor]:
        return [torch.from_numpy(output) for output in self._graph(self._frame(view)[None])]

    def _tensors(self, view: View) -> dict[str, Tensor]:
        summary, patches = self._run(view)
        return {f"summary {view}": summary[0].half(), f"map {view}": self.reducer(patches)[0].half().contiguous()}

    def stored(self) -> dict[str, Tensor]:
        return {name: tensor for shard in self._folder.glob("*.shard") for name, tensor in load_file(shard).items()}

    def features(self, views: list[View]) -> tuple[Tensor, list[Tensor]]:
        """Every view's summary and its map."""
        stored = self.stored()
        due = [view for view in dict.fromkeys(views) if f"map {view}" not in stored]
        for start in range(0, len(due), SHARD):
            print(f"Trunk passes: {start} of {len(due)}", flush=True)
            found = in_parallel(self._tensors, due[start : start + SHARD])
            shard = {name: tensor for tensors in found for name, tensor in tensors.items()}
            save_file(shard, draft := self._folder / secrets.token_hex(8))
            draft.rename(draft.with_suffix(".shard"))
            stored |= shard
        summaries = torch.stack([stored[f"summary {view}"] for view in views]).float()
        return summaries, [stored[f"map {view}"] for view in views]
