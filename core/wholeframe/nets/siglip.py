"""The default trunk: SigLIP's vision tower, reading a frame of any shape."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wholeframe.signals import EMBEDDING_WIDTH

GRAPH_VERSION = 1  # raise it with any change to forward(), so that compiled copies are rebuilt
WIDTH = EMBEDDING_WIDTH
STATISTICS_LAYERS = (3, 9)
MAP_LAYER = 7


class TrunkOutput(NamedTuple):
    summary: Tensor  # (batch, features): the unit embedding, then each statistics layer's mean and deviation
    patches: Tensor  # (batch, rows, columns, 2 * WIDTH): the middle and the last layer


class SiglipTrunk(nn.Module):
    def __init__(self, tower: Any) -> None:
        super().__init__()
        self.tower = tower

    @classmethod
    def load(cls, folder: Path) -> "SiglipTrunk":
        from transformers import SiglipVisionModel  # takes seconds, and the cached CPU graph never needs it

        return cls(SiglipVisionModel.from_pretrained(folder)).eval().requires_grad_(False)

    def forward(self, pixels: Tensor) -> TrunkOutput:
        """`pixels` is uint8 (batch, height, width, 3), each side a multiple of 16."""
        tower = self.tower
        project = tower.embeddings.patch_embedding
        grid = project(pixels.permute(0, 3, 1, 2).to(project.weight.dtype) / 127.5 - 1)
        batch, _, rows, columns = grid.shape
        positions = tower.embeddings.position_embedding.weight.T.reshape(1, WIDTH, 14, 14)
        tokens = (grid + F.interpolate(positions, (rows, columns), mode="bicubic")).flatten(2).transpose(1, 2)

        statistics = []
        for depth, layer in enumerate(tower.encoder.layers, 1):
            tokens = layer(tokens, None)
            if depth in STATISTICS_LAYERS:
                # A few tokens have huge norms and would drown the rest.
                level = F.layer_norm(tokens, (WIDTH,)).float()
                mean = level.mean(1)
                statistics += [mean, (level - mean[:, None]).square().mean(1).sqrt()]
            if depth == MAP_LAYER:
                middle = F.layer_norm(tokens, (WIDTH,))
        last = tower.post_layernorm(tokens)

        head = tower.head
        pooled, _ = head.attention(head.probe.expand(batch, -1, -1), last, last)
        embedding = (pooled + head.mlp(head.layernorm(pooled)))[:, 0].float()
        return TrunkOutput(
            torch.cat([F.normalize(embedding, dim=1), *statistics], 1),
            torch.cat([middle, F.layer_norm(last, (WIDTH,))], 2).reshape(batch, rows, columns, -1).float(),
        )
