"""Everything that can be trained. Plain data, so that front ends can list it without torch."""

from typing import NamedTuple

from wholeframe.signals import POOL_SIZES

TRUNKS = ("default", "vgg16")
_FIVE = tuple((size,) for size in POOL_SIZES)
_FIXED = ((7,),)  # VGG-16's own last pooling, on its 224 px input


class Preset(NamedTuple):
    title: str
    about: str
    epochs: int
    pools: tuple[tuple[int, ...], ...] = ()  # for each sub-network; none for a head over stored features
    framing: str = "whole"  # or crop, scale or pad
    scene_aware: bool = False
    from_paper: bool = True


PRESETS = {
    "taste": Preset("My taste", "Bends the ranking towards what you like. Takes seconds.", 1, from_paper=False),
    "aesthetic": Preset(
        "Aesthetic model",
        "Retrains the five sub-networks and their aggregation layer. Wants hundreds of labels.",
        12,
        _FIVE,
        scene_aware=True,
        from_paper=False,
    ),
    "scene": Preset("Scene model", "Corrects the seven scene classes.", 40, from_paper=False),
    "aggregation": Preset(
        "Aggregation layer", "Relearns which sub-network to trust in which scene.", 60, from_paper=False
    ),
    "mna-cnn": Preset("MNA-CNN", "Five sub-networks on the whole frame, averaged.", 10, _FIVE),
    "mna-cnn-scene": Preset("MNA-CNN-Scene", "The same, merged by scene.", 10, _FIVE, scene_aware=True),
    "spp-cnn": Preset("SPP-CNN", "Baseline: one network with a pyramid of poolings.", 10, (POOL_SIZES,)),
    "vgg-crop": Preset("VGG-Crop", "Baseline: random 224 px crops.", 10, _FIXED, "crop"),
    "vgg-scale": Preset("VGG-Scale", "Baseline: the photo squashed to 224 px.", 10, _FIXED, "scale"),
    "vgg-pad": Preset("VGG-Pad", "Baseline: the photo padded to 224 px.", 10, _FIXED, "pad"),
}
EXPERIMENT = ("vgg-crop", "vgg-scale", "vgg-pad", "spp-cnn", "mna-cnn")  # the rows of the paper's Table 2
