"""What describes a trunk. Plain data, so that decoders and front ends can read it without torch."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class PassCost(NamedTuple):
    """What one forward pass costs, for the estimate that is given before training."""

    gigaflops: float
    map_bytes: float  # of the features that a frozen run keeps on disk


class Span(NamedTuple):
    """Bytes of one of a trunk's files, with their SHA-256. A file's spans cover it."""

    file: str
    start: int
    end: int
    digest: str
    is_for_text: bool = False  # so it can wait for the first search


@dataclass(frozen=True, kw_only=True)
class TrunkConfig:
    """A pretrained trunk: where its weights come from, and how it wants its pixels."""

    name: str  # what model cards store
    repository: str  # on Hugging Face
    revision: str
    spans: tuple[Span, ...]
    patch_size: int  # pixels across one cell of its map
    width: int  # channels of that cell
    mean: tuple[float, float, float]  # of red, green and blue, from 0 to 1
    std: tuple[float, float, float]
    fixed_cost: PassCost  # at 224 px
    whole_cost: PassCost  # on a whole 640×480 photo


@dataclass(frozen=True, kw_only=True)
class VitConfig(TrunkConfig):
    """A frozen vision transformer with a text tower, and the shipped heads that were fitted to it."""

    patch_budget: int  # about how many patches a photo of any shape is given
    statistics_layers: tuple[int, ...]  # counted from 1; the summary has their means and deviations
    map_layer: int  # the map has this layer and the last
    text_length: int  # tokens
    logit_scale: float  # from the cosine of a text and a photo to a logit
    peaks: Path  # the largest input of each linear layer's channels on some photos, to quantise it by
    heads: Path
    has_appeal_head: bool = False  # else each sub-network reads the summary too
    scene_prompts: int = 0  # how many its scene head holds

    @property
    def summary_width(self) -> int:
        return self.width * (1 + 2 * len(self.statistics_layers))
