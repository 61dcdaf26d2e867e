"""SigLIP's two towers. The vision tower reads a frame of any shape."""

import math
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wholeframe.nets.trunk_config import VitConfig
from wholeframe.nets.trunk_output import TrunkOutput


class SiglipText(nn.Module):
    """The text tower: from tokens to unit embeddings."""

    def __init__(self, folder: Path) -> None:
        from transformers import SiglipTextModel

        super().__init__()
        self.tower: Any = SiglipTextModel.from_pretrained(folder)
        self.eval().requires_grad_(False)

    def forward(self, tokens: Tensor) -> Tensor:
        hidden = self.tower.embeddings(tokens)
        for layer in self.tower.encoder.layers:
            hidden = layer(hidden, None)
        return F.normalize(self.tower.head(self.tower.final_layer_norm(hidden[:, -1])), dim=1)


def _attention_pooled(head: Any, tokens: Tensor) -> Tensor:
    """The tower's own pooling. It has one query, so that is projected in place of every token."""
    attention, width = head.attention, tokens.shape[2]
    by_head = attention.in_proj_weight.view(3, attention.num_heads, attention.head_dim, -1)
    query_bias, _, value_bias = attention.in_proj_bias.view(3, attention.num_heads, -1)
    query = (by_head[0] @ head.probe[0, 0] + query_bias) / attention.head_dim**0.5
    weights = (tokens @ (query[:, :, None] * by_head[1]).sum(1).T).softmax(1)
    values = (weights.transpose(1, 2) @ tokens)[:, :, None] @ by_head[2].transpose(1, 2)
    pooled = attention.out_proj((values[:, :, 0] + value_bias).reshape(-1, width))
    return pooled + head.mlp(head.layernorm(pooled))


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
        # The same as resampling every channel, which would take ONNX Runtime a fifth of its time.
        unit = torch.eye(side, dtype=grid.dtype, device=grid.device)[None, None]
        down, across = (F.interpolate(unit, (cells, side), mode="bicubic")[0, 0] for cells in (rows, columns))
        positions = across @ (down @ learnt.weight.view(side, -1)).view(-1, side, width)
        tokens = grid.flatten(2).transpose(1, 2) + positions.flatten(0, 1)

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

        embedding = _attention_pooled(tower.head, last).float()
        return TrunkOutput(
            torch.cat([F.normalize(embedding, dim=1), *statistics], 1),
            torch.cat([middle, F.layer_norm(last, (width,))], 2).reshape(batch, rows, columns, -1).float(),
        )
