"""The trunk configurations.

Users' models name these, so a released one is never changed or removed: add another, and make that the default.
"""

from dataclasses import replace

from wholeframe.nets.trunk_config import PassCost, Span, TrunkConfig, VitConfig
from wholeframe_resources import FOLDER

WEIGHTS = "model.safetensors"
SIGLIP_196 = VitConfig(
    name="siglip-base-196",
    repository="google/siglip-base-patch16-224",
    revision="7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    spans=(
        Span("config.json", 0, 432, "cd85b3d28829722820bcb89a2cfbb4160e55fd359249a3044da724166a8d9688"),
        Span("tokenizer.json", 0, 2_399_357, "c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920", True),
        Span(WEIGHTS, 0, 48_448, "93601b71bb09953e038224f324bdd789dbef0ee9cd0591c8df0522ff7634522e"),
        Span(WEIGHTS, 48_448, 441_135_424, "9b4c6dbb7c7c8ab334bcfef5512c41fa61e9a02b088a650d848d15a432094244", True),
        Span(WEIGHTS, 441_135_424, 812_672_320, "89850951e5b57d1446b847d41cc1bbb5290aa0cf75d58d6df26b9ad3245cb632"),
    ),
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
    peaks=FOLDER / "peaks.npy",
    heads=FOLDER / "heads.safetensors",
)
# With this budget, 3:2 and 4:3 fall exactly on a grid of patches.
SIGLIP_104 = replace(
    SIGLIP_196,
    name="siglip-base-104",
    patch_budget=104,
    fixed_cost=PassCost(8, 3e4),
    whole_cost=PassCost(8, 3e4),
    heads=FOLDER / "heads-104.safetensors",
    has_appeal_head=True,
    scene_prompts=124,
)
VGG16 = TrunkConfig(
    name="vgg16",
    repository="timm/vgg16.tv_in1k",
    revision="b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
    spans=(Span(WEIGHTS, 0, 553_432_986, "57b026918159a6bf9faf8405c3a551903768e7138989d9c6224a14227203fad8"),),
    patch_size=16,
    width=512,
    mean=(0.485, 0.456, 0.406),
    std=(0.229, 0.224, 0.225),
    fixed_cost=PassCost(31, 2e5),
    whole_cost=PassCost(188, 1.3e6),
)
TRUNKS: dict[str, TrunkConfig] = {trunk.name: trunk for trunk in (SIGLIP_104, SIGLIP_196, VGG16)}

DEFAULT_TRUNK = SIGLIP_104  # reads every photo, and so makes the summaries in the catalog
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
