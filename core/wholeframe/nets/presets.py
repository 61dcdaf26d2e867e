"""Everything that can be trained. Plain data, so that front ends can list it without torch."""

from enum import StrEnum
from typing import NamedTuple

from wholeframe.signals import POOL_SIZES

_FIVE = tuple((size,) for size in POOL_SIZES)
_FIXED = ((7,),)  # VGG-16's own last pooling, on its 224 px input


class Preset(StrEnum):
    """A kind of model. The values are stored in model cards and typed on the command line."""

    TASTE = "taste"
    AESTHETIC = "aesthetic"
    SCENE = "scene"
    AGGREGATION = "aggregation"
    MNA_CNN = "mna-cnn"
    MNA_CNN_SCENE = "mna-cnn-scene"
    SPP_CNN = "spp-cnn"
    VGG_CROP = "vgg-crop"
    VGG_SCALE = "vgg-scale"
    VGG_PAD = "vgg-pad"


class Framing(StrEnum):
    """How a photo is fitted to a network: as it is, or cropped, squashed or padded to a fixed square."""

    WHOLE = "whole"
    CROP = "crop"
    SCALE = "scale"
    PAD = "pad"


class PresetConfig(NamedTuple):
    """A preset's network, its default training length, and the words that describe it."""

    title: str
    about: str
    epochs: int
    pools: tuple[tuple[int, ...], ...] = ()  # for each sub-network; none for a head over stored features
    framing: Framing = Framing.WHOLE
    scene_aware: bool = False
    from_paper: bool = True

    @property
    def has_subnetworks(self) -> bool:
        return bool(self.pools)


PRESETS = {
    Preset.TASTE: PresetConfig(
        "My taste", "Bends the ranking towards what you like. Takes seconds.", 1, from_paper=False
    ),
    Preset.AESTHETIC: PresetConfig(
        "Aesthetic model",
        "Retrains the five sub-networks and their aggregation layer. Wants hundreds of labels.",
        12,
        _FIVE,
        scene_aware=True,
        from_paper=False,
    ),
    Preset.SCENE: PresetConfig("Scene model", "Corrects the seven scene classes.", 40, from_paper=False),
    Preset.AGGREGATION: PresetConfig(
        "Aggregation layer", "Relearns which sub-network to trust in which scene.", 60, from_paper=False
    ),
    Preset.MNA_CNN: PresetConfig("MNA-CNN", "Five sub-networks on the whole frame, averaged.", 10, _FIVE),
    Preset.MNA_CNN_SCENE: PresetConfig("MNA-CNN-Scene", "The same, merged by scene.", 10, _FIVE, scene_aware=True),
    Preset.SPP_CNN: PresetConfig("SPP-CNN", "Baseline: one network with a pyramid of poolings.", 10, (POOL_SIZES,)),
    Preset.VGG_CROP: PresetConfig("VGG-Crop", "Baseline: random 224 px crops.", 10, _FIXED, Framing.CROP),
    Preset.VGG_SCALE: PresetConfig("VGG-Scale", "Baseline: the photo squashed to 224 px.", 10, _FIXED, Framing.SCALE),
    Preset.VGG_PAD: PresetConfig("VGG-Pad", "Baseline: the photo padded to 224 px.", 10, _FIXED, Framing.PAD),
}
# The rows of the paper's Table 2.
EXPERIMENT = (Preset.VGG_CROP, Preset.VGG_SCALE, Preset.VGG_PAD, Preset.SPP_CNN, Preset.MNA_CNN)
