"""Any preset with sub-networks of its own, over either trunk, from pixels to a prediction."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn

from wholeframe.inference.cards import Features, ModelCard, Reading
from wholeframe.inference.downloads import fetch
from wholeframe.inference.framing import TEST_CROPS, framed
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.trunks import TRUNKS
from wholeframe.nets import vgg
from wholeframe.nets.heads import Heads, aesthetic_network, save_weights
from wholeframe.nets.mna import MnaCnn, SubNetwork
from wholeframe.nets.presets import PRESETS, Framing
from wholeframe.nets.reducer import MAP_CHANNELS, MapReducer
from wholeframe.nets.trunk_config import TrunkConfig, VitConfig
from wholeframe.progress import Progress
from wholeframe.signals import Prediction
from wholeframe.workers import core_count

# Twice as fast for a frozen VGG-16 where the processor has it, and far slower where it is emulated.
_HAS_BFLOAT16 = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


class Inputs(NamedTuple):
    """What the sub-networks read: a frozen trunk's maps and summaries, or pixels where they have their own."""

    maps: list[Tensor]
    summaries: Tensor  # of width 0 beside pixels


def imagenet_weights(trunk: TrunkConfig, progress: Progress) -> dict[str, Tensor]:
    return load_file(fetch(trunk, progress) / "model.safetensors")


def _pixels(image: Image.Image, trunk: TrunkConfig) -> Tensor:
    size = max(image.width, trunk.patch_size), max(image.height, trunk.patch_size)
    return torch.from_numpy(np.array(image.resize(size))).permute(2, 0, 1)


class Network(nn.Module):
    """A card's sub-networks, with the frozen layers that they share unless each has a whole trunk."""

    def __init__(self, card: ModelCard, scorer: Callable[[], Scorer], device: str) -> None:
        """The weights come from start() or load(). `scorer` runs the card's trunk, if that is a vision transformer."""
        super().__init__()
        self.card = card
        self.trunk = TRUNKS[card.trunk]
        self.preset = PRESETS[card.preset]
        self.device = device
        self._scorer = scorer
        self.shared: MapReducer | vgg.VggTrunk | None = None
        if not card.frozen:
            channels = width = 0
        elif isinstance(self.trunk, VitConfig):
            self.shared = MapReducer(self.trunk.width)
            channels = MAP_CHANNELS
            width = self.trunk.summary_width
        else:
            self.shared = vgg.VggTrunk(self.trunk)
            channels = width = self.trunk.width
        if isinstance(self.trunk, VitConfig) and not self.preset.from_paper:
            self.mna = aesthetic_network(self.trunk)
        else:
            subnets = [
                SubNetwork.narrow(sizes, channels, width) if card.frozen else vgg.full_subnetwork(self.trunk, sizes)
                for sizes in self.preset.pools
            ]
            self.mna = MnaCnn(subnets, self.preset.scene_aware, width)

    def start(self, progress: Progress) -> "Network":
        if isinstance(self.trunk, VitConfig):
            shipped = Heads.load(self.trunk)
            self.shared = shipped.reducer
            if not self.preset.from_paper:
                self.mna = shipped.aesthetic
        elif isinstance(self.shared, vgg.VggTrunk):
            self.shared.take(imagenet_weights(self.trunk, progress))
        else:
            pretrained = imagenet_weights(self.trunk, progress)
            for subnet in self.mna.subnets:
                assert isinstance(subnet, SubNetwork)
                vgg.start_from_imagenet(subnet, pretrained)
        return self.to(self.device).eval()

    def load(self, weights: Path) -> "Network":
        self.load_state_dict(load_file(weights))
        return self.to(self.device).eval()

    def save(self, path: Path) -> None:
        save_weights(self, path)

    def _reduced(self, readings: list[Reading]) -> Inputs:
        assert self.shared is not None
        maps = [self.shared(torch.tensor(reading.patches, device=self.device)[None])[0] for reading in readings]
        return Inputs(maps, torch.from_numpy(np.stack([reading.summary for reading in readings])))

    @torch.no_grad()
    def inputs(self, image: Image.Image, crops: int = TEST_CROPS, seed: int = 0) -> Inputs:
        """One for each view of the photo that the preset takes."""
        views = framed(image, self.preset.framing, crops, seed, self.card.cropped_from)
        if isinstance(self.trunk, VitConfig):
            return self._reduced(self._scorer().look_at(views).readings or [])
        torch.set_num_threads(core_count())
        pixels = [_pixels(view, self.trunk) for view in views]
        if self.shared is None:
            return Inputs(pixels, torch.zeros(len(views), 0))
        batches = torch.stack(pixels).to(self.device).float().split(10)
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            maps = torch.cat([self.shared(batch) for batch in batches]).float().log1p()  # tames VGG's long tail
        return Inputs(list(maps), maps.mean((2, 3)))

    @torch.no_grad()
    def logits(self, inputs: Inputs) -> Tensor:
        """Each member's, from its mean P(high) over the views."""
        maps = [view.to(self.device) for view in inputs.maps]
        summaries = inputs.summaries.to(self.device).float()
        parts = [self.mna(maps[at : at + 10], summaries[at : at + 10]) for at in range(0, len(maps), 10)]
        return torch.cat(parts).sigmoid().mean(0).logit(1e-6)

    @torch.no_grad()
    def prediction(self, inputs: Inputs, shipped: Prediction) -> Prediction:
        logits = self.logits(inputs)
        merged = self.mna.merge(logits[None], torch.tensor([shipped.scenes], device=self.device))
        return shipped._replace(aesthetic=merged.item()).with_members(logits.sigmoid().tolist())

    def predict(self, features: Features) -> list[Prediction]:
        assert features.images is not None
        inputs: Iterable[Inputs] = map(self.inputs, features.images)
        reads_the_same_frame = isinstance(self.trunk, VitConfig) and self.preset.framing == Framing.WHOLE
        if features.readings and reads_the_same_frame:
            inputs = (self._reduced([reading]) for reading in features.readings)
        return [self.prediction(*pair) for pair in zip(inputs, features.predictions, strict=True)]
