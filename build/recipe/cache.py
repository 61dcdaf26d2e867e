"""Runs the trunk over the plan's views, keeping reduced half-precision maps in a resumable cache."""

import hashlib
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from recipe.plan import Plan
from recipe.views import View, render
from wholeframe.inference.backends import Backend
from wholeframe.inference.framing import whole_frame
from wholeframe.nets.reducer import MapReducer
from wholeframe.nets.siglip import GRAPH_VERSION
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.nets.trunk_output import TrunkOutput

SHARD = 500


class FeatureCache:
    """One trunk's outputs on disk, in shards that are named by the views they hold."""

    def __init__(self, folder: Path, photos: Path, trunk: VitConfig, backend: Backend) -> None:
        self._folder, self._photos = folder, photos
        self._trunk, self._backend = trunk, backend
        folder.mkdir(parents=True, exist_ok=True)

    def _path(self, kind: str, views: list[View]) -> Path:
        key = hashlib.sha256(repr((self._trunk.name, GRAPH_VERSION, views)).encode()).hexdigest()[:16]
        return self._folder / f"{kind}-{key}.safetensors"

    def _run(self, views: list[View]) -> list[TrunkOutput]:
        return self._backend.run([whole_frame(render(view, self._photos), self._trunk) for view in views])

    def reducer(self, plan: Plan) -> MapReducer:
        views = [plan.views[index] for index in plan.natural[:: len(plan.natural) // 300]]
        path, reducer = self._path("reducer", views), MapReducer(self._trunk.width)
        if not path.exists():
            reducer.fit(torch.cat([output.patches.flatten(0, 2) for output in self._run(views)]))
            save_file(reducer.state_dict(), path)
        reducer.load_state_dict(load_file(path))
        return reducer

    def features(self, views: list[View], reducer: MapReducer) -> tuple[Tensor, list[Tensor]]:
        """Every view's summary and its map."""
        summaries, maps = [], []
        for start in range(0, len(views), SHARD):
            shard = views[start : start + SHARD]
            path = self._path("views", shard)
            if not path.exists():
                print(f"Trunk passes: {start} of {len(views)}", flush=True)
                outputs = self._run(shard)
                tensors = {str(row): reducer(output.patches)[0] for row, output in enumerate(outputs)}
                tensors["summaries"] = torch.cat([output.summary for output in outputs])
                save_file({name: value.half().contiguous() for name, value in tensors.items()}, path)
            tensors = load_file(path)
            summaries.append(tensors["summaries"].float())
            maps += [tensors[str(row)] for row in range(len(shard))]
        return torch.cat(summaries), maps
