"""A fixed projection of the trunk's wide patch features to the map that every head reads."""

import torch
from torch import Tensor, nn

MAP_CHANNELS = 128


class MapReducer(nn.Module):
    """Whitens each of the trunk's two map layers, and keeps their strongest components."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.centre = nn.Buffer(torch.zeros(2, width))
        self.axes = nn.Buffer(torch.zeros(2, width, MAP_CHANNELS // 2))

    def fit(self, patches: Tensor) -> None:
        """Whitened principal components of each of the two layers, from (count, 2 * width) patches."""
        for layer, values in enumerate(patches.chunk(2, dim=1)):
            variances, axes = torch.linalg.eigh(values.T.cov())
            keep = MAP_CHANNELS // 2
            self.centre[layer] = values.mean(0)
            self.axes[layer] = axes[:, -keep:] / variances[-keep:].sqrt()

    def forward(self, patches: Tensor) -> Tensor:
        """(batch, rows, columns, 2 * width) to (batch, MAP_CHANNELS, rows, columns)."""
        width = self.centre.shape[1]
        layers = patches[..., :width], patches[..., width:]
        reduced = [(layer - self.centre[n]) @ self.axes[n] for n, layer in enumerate(layers)]
        return torch.cat(reduced, 3).permute(0, 3, 1, 2)
