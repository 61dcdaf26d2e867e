"""A trained model on disk is a folder with a JSON card and safetensors weights. Nothing is pickled."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from wholeframe.errors import WholeframeError
from wholeframe.files import replace_with
from wholeframe.inference.trunks import DEFAULT_TRUNK, TRUNKS, lasting_name
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.signals import Prediction
from wholeframe.validation import one_of, validated

if TYPE_CHECKING:
    from PIL import Image

FORMAT = 2
CARD_FILE, WEIGHTS_FILE = "model.json", "weights.safetensors"


def _upgraded(values: Any, folder: Path) -> dict[str, Any]:
    """A card of any earlier format, in this one."""
    match values:
        case {"format": int(newer)} if newer > FORMAT:
            raise WholeframeError(f"The model in {folder} was made by a newer Wholeframe; please update.")
        case {"format": 1}:
            trunk = lasting_name(values.get("trunk", "default"))
            return values | {"format": FORMAT, "trunk": trunk, "cropped_from": 256}
        case {"format": _}:
            return values
    raise ValueError("it does not say its format")


@dataclass(frozen=True)
class ModelCard:
    """What a model is, what it learnt from and how it tested: all but its weights."""

    id: str
    name: str
    preset: Preset
    trunk: str = field(metadata=one_of(TRUNKS))  # the name of the configuration that it learnt from
    frozen: bool = True
    created: str = ""
    labels: int = 0
    metrics: dict[str, Any] = field(default_factory=dict)
    cropped_from: int = 0  # the short side that VGG-Crop scales a photo to, if it does not take the photo as it is
    format: int = FORMAT

    @property
    def on_former_trunk(self) -> bool:
        """Whether it builds on the shipped heads of a trunk that is no longer the default."""
        return isinstance(TRUNKS[self.trunk], VitConfig) and self.trunk != DEFAULT_TRUNK.name

    @property
    def needs_pixels(self) -> bool:
        """Otherwise it works from what the catalog stores."""
        return self != SHIPPED and (PRESETS[self.preset].has_subnetworks or self.on_former_trunk)

    def save(self, folder: Path) -> None:
        replace_with(folder / CARD_FILE, json.dumps(asdict(self), indent=1).encode())

    @classmethod
    def load(cls, folder: Path) -> "ModelCard":
        try:
            return validated(cls, _upgraded(json.loads((folder / CARD_FILE).read_bytes()), folder))
        except FileNotFoundError as error:
            raise WholeframeError(f"{folder} is not an exported model: it has no {CARD_FILE}.") from error
        except (OSError, ValueError) as error:
            raise WholeframeError(f"{folder} holds no readable {CARD_FILE}: {error}.") from error


SHIPPED = ModelCard("default", "default", Preset.AESTHETIC, DEFAULT_TRUNK.name)


class Reading(NamedTuple):
    """What a trunk and its shipped heads make of one frame. The two maps come only if they are asked for."""

    prediction: Prediction
    summary: np.ndarray  # in half precision
    patches: np.ndarray | None = None  # (rows, columns, channels) of the trunk
    feature_map: np.ndarray | None = None  # (channels, rows, columns) as the heads read it


class Features(NamedTuple):
    """What the shipped model made of some photos, for a trained one to build on."""

    predictions: list[Prediction]
    summaries: np.ndarray
    readings: list[Reading] | None = None  # with their maps
    images: "list[Image.Image] | None" = None


class Model(Protocol):
    """Turns the shipped model's features into predictions of its own."""

    def predict(self, features: Features) -> list[Prediction]: ...


class ShippedModel:
    """The model that comes with Wholeframe, whose predictions the features already hold."""

    def predict(self, features: Features) -> list[Prediction]:
        return features.predictions
