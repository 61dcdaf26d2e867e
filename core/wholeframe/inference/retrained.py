"""The shipped heads with the scene head or the aggregation layer retrained, applied to stored features."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from wholeframe.inference.cards import Features
from wholeframe.nets.heads import Heads, save_weights
from wholeframe.nets.presets import Preset
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.signals import Prediction


def stored_tensors(features: Features) -> tuple[Tensor, Tensor]:
    """The logits that the aggregation layer merges, and the scene probabilities."""
    members = [[*one.subnets, *([] if one.appeal is None else [one.appeal])] for one in features.predictions]
    return torch.tensor(members).logit(1e-6), torch.tensor([prediction.scenes for prediction in features.predictions])


class RetrainedHead:
    """A model that replaces one of the shipped heads, `head`, and keeps the others."""

    def __init__(self, trunk: VitConfig, preset: Preset, weights: Path | None = None) -> None:
        self._heads = Heads.load(trunk)
        self._of_scenes = preset == Preset.SCENE
        head = self._heads.scene if self._of_scenes else self._heads.aesthetic.aggregation
        assert head is not None
        self.head: nn.Module = head
        if weights:
            head.load_state_dict(load_file(weights))

    def save(self, path: Path) -> None:
        save_weights(self.head, path)

    @torch.no_grad()
    def predict(self, features: Features) -> list[Prediction]:
        logits, scenes = stored_tensors(features)
        if self._of_scenes:
            scenes = self._heads.scene.probabilities(torch.tensor(features.summaries).float())
        merged = self._heads.aesthetic.merge(logits, scenes).tolist()
        return [
            prediction._replace(aesthetic=aesthetic, scenes=scene)
            for prediction, aesthetic, scene in zip(features.predictions, merged, scenes.tolist(), strict=True)
        ]
