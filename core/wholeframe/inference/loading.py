"""From a trained model's card and weights to the model. Only those that need torch import it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from wholeframe.errors import WholeframeError
from wholeframe.inference.cards import Model, ModelCard
from wholeframe.inference.taste import Taste
from wholeframe.nets.presets import PRESETS, Preset

if TYPE_CHECKING:
    from wholeframe.inference.backends import Backend


def load_model(card: ModelCard, weights: Path, backend: "Callable[[], Backend]", use_gpu: bool) -> Model:
    try:
        if card.preset == Preset.TASTE:
            return Taste.load(weights)
        from wholeframe.inference.backends import best_device
        from wholeframe.inference.networks import Network
        from wholeframe.inference.retrained import RetrainedHead

        if not PRESETS[card.preset].has_subnetworks:
            return RetrainedHead(card.preset, weights)
        return Network(card, backend, best_device(use_gpu)).load(weights)
    except (OSError, SafetensorError, RuntimeError, ValueError, TypeError) as error:
        reason = str(error).splitlines()[0].rstrip(":")
        raise WholeframeError(f"The weights of the model “{card.name}” cannot be used: {reason}.") from error


def check_finite(weights: Path) -> None:
    if not all(np.isfinite(values).all() for values in load_file(weights).values()):
        raise WholeframeError(f"The weights in {weights.parent} are not all numbers.")
