"""Scores windows of a photo by pooling the trunk's map, so that hundreds cost less than one more pass."""

import torch
from torch import Tensor, nn

from wholeframe.nets.mna import perceptron
from wholeframe.nets.reducer import MAP_CHANNELS

GRID = 14
INNER = 3  # cells across a window; one more on each side holds what the window cuts off
CHANNELS, ATTENTIONS = 4, 4


def _resampling(length: int) -> Tensor:
    """(GRID, length): the weights of bilinear resampling with antialiasing, for which ONNX has no operator."""
    step = torch.ones(length).sum() / GRID
    distances = (torch.arange(GRID)[:, None] + 0.5) * step - (torch.arange(length) + 0.5)
    weights = (1 - distances.abs() / step.clamp(min=1)).relu()
    return weights / weights.sum(1, keepdim=True)


def on_grid(feature_map: Tensor) -> Tensor:
    return _resampling(feature_map.shape[1]) @ feature_map.float() @ _resampling(feature_map.shape[2]).T


def _cell_weights(start: Tensor, end: Tensor) -> Tensor:
    """(…, INNER + 2, GRID): how much of each patch falls in each cell along one axis."""
    inner = start[..., None] + (end - start)[..., None] * torch.linspace(0, 1, INNER + 1)
    edges = torch.cat([torch.zeros_like(start)[..., None], inner, torch.ones_like(end)[..., None]], -1) * GRID
    before = (edges[..., None] - torch.arange(GRID)).clamp(0, 1)
    return before[..., 1:, :] - before[..., :-1, :]


class WindowScorer(nn.Module):
    """Judges a window from its geometry and from the map, pooled over cells inside it and around it."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(
            nn.Dropout2d(0.15),
            nn.Conv2d(MAP_CHANNELS, 24, 1),
            nn.GELU(),
            nn.Conv2d(24, CHANNELS + ATTENTIONS, 3, padding=1, padding_mode="replicate"),
        )
        self.judge = perceptron([(CHANNELS + ATTENTIONS) * (INNER + 2) ** 2 + 8, 64, 32, 2])

    def forward(self, maps: Tensor, aspects: Tensor, boxes: Tensor) -> Tensor:
        features, attention = self.project(maps).split([CHANNELS, ATTENTIONS], 1)
        # Each attention map sums to one, so a cell's sum is its share of something that matters.
        planes = torch.cat([features / GRID**2, attention.flatten(2).softmax(2).view_as(attention)], 1)
        left, top, right, bottom = boxes.unbind(2)
        rows = torch.einsum("bnry,bcyx->bnrcx", _cell_weights(top, bottom), planes)
        cells = torch.einsum("bnrcx,bnkx->bnrck", rows, _cell_weights(left, right)).flatten(2) * 10
        width = right - left
        height = bottom - top
        frame = aspects.log()[:, None].expand_as(left)
        shape = (width / height).log() + frame
        geometry = torch.stack([left + right - 1, top + bottom - 1, width, height, width * height], 2) * 3
        return self.judge(torch.cat([cells, geometry, torch.stack([frame, shape, shape.abs()], 2)], 2))


class CropHead(nn.Module):
    """A few scorers trained apart, since there is little data. Each gives two numbers for a window:
    its expected overlap with the crop a person would choose, and how people vote on it."""

    def __init__(self, members: int = 6) -> None:
        super().__init__()
        self.members = nn.ModuleList(WindowScorer() for _ in range(members))

    def forward(self, feature_map: Tensor, aspect: Tensor, boxes: Tensor) -> Tensor:
        """Scores from 0 to 100 for boxes of one photo."""
        maps, aspects = on_grid(feature_map)[None], aspect.clamp(1 / 3, 3)
        both = torch.stack([member(maps, aspects, boxes[None])[0] for member in self.members]).mean(0)
        return 100 * both[:, 0].sigmoid()
