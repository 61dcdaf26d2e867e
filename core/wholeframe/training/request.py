"""What is to be trained, from which labels, and with which settings."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from wholeframe.files import replace_with
from wholeframe.inference.cards import ModelCard
from wholeframe.inference.trunks import DEFAULT_TRUNK, FIRST_DEFAULT, TRUNKS
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.nets.trunk_config import TrunkConfig, VitConfig
from wholeframe.training.options import LabelSource, Optimiser


@dataclass(frozen=True)
class Request:
    """One training run's settings. Where one is None, the preset decides."""

    preset: Preset = Preset.TASTE
    source: LabelSource = LabelSource.MARKS
    path: str = ""  # for marks, empty means the whole catalog
    test_list: str = ""
    delta: float = 0.0
    trunk: str = DEFAULT_TRUNK.name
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
        values = json.loads(path.read_bytes())
        enums = {"preset": Preset, "source": LabelSource, "optimiser": Optimiser}
        if values["trunk"] == "default":
            values["trunk"] = FIRST_DEFAULT.name
        request = cls(**values | {name: kind(values[name]) for name, kind in enums.items()})
        return request.on_trunk(TRUNKS[request.trunk], request.frozen)
