import json

import pytest

from wholeframe.errors import WholeframeError
from wholeframe.inference.cards import CARD_FILE, FORMAT, ModelCard
from wholeframe.nets.presets import Preset

CARD = {"id": "a", "name": "mine", "preset": "taste", "trunk": "siglip-base-196", "format": FORMAT}


def without(name):
    return {key: value for key, value in CARD.items() if key != name}


def test_a_card_reads_back_as_it_was_saved(tmp_path):
    card = ModelCard("a", "é", Preset.VGG_PAD, "vgg16", False, "2024-06-01", 9, {"new": {"auc": None, "roc": [[0.5]]}})
    card.save(tmp_path)
    assert ModelCard.load(tmp_path) == card and ModelCard.load(tmp_path).preset is Preset.VGG_PAD


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (CARD | {"format": FORMAT + 1, "novelty": 1}, "newer Wholeframe"),
        (CARD | {"format": "1"}, "format: .*integer"),
        (CARD | {"preset": "nima"}, "preset: .*'taste'"),
        (CARD | {"trunk": "default"}, "trunk: .*'vgg16'"),
        (CARD | {"format": 1, "trunk": ["default"]}, "trunk: .*'vgg16'"),
        (CARD | {"labels": "9", "frozen": 1}, "frozen: .*boolean; labels: .*integer"),
        (CARD | {"metrics": []}, "metrics: .*dictionary"),
        (CARD | {"novelty": 1}, "novelty: .*not permitted"),
        (without("trunk"), "trunk: .*required"),
        (without("format"), "its format"),
        ([], "its format"),
    ],
)
def test_a_card_that_cannot_be_trusted_names_the_cause(tmp_path, values, cause):
    (tmp_path / CARD_FILE).write_text(json.dumps(values))
    with pytest.raises(WholeframeError, match=cause):
        ModelCard.load(tmp_path)
