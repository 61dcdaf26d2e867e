"""Models that version 0.1 trained must open whole, and predict as they did there.

Each file in released/ has a real model's card and the layout of its tensors, and what version 0.1 predicted for PHOTO
once those tensors were filled from a seed. The trunks ran in fp32, which unlike int8 agrees between processors.
"""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
from safetensors.numpy import save_file

from helpers import sample
from seeded_weights import seeded_weights
from wholeframe.inference.cards import CARD_FILE, FORMAT, WEIGHTS_FILE
from wholeframe.inference.loading import load_model
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.torch_backend import TorchBackend, load_trunk
from wholeframe.inference.trunks import SIGLIP_196
from wholeframe.nets import vgg
from wholeframe.progress import Progress

RELEASED = {file.stem: json.loads(file.read_bytes()) for file in sorted(Path(__file__).parent.glob("released/*.json"))}
PHOTO = sample(1).resize((150, 100))
NARROWED = "mna-cnn-scene-full"  # whose five networks would take 3 GB with their 4096 hidden units


@pytest.fixture(scope="module")
def backend():
    return TorchBackend(load_trunk(SIGLIP_196, Progress()), "cpu")


@pytest.fixture
def install(library, backend, monkeypatch):
    """Leaves a model's folder in the home folder as the release did, and returns its card."""
    monkeypatch.setattr("wholeframe.inference.networks._HAS_BFLOAT16", False)
    monkeypatch.setattr(Scorer, "open", lambda use_gpu, progress, trunk: Scorer(trunk, backend))

    def install(kind):
        stored, tensors = RELEASED[kind]["card"], RELEASED[kind]["tensors"]
        if kind == NARROWED:
            monkeypatch.setattr(vgg, "HIDDEN", 32)
            tensors = {name: layout.replace(" 4096", " 32") for name, layout in tensors.items()}
        (folder := library.home / "models" / stored["id"]).mkdir()
        (folder / CARD_FILE).write_text(json.dumps(stored))
        save_file(seeded_weights(tensors), folder / WEIGHTS_FILE)
        return library.models.named(kind)

    return install


def assert_predicts_as_released(store, card, default):
    model = load_model(card, store.weights(card), lambda: default, use_gpu=False)
    (prediction,) = model.predict(default.look_at([PHOTO]))
    for name, expected in RELEASED[card.name]["prediction"].items():
        assert getattr(prediction, name) == pytest.approx(expected, abs=2e-4), name


@pytest.mark.parametrize("kind", RELEASED)
def test_a_released_model_opens_whole_and_predicts_as_it_did(library, install, backend, kind):
    card, stored = install(kind), RELEASED[kind]["card"]
    trunk = {"default": "siglip-base-196", "vgg16": "vgg16"}[stored["trunk"]]
    assert asdict(card) == stored | {"format": FORMAT, "trunk": trunk, "cropped_from": 256}
    assert_predicts_as_released(library.models, card, Scorer(SIGLIP_196, backend))


@pytest.mark.parametrize("kind", ["taste", "scene", "aggregation", "aesthetic", "mna-cnn-default", "vgg-pad-default"])
def test_it_keeps_its_own_trunk_beside_todays_default(library, install, scorer, kind):
    card = install(kind)
    assert card.needs_pixels, "the catalog's summaries are another trunk's"
    assert_predicts_as_released(library.models, card, scorer)


def test_they_are_listed_as_they_were(cli, install):
    for kind in ("taste", "spp-cnn-vgg16"):
        install(kind)
    lines = cli("models", "list", "--format", "jsonl").lines
    assert [(line["name"], line["preset"], line["trunk"], line["labels"]) for line in lines] == [
        ("default", "default", "default", None),
        ("taste", "taste", "siglip-base-196", 12),
        ("spp-cnn-vgg16", "spp-cnn", "vgg16", 12),
    ]
