"""Runs a model that learnt from a trunk which is no longer the default."""

from collections.abc import Callable

from wholeframe.inference.cards import Features, Model
from wholeframe.inference.scorer import Scorer
from wholeframe.signals import Prediction


class OnFormerTrunk:
    """Reads the photos again with the model's own trunk and heads, since the default's features mean nothing to it."""

    def __init__(self, model: Model, scorer: Callable[[], Scorer]) -> None:
        self._model = model
        self._scorer = scorer

    def predict(self, features: Features) -> list[Prediction]:
        assert features.images is not None
        own = self._model.predict(self._scorer().look_at(features.images))
        return [
            prediction._replace(composition=shipped.composition, appeal=shipped.appeal)
            for prediction, shipped in zip(own, features.predictions, strict=True)
        ]
