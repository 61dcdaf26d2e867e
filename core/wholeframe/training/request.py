"""What is to be trained, from which labels, and with which settings."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from wholeframe.files import replace_with
from wholeframe.inference.cards import ModelCard
from wholeframe.inference.trunks import DEFAULT_TRUNK, FIRST_DEFAULT, TRUNKS, lasting_name
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.nets.trunk_config import TrunkConfig, VitConfig
from wholeframe.training.options import LabelSource, Optimiser
from wholeframe.validation import one_of, validated


@dataclass(frozen=True)
class Request:
    """One training run's settings. Where one is None, the preset decides."""

    preset: Preset = Preset.TASTE
    source: LabelSource = LabelSource.MARKS
    path: str = ""  # for marks, empty means the whole catalog
    test_list: str = ""
    delta: float = 0.0
    trunk: str = field(default=DEFAULT_TRUNK.name, metadata=one_of(TRUNKS))
    frozen: bool = True
    epochs: int | None = None
    optimiser: Optimiser = Optimiser.ADAMW
    learning_rate: float | None = None
    batch_size: int | None = None
    seed: int = 0

    @property
    def card(self) -> ModelCard:
        return ModelCard("", "unnamed", self.preset, self.trunk, self.frozen)

    @property
    def epoch_count(self) -> int:
        return self.epochs or PRESETS[self.preset].epochs

    @property
    def key(self) -> str:
        """Names the run's folder. Were its spelling to change, unfinished runs would lose their checkpoints."""
        plain = json.loads(json.dumps(asdict(self)))
        if self.trunk == FIRST_DEFAULT.name:
            plain["trunk"] = "default"
        return "Request(" + ", ".join(f"{name}={value!r}" for name, value in plain.items()) + ")"

    def on_trunk(self, trunk: TrunkConfig, frozen: bool) -> "Request":
        """As far as it can be: only the paper's presets have a choice, and a vision transformer is always frozen."""
        if not PRESETS[self.preset].from_paper:
            trunk = DEFAULT_TRUNK
        return replace(self, trunk=trunk.name, frozen=frozen or isinstance(trunk, VitConfig))

    def save(self, path: Path) -> None:
        replace_with(path, json.dumps(asdict(self)).encode())

    @classmethod
    def load(cls, path: Path) -> "Request":
        """Raises ValueError if the file is damaged."""
        values = json.loads(path.read_bytes())
        if isinstance(values, dict) and "trunk" in values:
            values["trunk"] = lasting_name(values["trunk"])
        request = validated(cls, values)
        return request.on_trunk(TRUNKS[request.trunk], request.frozen)
