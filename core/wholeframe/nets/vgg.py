"""The paper's trunk, and its sub-networks in full."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wholeframe.nets.mna import AdaptivePooling, SubNetwork, perceptron
from wholeframe.nets.trunk_config import TrunkConfig

HIDDEN = 4096


class VggTrunk(nn.Module):
    """VGG-16's convolutions, up to the last pooling layer, which adaptive pooling replaces."""

    def __init__(self, config: TrunkConfig) -> None:
        from torchvision.models.vgg import cfgs, make_layers

        super().__init__()
        self.config = config
        self.features = make_layers(cfgs["D"])[:-1]

    def take(self, pretrained: dict[str, Tensor]) -> "VggTrunk":
        self.load_state_dict({name: pretrained[name] for name in self.state_dict()})
        return self

    def forward(self, pixels: Tensor) -> Tensor:
        """`pixels` is (batch, 3, height, width) from 0 to 255."""
        mean, deviation = pixels.new_tensor([self.config.mean, self.config.std])[..., None, None]
        return self.features(((pixels / 255 - mean) / deviation).contiguous(memory_format=torch.channels_last))


def full_subnetwork(config: TrunkConfig, sizes: Sequence[int]) -> SubNetwork:
    pooling = AdaptivePooling(sizes)
    return SubNetwork(VggTrunk(config), pooling, perceptron([config.width * pooling.cells, HIDDEN, HIDDEN, 1], 0.5))


@torch.no_grad()
def start_from_imagenet(subnet: SubNetwork, pretrained: dict[str, Tensor]) -> None:
    """The first fully connected layer was learnt on a 7×7 grid, so it is resampled to each pooling size."""
    assert isinstance(subnet.lower, VggTrunk)
    subnet.lower.take(pretrained)
    first, second, last = (layer for layer in subnet.upper.children() if isinstance(layer, nn.Linear))
    sizes = subnet.pooling.sizes
    kernel = pretrained["pre_logits.fc1.weight"]
    blocks = first.weight.split([subnet.lower.config.width * size * size for size in sizes], 1)
    for size, block in zip(sizes, blocks, strict=True):
        block.copy_(F.adaptive_avg_pool2d(kernel, size).flatten(1).mul_((7 / size) ** 2 / len(sizes)))
    first.bias.copy_(pretrained["pre_logits.fc1.bias"])
    second.weight.copy_(pretrained["pre_logits.fc2.weight"].flatten(1))
    second.bias.copy_(pretrained["pre_logits.fc2.bias"])
    last.weight.normal_(std=1e-3)
    last.bias.zero_()
