"""Every head over a vision transformer. Their weights ship with the program."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from wholeframe.nets.crop_head import CropHead
from wholeframe.nets.mna import MnaCnn, SubNetwork, SummaryReader
from wholeframe.nets.reducer import MAP_CHANNELS, MapReducer
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.signals import POOL_SIZES, SCENES


def save_weights(module: nn.Module, path: Path) -> None:
    """Parameters in half precision; the few buffers in full, since they scale small differences."""
    buffers = dict(module.named_buffers())
    state = {name: value if name in buffers else value.half() for name, value in module.state_dict().items()}
    save_file({name: value.cpu().contiguous() for name, value in state.items()}, path)


class SceneHead(nn.Linear):
    """Scenes from the embedding: its likeness to each scene's text prompts, if there are any, plus a linear term."""

    def __init__(self, embedding_width: int, prompts: int) -> None:
        super().__init__(embedding_width, len(SCENES))
        self.prompts = nn.Buffer(torch.zeros(prompts, embedding_width)) if prompts else None
        self.scene_of = nn.Buffer(torch.zeros(prompts, len(SCENES))) if prompts else None  # one-hot

    def forward(self, embedding: Tensor) -> Tensor:
        logits = super().forward(embedding)
        if self.prompts is None or self.scene_of is None:
            return logits
        return logits + ((embedding @ self.prompts.T).softmax(1) @ self.scene_of + 1e-4).log()

    def probabilities(self, summary: Tensor) -> Tensor:
        return self(summary[:, : self.in_features]).softmax(1)


def aesthetic_network(trunk: VitConfig) -> MnaCnn:
    if trunk.has_appeal_head:
        subnets = [SubNetwork.of_the_map_alone(size, MAP_CHANNELS) for size in POOL_SIZES]
    else:
        subnets = [SubNetwork.narrow([size], MAP_CHANNELS, trunk.summary_width) for size in POOL_SIZES]
    return MnaCnn(subnets, scene_aware=True, summary_width=trunk.summary_width, with_appeal=trunk.has_appeal_head)


class Heads(nn.Module):
    """The shipped model: all that turns a trunk's output into aesthetics, quality, scenes and crops."""

    def __init__(self, trunk: VitConfig) -> None:
        super().__init__()
        self.reducer = MapReducer(trunk.width)
        self.aesthetic = aesthetic_network(trunk)
        self.quality = SummaryReader(trunk.summary_width, hidden=64)
        self.scene = SceneHead(trunk.width, trunk.scene_prompts)
        self.crop = CropHead()

    @classmethod
    def load(cls, trunk: VitConfig) -> "Heads":
        heads = cls(trunk)
        heads.load_state_dict(load_file(trunk.heads))
        return heads.eval().requires_grad_(False)

    def forward(self, summary: Tensor, patches: Tensor) -> tuple[Tensor, Tensor]:
        """For a batch of one shape: rows for `Prediction.from_row`, and the maps."""
        maps, summary = self.reducer(patches), summary.half().float()  # as the catalog will hold it
        logits = self.aesthetic(maps, summary)
        scenes = self.scene.probabilities(summary)
        quality = self.quality(self.aesthetic.standardised(summary)).sigmoid()
        merged = self.aesthetic.merge(logits, scenes)
        return torch.cat([merged[:, None], quality[:, None], scenes, logits.sigmoid()], 1), maps
