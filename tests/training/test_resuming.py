import hashlib
import json

import pytest

from wholeframe.errors import Cancelled
from wholeframe.inference.trunks import FIRST_DEFAULT
from wholeframe.jobs import training
from wholeframe.jobs.labelling import gather
from wholeframe.nets.presets import Preset
from wholeframe.progress import Progress
from wholeframe.training.options import LabelSource
from wholeframe.training.request import Request
from wholeframe.training.runner import run_training

# As version 0.1 wrote a request to its file, and as it spelt one in the name of the run's folder.
RELEASED_FILE = (
    '{"preset": "spp-cnn", "source": "ava", "path": %s, "test_list": "", "delta": 0.0, "trunk": "default", '
    '"frozen": true, "epochs": 6, "optimiser": "adamw", "learning_rate": null, "batch_size": null, "seed": 0}'
)
RELEASED_KEY = (
    "Request(preset='spp-cnn', source='ava', path=%r, test_list='', delta=0.0, trunk='default', "
    "frozen=True, epochs=6, optimiser='adamw', learning_rate=None, batch_size=None, seed=0)"
)


def stop_at_third(step):
    if step.detail and step.detail["epoch"] == 3:
        raise Cancelled


def test_a_cancelled_run_resumes_to_the_same_model(library, ava, tmp_path):
    request = Request(Preset.AGGREGATION, LabelSource.AVA, str(ava), epochs=6)
    data, epochs = gather(library, request, Progress()).data, []
    with pytest.raises(Cancelled):
        run_training(request, data, tmp_path / "cut", False, Progress(stop_at_third))
    run_training(request, data, tmp_path / "cut", False, Progress(lambda step: step.detail or epochs.append(step.done)))
    run_training(request, data, tmp_path / "whole", False, Progress())
    assert min(epochs) == 300
    assert (tmp_path / "cut/weights.safetensors").read_bytes() == (tmp_path / "whole/weights.safetensors").read_bytes()


def test_a_run_that_the_release_left_goes_on_from_its_checkpoint(library, ava):
    request = Request(Preset.SPP_CNN, LabelSource.AVA, str(ava), trunk=FIRST_DEFAULT.name, epochs=6)
    gathered, steps = gather(library, request, Progress()), []
    labels = [(photo.path, photo.stamp) for photo in gathered.photos], gathered.data.values.tolist()
    key = f"({RELEASED_KEY % str(ava)}, {labels!r}, {gathered.data.held_back.tolist()!r})"
    folder = library.home / "training" / hashlib.sha256(key.encode()).hexdigest()[:12]
    with pytest.raises(Cancelled):
        run_training(request, gathered.data, folder, False, Progress(stop_at_third))
    (folder / "request.json").write_text(RELEASED_FILE % json.dumps(str(ava)))

    ((found, _),) = training.unfinished(library)
    assert found == request and found.preset is Preset.SPP_CNN
    _, used = training.train(library, found, gathered, Progress(steps.append))
    assert used == folder and min(step.done for step in steps if step.as_share and not step.detail) == 300


def test_one_that_built_on_the_releases_heads_starts_again_on_todays(library):
    (folder := library.home / "training/left").mkdir(parents=True)
    (folder / "request.json").write_text((RELEASED_FILE % '""').replace("spp-cnn", "aggregation"))
    ((found, _),) = training.unfinished(library)
    assert found == Request(Preset.AGGREGATION, LabelSource.AVA, epochs=6) and "'default'" not in found.key


def test_a_damaged_request_is_not_offered(library):
    for name, text in (("cut", '{"preset": "tas'), ("unknown", '{"preset": "nima"}'), ("whole", RELEASED_FILE % '""')):
        (folder := library.home / "training" / name).mkdir(parents=True)
        (folder / "request.json").write_text(text)
    assert [folder.name for _, folder in training.unfinished(library)] == ["whole"]
