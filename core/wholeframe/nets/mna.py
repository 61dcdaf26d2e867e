"""MNA-CNN and its baselines: sub-networks that end in adaptive pooling, and what merges them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wholeframe.signals import SCENES

Maps = Sequence[Tensor] | Tensor  # of any shapes, or a batch of one shape


def by_shape(function: Callable[[Tensor], Tensor], inputs: Maps) -> Tensor:
    """Apply `function` to inputs of any shapes, batching those alike. Nothing is ever padded."""
    if isinstance(inputs, Tensor):
        return function(inputs)
    groups = defaultdict(list)
    for index, tensor in enumerate(inputs):
        groups[tensor.shape].append(index)
    outputs = torch.cat([function(torch.stack([inputs[i] for i in group])) for group in groups.values()])
    order = torch.tensor([index for group in groups.values() for index in group], device=outputs.device)
    return outputs[order.argsort()]


def perceptron(widths: Sequence[int], dropout: float = 0.0) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(widths):
        layers += [nn.Linear(inputs, outputs), nn.ReLU(), nn.Dropout(dropout)]
    return nn.Sequential(*layers[:-2])


def _cell_maxima(rows: Tensor, size: int) -> Tensor:
    """Adaptive max pooling along the last axis, which comes back as the last but one."""
    length = rows.shape[3]
    cell, place = torch.arange(size, device=rows.device)[:, None], torch.arange(length, device=rows.device)
    inside = ((place + 1) * size > cell * length) & (place * size < (cell + 1) * length)
    return torch.where(inside, rows[:, :, :, None], -torch.inf).amax(4).transpose(2, 3)


def portable_max_pool(maps: Tensor, size: int) -> Tensor:
    """Torch's own is wrong on Apple's GPU unless the cells divide the map evenly, and ONNX has none."""
    return _cell_maxima(_cell_maxima(maps, size), size)


class AdaptivePooling(nn.Module):
    """Max pooling to fixed grids, whatever the map's shape. Several grids make SPP's pyramid."""

    def __init__(self, sizes: Sequence[int]) -> None:
        super().__init__()
        self.sizes = tuple(sizes)
        self.cells = sum(size * size for size in sizes)

    def forward(self, maps: Tensor) -> Tensor:
        pool = portable_max_pool if maps.is_mps or torch.jit.is_tracing() else F.adaptive_max_pool2d
        return torch.cat([pool(maps, size).flatten(1) for size in self.sizes], 1)


class Standardise(nn.Module):
    """Gives each feature a mean of 0 and a deviation of 1, as measured once by fit()."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.zeros(width))
        self.deviation = nn.Buffer(torch.ones(width))

    def fit(self, values: Tensor) -> None:
        self.mean[:] = values.mean(0)
        self.deviation[:] = values.std(0, correction=0).clamp(min=1e-3)

    def forward(self, values: Tensor) -> Tensor:
        return (values - self.mean) / self.deviation


class SummaryReader(nn.Module):
    """One number from a standardised summary: a fixed prior, a linear term and a few hidden units."""

    def __init__(self, width: int, hidden: int = 24) -> None:
        super().__init__()
        self.prior = nn.Buffer(torch.zeros(width))
        self.gain = width**-0.5  # keeps a step of the optimiser small on so wide an input
        self.drop = nn.Dropout(0.2)
        self.units = nn.Linear(width, hidden + 1)
        self.merge = nn.Linear(hidden, 1)
        nn.init.normal_(self.units.weight, std=0.1)
        self.units.weight.data[0] = 0

    def forward(self, summary: Tensor) -> Tensor:
        units = self.units(self.drop(summary) * self.gain)
        return summary @ self.prior + units[:, 0] + self.merge(F.softplus(units[:, 1:] * 4))[:, 0]


class AppealHead(nn.Module):
    """Whether a photo is worth looking at, from its summary. It is called as the sub-networks beside it are.

    It reads the appeal, and how far the photo is stretched. No linear reading could mark down both ways of stretching.
    """

    SLACK = 0.25  # of the stretch, which costs little within what ordinary photos seem to have

    def __init__(self, width: int) -> None:
        super().__init__()
        self.gain = width**-0.5  # keeps a step of the optimiser small on so wide an input
        self.readings = nn.Linear(width, 2)
        self.stretch_cost = nn.Buffer(torch.zeros(()))

    def forward(self, inputs: Maps, summary: Tensor) -> Tensor:
        appeal, stretch = self.readings(summary * self.gain).unbind(1)
        stretch = stretch.detach()  # a user's labels say nothing of it
        return appeal - self.stretch_cost * ((stretch.square() + self.SLACK**2).sqrt() - self.SLACK)


