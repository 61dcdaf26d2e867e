"""Gives a network in training its inputs."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor

from wholeframe.analysis.inspection import working_copy
from wholeframe.files import replace_with
from wholeframe.inference.cards import FORMAT
from wholeframe.inference.framing import TRAINING_CROPS
from wholeframe.inference.networks import Inputs, Network
from wholeframe.photos.finding import stamp
from wholeframe.training.dataset import Dataset
from wholeframe.workers import core_count


class InputLoader:
    """A photo's inputs. A frozen trunk's are computed once and kept on disk, so memory stays flat."""

    def __init__(self, network: Network, data: Dataset, folder: Path) -> None:
        self._network, self._sources, self._folder = network, data.sources, folder
        self._threads = ThreadPoolExecutor(core_count())
        folder.mkdir(parents=True, exist_ok=True)

    def one(self, row: int, crops: int) -> Inputs:
        network, source = self._network, self._sources[row]
        if not network.card.frozen:
            return network.inputs(working_copy(source), crops, int(torch.randint(2**31, ())))
        key = repr((source, stamp(source.files), network.card.trunk, network.preset.framing.value, crops, FORMAT))
        path = self._folder / hashlib.sha256(key.encode()).hexdigest()[:24]
        if not path.exists():
            maps, summaries = network.inputs(working_copy(source), crops)
            tensors = {"maps": torch.stack(maps), "summaries": summaries}
            data = save({name: value.half().cpu().contiguous() for name, value in tensors.items()})
            replace_with(path, data, durable=False)
        tensors = load_file(path)
        return Inputs(list(tensors["maps"]), tensors["summaries"])

    def batch(self, rows: Sequence[int]) -> tuple[list[Tensor], Tensor | None, Tensor]:
        """Maps, standardised summaries, and how many views each row has."""
        each = map if self._network.card.frozen else self._threads.map
        found = list(each(lambda row: self.one(row, TRAINING_CROPS), rows))
        device = self._network.device
        summaries = self._network.mna.standardised(torch.cat([part.summaries for part in found]).to(device).float())
        counts = torch.tensor([len(part.maps) for part in found], device=device)
        return [view.to(device) for part in found for view in part.maps], summaries, counts
