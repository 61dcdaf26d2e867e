"""The trunk configurations.

Users' models name these, so a released one is never changed or removed: add another, and make that the default.
"""

from wholeframe.nets.trunk_config import PassCost, TrunkConfig, VitConfig
from wholeframe_resources import FOLDER

SIGLIP_196 = VitConfig(
    name="siglip-base-196",
    repository="google/siglip-base-patch16-224",
    revision="7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    files=("config.json", "tokenizer.json", "model.safetensors"),
    megabytes=815,
    patch_size=16,
    width=768,
    mean=(0.5, 0.5, 0.5),
    std=(0.5, 0.5, 0.5),
    fixed_cost=PassCost(15, 6e4),
    whole_cost=PassCost(15, 6e4),
    patch_budget=196,
    statistics_layers=(3, 9),
    map_layer=7,
    text_length=64,
    logit_scale=117,
    heads=FOLDER / "heads.safetensors",
)
VGG16 = TrunkConfig(
    name="vgg16",
    repository="timm/vgg16.tv_in1k",
    revision="b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
    files=("model.safetensors",),
    megabytes=553,
    patch_size=16,
    width=512,
    mean=(0.485, 0.456, 0.406),
    std=(0.229, 0.224, 0.225),
    fixed_cost=PassCost(31, 2e5),
    whole_cost=PassCost(188, 1.3e6),
)
TRUNKS: dict[str, TrunkConfig] = {trunk.name: trunk for trunk in (SIGLIP_196, VGG16)}

DEFAULT_TRUNK = SIGLIP_196  # reads every photo, and so makes the summaries in the catalog
# What new models can be trained on, by the word that users type and are shown.
TRUNK_CHOICES: dict[str, TrunkConfig] = {"vgg16": VGG16, "default": DEFAULT_TRUNK}
# What version 0.1 wrote in cards and requests as "default", whichever trunk is the default now.
FIRST_DEFAULT = SIGLIP_196


def shown_name(name: str) -> str:
    """The word that users know a configuration by."""
    return next((word for word, trunk in TRUNK_CHOICES.items() if trunk.name == name), name)


def lasting_name(stored: str) -> str:
    """The configuration that a card or a request means by this name."""
    return FIRST_DEFAULT.name if stored == "default" else stored
