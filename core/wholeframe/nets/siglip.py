"""SigLIP's two towers. The vision tower reads a frame of any shape."""

import math
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wholeframe.nets.trunk_config import VitConfig
from wholeframe.nets.trunk_output import TrunkOutput

GRAPH_VERSION = 1  # raise it with any change to what forward() computes, so that compiled copies are rebuilt


def load_text_tower(folder: Path) -> Any:
    from transformers import SiglipTextModel

    return SiglipTextModel.from_pretrained(folder).eval()


class SiglipTrunk(nn.Module):
    """The vision tower, with its position embeddings resampled to each frame's grid of patches."""

    def __init__(self, config: VitConfig, tower: Any) -> None:
        super().__init__()
        self.config = config
        self.tower = tower
        mean, std = (torch.tensor(values).view(1, 3, 1, 1) for values in (config.mean, config.std))
        self.pixel_scale = nn.Buffer(255 * std, persistent=False)
        self.pixel_offset = nn.Buffer(mean / std, persistent=False)

    @classmethod
    def load(cls, config: VitConfig, folder: Path) -> "SiglipTrunk":
        from transformers import SiglipVisionModel  # takes seconds, and the cached CPU graph never needs it

        return cls(config, SiglipVisionModel.from_pretrained(folder)).eval().requires_grad_(False)

    def forward(self, pixels: Tensor) -> TrunkOutput:
        """`pixels` is uint8 (batch, height, width, 3), each side a multiple of the patch size."""
        tower, width = self.tower, self.config.width
        project = tower.embeddings.patch_embedding
        grid = project(pixels.permute(0, 3, 1, 2).to(project.weight.dtype) / self.pixel_scale - self.pixel_offset)
        batch, _, rows, columns = grid.shape
        learnt = tower.embeddings.position_embedding
        side = math.isqrt(learnt.num_embeddings)
        positions = learnt.weight.T.reshape(1, width, side, side)
        tokens = (grid + F.interpolate(positions, (rows, columns), mode="bicubic")).flatten(2).transpose(1, 2)

        statistics = []
        for depth, layer in enumerate(tower.encoder.layers, 1):
            tokens = layer(tokens, None)
            if depth in self.config.statistics_layers:
                # A few tokens have huge norms and would drown the rest.
                level = F.layer_norm(tokens, (width,)).float()
                mean = level.mean(1)
                statistics += [mean, (level - mean[:, None]).square().mean(1).sqrt()]
            if depth == self.config.map_layer:
                middle = F.layer_norm(tokens, (width,))
        last = tower.post_layernorm(tokens)

        head = tower.head
        pooled, _ = head.attention(head.probe.expand(batch, -1, -1), last, last)
        embedding = (pooled + head.mlp(head.layernorm(pooled)))[:, 0].float()
        return TrunkOutput(
            torch.cat([F.normalize(embedding, dim=1), *statistics], 1),
            torch.cat([middle, F.layer_norm(last, (width,))], 2).reshape(batch, rows, columns, -1).float(),
        )
