"""Any preset with sub-networks of its own, over either trunk, from pixels to a prediction."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn

from wholeframe.inference.backends import Backend
from wholeframe.inference.cards import Features, ModelCard
from wholeframe.inference.downloads import VGG16, fetch
from wholeframe.inference.framing import TEST_CROPS, framed, whole_frame
from wholeframe.nets import vgg
from wholeframe.nets.heads import Heads, save_weights
from wholeframe.nets.mna import MnaCnn, SubNetwork
from wholeframe.nets.presets import PRESETS, Framing
from wholeframe.nets.reducer import MAP_CHANNELS, MapReducer
from wholeframe.nets.siglip import TrunkOutput
from wholeframe.progress import Progress
from wholeframe.signals import SUMMARY_WIDTH, Prediction
from wholeframe.workers import core_count
from wholeframe_resources import HEADS

# Twice as fast for a frozen VGG-16 where the processor has it, and far slower where it is emulated.
_HAS_BFLOAT16 = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


class Inputs(NamedTuple):
    """What the sub-networks read: a frozen trunk's maps and summaries, or pixels where they have their own."""

    maps: list[Tensor]
    summaries: Tensor  # of width 0 beside pixels


def imagenet_weights(progress: Progress) -> dict[str, Tensor]:
    return load_file(fetch(VGG16, progress) / "model.safetensors")


def _pixels(image: Image.Image) -> Tensor:
    size = max(image.width, vgg.STRIDE), max(image.height, vgg.STRIDE)
    return torch.from_numpy(np.array(image.resize(size))).permute(2, 0, 1)


class Network(nn.Module):
    def __init__(self, card: ModelCard, backend: Callable[[], Backend], device: str) -> None:
        """The weights come from start() or load()."""
        super().__init__()
        self.card = card
        self.preset = PRESETS[card.preset]
        self.device = device
        self._backend = backend
        self.shared: MapReducer | vgg.VggTrunk | None = None
        if not card.frozen:
            channels = width = 0
        elif card.trunk == "default":
            self.shared = MapReducer()
            channels = MAP_CHANNELS
            width = SUMMARY_WIDTH
        else:
            self.shared = vgg.VggTrunk()
            channels = vgg.CHANNELS
            width = vgg.CHANNELS
        subnets = [
            SubNetwork.narrow(sizes, channels, width) if card.frozen else vgg.full_subnetwork(sizes)
            for sizes in self.preset.pools
        ]
        self.mna = MnaCnn(subnets, self.preset.scene_aware, width)

    def start(self, progress: Progress) -> "Network":
        if isinstance(self.shared, MapReducer):
            shipped = Heads.load(HEADS)
            self.shared = shipped.reducer
            if not self.preset.from_paper:
                self.mna = shipped.aesthetic
        elif self.shared:
            self.shared.take(imagenet_weights(progress))
        else:
            pretrained = imagenet_weights(progress)
            for subnet in self.mna.subnets:
                assert isinstance(subnet, SubNetwork)
                vgg.start_from_imagenet(subnet, pretrained)
        return self.to(self.device).eval()

    def load(self, weights: Path) -> "Network":
        self.load_state_dict(load_file(weights))
        return self.to(self.device).eval()

    def save(self, path: Path) -> None:
        save_weights(self, path)

    def _from_default_trunk(self, outputs: list[TrunkOutput]) -> Inputs:
        assert self.shared is not None
        maps = [self.shared(output.patches.to(self.device))[0] for output in outputs]
        return Inputs(maps, torch.cat([output.summary for output in outputs]))

    @torch.no_grad()
    def inputs(self, image: Image.Image, crops: int = TEST_CROPS, seed: int = 0) -> Inputs:
        """One for each view of the photo that the preset takes."""
        views = framed(image, self.preset.framing, crops, seed)
        if self.card.trunk == "default":
            return self._from_default_trunk(self._backend().run([whole_frame(view) for view in views]))
        torch.set_num_threads(core_count())
        pixels = [_pixels(view) for view in views]
        if self.shared is None:
            return Inputs(pixels, torch.zeros(len(views), 0))
        batches = torch.stack(pixels).to(self.device).float().split(10)
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            maps = torch.cat([self.shared(batch) for batch in batches]).float().log1p()  # tames VGG's long tail
        return Inputs(list(maps), maps.mean((2, 3)))

    @torch.no_grad()
    def logits(self, inputs: Inputs) -> Tensor:
        """Each sub-network's, from its mean P(high) over the views."""
        maps = [view.to(self.device) for view in inputs.maps]
        summaries = inputs.summaries.to(self.device).float()
        parts = [self.mna(maps[at : at + 10], summaries[at : at + 10]) for at in range(0, len(maps), 10)]
        return torch.cat(parts).sigmoid().mean(0).logit(1e-6)

    @torch.no_grad()
    def prediction(self, inputs: Inputs, shipped: Prediction) -> Prediction:
        logits = self.logits(inputs)
        merged = self.mna.merge(logits[None], torch.tensor([shipped.scenes], device=self.device))
        return shipped._replace(aesthetic=merged.item(), subnets=logits.sigmoid().tolist())

    def predict(self, features: Features) -> list[Prediction]:
        assert features.images is not None
        inputs: Iterable[Inputs] = map(self.inputs, features.images)
        if features.outputs and (self.card.trunk, self.preset.framing) == ("default", Framing.WHOLE):
            inputs = (self._from_default_trunk([output]) for output in features.outputs)
        return [self.prediction(*pair) for pair in zip(inputs, features.predictions, strict=True)]
