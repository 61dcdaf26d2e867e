"""Every head over the default trunk. Their weights ship with the program."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from wholeframe.nets.crop_head import CropHead
from wholeframe.nets.mna import MnaCnn, SubNetwork, SummaryReader
from wholeframe.nets.reducer import MAP_CHANNELS, MapReducer
from wholeframe.nets.siglip import WIDTH
from wholeframe.signals import POOL_SIZES, SCENES, SUMMARY_WIDTH, Prediction


def save_weights(module: nn.Module, path: Path) -> None:
    """Parameters in half precision; the few buffers in full, since they scale small differences."""
    buffers = dict(module.named_buffers())
    state = {name: value if name in buffers else value.half() for name, value in module.state_dict().items()}
    save_file({name: value.cpu().contiguous() for name, value in state.items()}, path)


class SceneHead(nn.Linear):
    def __init__(self) -> None:
        super().__init__(WIDTH, len(SCENES))

    def probabilities(self, summary: Tensor) -> Tensor:
        return self(summary[:, :WIDTH]).softmax(1)


class Heads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.reducer = MapReducer()
        subnets = [SubNetwork.narrow([size], MAP_CHANNELS, SUMMARY_WIDTH) for size in POOL_SIZES]
        self.aesthetic = MnaCnn(subnets, scene_aware=True, summary_width=SUMMARY_WIDTH)
        self.quality = SummaryReader(SUMMARY_WIDTH, hidden=64)
        self.scene = SceneHead()
        self.crop = CropHead()

    @classmethod
    def load(cls, path: Path) -> "Heads":
        heads = cls()
        heads.load_state_dict(load_file(path))
        return heads.eval().requires_grad_(False)

    @torch.no_grad()
    def predict(self, maps: Sequence[Tensor], summary: Tensor) -> list[Prediction]:
        logits = self.aesthetic(maps, summary)
        scenes = self.scene.probabilities(summary)
        quality = self.quality(self.aesthetic.standardised(summary)).sigmoid()
        columns = self.aesthetic.merge(logits, scenes), quality, logits.sigmoid(), scenes
        return [Prediction(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]