class SubNetwork(nn.Module):
    """Lower layers, adaptive pooling, then fully connected layers to the logit of P(high).

    The lower layers are a whole VGG-16 in the paper's network, and a 1×1 projection over a frozen trunk.
    """

    def __init__(
        self, lower: nn.Module, pooling: AdaptivePooling, upper: nn.Module, reader: SummaryReader | None = None
    ) -> None:
        super().__init__()
        self.lower, self.pooling, self.upper, self.reader = lower, pooling, upper, reader

    @classmethod
    def narrow(cls, sizes: Sequence[int], map_channels: int, summary_width: int) -> "SubNetwork":
        channels, pooling = 24, AdaptivePooling(sizes)
        lower = nn.Sequential(nn.Dropout2d(0.1), nn.Conv2d(map_channels, channels, 1))
        upper = nn.Sequential(nn.Dropout(0.3), perceptron([channels * pooling.cells, 16, 1]))
        return cls(lower, pooling, upper, SummaryReader(summary_width))

    @classmethod
    def of_the_map_alone(cls, size: int, map_channels: int) -> "SubNetwork":
        channels = 12
        lower = nn.Sequential(nn.Dropout2d(0.1), nn.Conv2d(map_channels, channels, 1))
        upper = nn.Sequential(nn.Dropout(0.1), perceptron([channels * size * size, 16, 1]))
        return cls(lower, AdaptivePooling([size]), upper)

    def forward(self, inputs: Maps, summary: Tensor | None = None) -> Tensor:
        logits = self.upper(by_shape(lambda batch: self.pooling(self.lower(batch.float())), inputs))[:, 0]
        return logits if self.reader is None else logits + self.reader(summary)


class Aggregation(nn.Module):
    """The scene-aware layer of 50 units. It starts as the plain average and learns what to add."""

    def __init__(self, subnets: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(subnets + len(SCENES), 50)
        self.output = nn.Linear(50, 1)
        nn.init.zeros_(self.output.weight)
        nn.init.zeros_(self.output.bias)

    def start(self, logits: Tensor) -> Tensor:
        return logits.mean(1)

    def forward(self, logits: Tensor, scenes: Tensor) -> Tensor:
        return self.start(logits) + self.output(self.hidden(torch.cat([logits.sigmoid(), scenes], 1)).tanh())[:, 0]


class WeightedAggregation(Aggregation):
    """The same over inputs that are not alike, so it starts as their weighted sum."""

    def __init__(self, inputs: int) -> None:
        super().__init__(inputs)
        self.shares = nn.Parameter(torch.full([inputs], 1 / inputs))

    def start(self, logits: Tensor) -> Tensor:
        return logits @ self.shares


class MnaCnn(nn.Module):
    """Sub-networks side by side, merged by their average or, if scene-aware, by the aggregation layer."""

    def __init__(
        self, subnets: Sequence[SubNetwork], scene_aware: bool, summary_width: int = 0, with_appeal: bool = False
    ) -> None:
        super().__init__()
        self.standardise = Standardise(summary_width) if summary_width else None
        self.subnets = nn.ModuleList(subnets)
        self.appeal = AppealHead(summary_width) if with_appeal else None
        layer = WeightedAggregation if with_appeal else Aggregation
        self.aggregation = layer(len(self.members)) if scene_aware else None

    @property
    def members(self) -> list[nn.Module]:
        """What is merged: the sub-networks, then the appeal head."""
        return [*self.subnets, *([self.appeal] if self.appeal else [])]

    def standardised(self, summary: Tensor | None) -> Tensor | None:
        return self.standardise(summary) if self.standardise else None

    def forward(self, inputs: Maps, summary: Tensor | None = None) -> Tensor:
        """(photos, members) logits."""
        summary = self.standardised(summary)
        return torch.stack([member(inputs, summary) for member in self.members], 1)

    def merge(self, logits: Tensor, scenes: Tensor) -> Tensor:
        """P(high)."""
        return self.aggregation(logits, scenes).sigmoid() if self.aggregation else logits.sigmoid().mean(1)
