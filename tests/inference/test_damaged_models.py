import hashlib
from dataclasses import replace

import numpy as np
import pytest

from wholeframe.errors import ModelUnavailable
from wholeframe.inference.downloads import fetch
from wholeframe.inference.graphs import Graph, Part, graph_path, prepare
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.progress import Progress

WEIGHTS = bytes(range(256)) * 40
SMALL = replace(DEFAULT_TRUNK, files=(("model.safetensors", hashlib.sha256(WEIGHTS).hexdigest()),))
DAMAGE = [lambda data: data[: len(data) // 2], lambda data: data[:5000] + bytes(64) + data[5064:], lambda data: b""]


@pytest.fixture(autouse=True)
def own_models(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOLEFRAME_MODELS", str(tmp_path))


@pytest.fixture
def hub(monkeypatch):
    """What the next downloads will bring."""

    def download(repository, name, local_dir, **_):
        local_dir.mkdir(exist_ok=True)
        (local_dir / name).write_bytes(answers.pop(0))

    answers = []
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    return answers


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_download_is_fetched_again(hub, damage):
    hub += [WEIGHTS, WEIGHTS]
    notices = []
    file = fetch(SMALL, Progress()) / "model.safetensors"
    assert fetch(SMALL, Progress()) == file.parent and len(hub) == 1
    file.write_bytes(damage(WEIGHTS))
    fetch(SMALL, Progress(on_notice=notices.append))
    assert file.read_bytes() == WEIGHTS and "damaged" in notices[0]


def test_one_that_arrives_damaged_is_named(hub):
    hub += [WEIGHTS[:100], WEIGHTS]
    with pytest.raises(ModelUnavailable, match="damaged"):
        fetch(SMALL, Progress())
    assert (fetch(SMALL, Progress()) / "model.safetensors").read_bytes() == WEIGHTS


def test_a_damaged_graph_is_compiled_again():
    def scores():
        prepare(DEFAULT_TRUNK, [Part.WINDOWS], Progress())
        inputs = np.ones((128, 8, 12)), [1.5], [[0, 0, 1, 1], [0.1, 0.2, 0.7, 0.9]]
        return Graph(DEFAULT_TRUNK, Part.WINDOWS)(*(np.array(values, np.float32) for values in inputs))[0].tolist()

    before, graph = scores(), graph_path(DEFAULT_TRUNK, Part.WINDOWS)
    data = graph.read_bytes()
    graph.write_bytes(damaged := data[: len(data) // 2] + bytes(4096) + data[len(data) // 2 + 4096 :])
    assert scores() == before and graph.read_bytes() != damaged
