"""What is measured in a photo, in the form in which every layer passes it on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wholeframe.fields import Analyser, Between, Field, Kind, OneOf, Order, declare, declared
from wholeframe.geometry import Box

SCENES = ("human", "plant", "architecture", "landscape", "static", "animal", "night")
EMBEDDING_WIDTH = 768
IDENTITY_WIDTH = 256  # of a face's embedding
POOL_SIZES = (12, 9, 6, 4, 2)
LOGIT_SPREAD = 1.3  # the deviation of the logit of P(high) over ordinary photos
EYES_CLOSED_FROM = SMILING_FROM = 0.5
SOFT_BELOW = 0.36

TRUNK = Analyser("trunk", 2)  # with the heads over it; each model has its own predictions
FACES = Analyser("faces", 2)
DETAIL = Analyser("detail", 1)
TONES = Analyser("tones", 1)


@dataclass
class Signals:
    """Every signal of a photo. None is unknown."""

    score: float | None = declare(
        Field(
            "Score",
            sort=Order.HIGH_FIRST,
            filters={f"Score {score} or more": Between(score) for score in range(90, 0, -10)},
        )
    )
    aesthetic: float | None = declare(Field("Aesthetics", sort=Order.HIGH_FIRST, bar=True, analyser=TRUNK))
    composition: float | None = declare(Field("Composition", sort=Order.HIGH_FIRST, bar=True, analyser=TRUNK))
    appeal: float | None = declare(Field("Appeal", sort=Order.HIGH_FIRST, bar=True, analyser=TRUNK))
    quality: float | None = declare(Field("Quality", sort=Order.HIGH_FIRST, bar=True, analyser=TRUNK))
    strictness: float | None = declare(Field("Strictness", printed=False, analyser=TRUNK))
    scene: str | None = declare(
        Field(
            "Scene",
            Kind.CHOICE,
            SCENES,
            sort=Order.LOW_FIRST,
            filters={scene.title(): OneOf(scene) for scene in SCENES},
            analyser=TRUNK,
        )
    )
    sharpness: float | None = declare(Field("Sharpness", sort=Order.HIGH_FIRST, bar=True, analyser=DETAIL))
    noise: float | None = declare(Field("Noise", printed=False, analyser=DETAIL))
    tone: float | None = declare(Field("Mean tone", printed=False, analyser=TONES))
    blown: float | None = declare(Field("Share that is blown", printed=False, analyser=TONES))
    face_count: int | None = declare(
        Field(
            "Faces",
            Kind.COUNT,
            sort=Order.HIGH_FIRST,
            filters={"With faces": Between(1), "No faces": OneOf(0)},
            alias="faces",
            analyser=FACES,
        )
    )
    eyes_closed: float | None = declare(Field("Eyes closed", sort=Order.HIGH_FIRST, analyser=FACES))


SIGNALS = declared(Signals)
ANALYSERS = tuple(dict.fromkeys(field.analyser for field in SIGNALS.values() if field.analyser))


def signals_of(analyser: Analyser) -> list[str]:
    return [name for name, field in SIGNALS.items() if field.analyser == analyser]


class Face(NamedTuple):
    """One face in a photo."""

    box: Box
    eyes: Sequence[float]  # x and y of each, as fractions of the photo
    subject: bool  # not a bystander
    closed: float | None = None
    sharpness: float | None = None
    smile: float | None = None
    person: int | None = None  # once it has been grouped


class Prediction(NamedTuple):
    """What a model makes of a photo."""

    aesthetic: float
    quality: float
    subnets: Sequence[float]
    scenes: Sequence[float]
    strictness: float = 1.0  # how much technical faults count; only a personal taste lowers it
    composition: float | None = None
    appeal: float | None = None

    @classmethod
    def from_row(cls, row: Sequence[float]) -> "Prediction":
        """From what the shipped heads give."""
        aesthetic, quality, *rest = row
        return cls(aesthetic, quality, (), rest[: len(SCENES)]).with_members(rest[len(SCENES) :])

    def with_members(self, members: Sequence[float]) -> "Prediction":
        """With each sub-network's P(high), and then the appeal head's. Without that, they judge more than framing."""
        subnets, appeal = members[: len(POOL_SIZES)], members[len(POOL_SIZES) :]
        if not appeal:
            return self._replace(subnets=subnets)
        return self._replace(subnets=subnets, composition=sum(subnets) / len(subnets), appeal=appeal[0])

    @property
    def scene(self) -> str:
        return SCENES[list(self.scenes).index(max(self.scenes))]


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))


def sigmoid(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2
