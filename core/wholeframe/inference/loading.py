"""From a trained model's card and weights to the model. Only those that need torch import it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from wholeframe.errors import WholeframeError
from wholeframe.inference.cards import Model, ModelCard
from wholeframe.inference.taste import Taste
from wholeframe.inference.trunks import TRUNKS
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress

if TYPE_CHECKING:
    from wholeframe.inference.scorer import Scorer


def _build(card: ModelCard, weights: Path, scorer: "Callable[[], Scorer]", use_gpu: bool) -> Model:
    trunk = TRUNKS[card.trunk]
    if PRESETS[card.preset].has_subnetworks:
        from wholeframe.inference.backends import best_device
        from wholeframe.inference.networks import Network

        return Network(card, scorer, best_device(use_gpu)).load(weights)
    if not isinstance(trunk, VitConfig):
        raise ValueError(f"a model of the preset {card.preset} cannot run on {trunk.name}")
    if card.preset == Preset.TASTE:
        return Taste.load(trunk, weights)
    from wholeframe.inference.retrained import RetrainedHead

    return RetrainedHead(trunk, card.preset, weights)


def _build_on_former_trunk(card: ModelCard, weights: Path, use_gpu: bool) -> Model:
    from wholeframe.inference.former_trunk import OnFormerTrunk
    from wholeframe.inference.scorer import Scorer

    trunk = TRUNKS[card.trunk]
    assert isinstance(trunk, VitConfig)
    scorer = cache(lambda: Scorer.open(use_gpu, Progress(), trunk))
    return OnFormerTrunk(_build(card, weights, scorer, use_gpu), scorer)


def load_model(card: ModelCard, weights: Path, scorer: "Callable[[], Scorer]", use_gpu: bool) -> Model:
    """`scorer` runs the default trunk."""
    try:
        if card.on_former_trunk:
            return _build_on_former_trunk(card, weights, use_gpu)
        return _build(card, weights, scorer, use_gpu)
    except (OSError, SafetensorError, RuntimeError, ValueError, TypeError) as error:
        reason = str(error).splitlines()[0].rstrip(":")
        raise WholeframeError(f"The weights of the model “{card.name}” cannot be used: {reason}.") from error


def check_finite(weights: Path) -> None:
    if not all(np.isfinite(values).all() for values in load_file(weights).values()):
        raise WholeframeError(f"The weights in {weights.parent} are not all numbers.")
