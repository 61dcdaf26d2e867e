"""The shipped heads with the scene head or the aggregation layer retrained, applied to stored features."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from wholeframe.inference.cards import Evidence
from wholeframe.nets.heads import Heads, save_weights
from wholeframe.signals import Verdict
from wholeframe_resources import HEADS


def stored_tensors(evidence: Evidence) -> tuple[Tensor, Tensor]:
    """The sub-networks' logits and the scene probabilities."""
    subnets = torch.tensor([verdict.subnets for verdict in evidence.verdicts])
    return subnets.logit(1e-6), torch.tensor([verdict.scenes for verdict in evidence.verdicts])


class RetrainedHead:
    def __init__(self, preset: str, weights: Path | None = None) -> None:
        self._heads, self._of_scenes = Heads.load(HEADS), preset == "scene"
        head = self._heads.scene if self._of_scenes else self._heads.aesthetic.aggregation
        assert head is not None
        self.head: nn.Module = head
        if weights:
            head.load_state_dict(load_file(weights))

    def save(self, path: Path) -> None:
        save_weights(self.head, path)

    @torch.no_grad()
    def revise(self, evidence: Evidence) -> list[Verdict]:
        logits, scenes = stored_tensors(evidence)
        if self._of_scenes:
            scenes = self._heads.scene.probabilities(torch.tensor(evidence.summaries).float())
        merged = self._heads.aesthetic.merge(logits, scenes).tolist()
        return [
            verdict._replace(aesthetic=aesthetic, scenes=scene)
            for verdict, aesthetic, scene in zip(evidence.verdicts, merged, scenes.tolist(), strict=True)
        ]
