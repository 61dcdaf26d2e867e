"""Personal taste: a linear residual over the features in the catalog. It needs no torch."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from wholeframe.inference.cards import Features
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.signals import Prediction, logit


def taste_features(features: Features) -> np.ndarray:
    shipped = [(logit(prediction.aesthetic), logit(prediction.quality)) for prediction in features.predictions]
    return np.hstack([np.array(shipped, np.float32), features.summaries])


class Taste(NamedTuple):
    """A linear model of the logit of P(high), and how much technical faults still count beside it."""

    centre: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    strictness: np.ndarray

    @classmethod
    def load(cls, trunk: VitConfig, path: Path) -> "Taste":
        taste = cls(**load_file(path))
        inputs = trunk.summary_width + 2  # with the two shipped scores
        if [part.shape for part in taste] != [(inputs,), (inputs,), (1,), (1,)]:
            raise ValueError("the weights have the wrong shape")
        return taste

    def save(self, path: Path) -> None:
        save_file({name: np.asarray(part, np.float32) for name, part in self._asdict().items()}, path)

    def predict(self, features: Features) -> list[Prediction]:
        logits = (taste_features(features) - self.centre).astype(float) @ self.weights + self.bias
        probabilities = 0.5 + np.tanh(logits / 2) / 2  # the sigmoid, in a form that cannot overflow
        strictness = float(self.strictness.clip(0, 1)[0])
        return [
            prediction._replace(aesthetic=probability, strictness=strictness)
            for prediction, probability in zip(features.predictions, probabilities.tolist(), strict=True)
        ]
