import subprocess
import sys

import numpy as np
import pytest
import torch

from helpers import sample, save
from wholeframe import paths
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.torch_backend import TorchBackend, load_trunk
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.library.settings import change_settings
from wholeframe.progress import Progress

OPEN = Scorer.open  # before each test swaps it for the shared one


@pytest.fixture(scope="module")
def trunk():
    return load_trunk(DEFAULT_TRUNK, Progress())


def test_every_stream_of_the_int8_trunk_agrees_with_torch(scorer, trunk):
    images = [sample(index) for index in range(6)] + [sample().resize(size) for size in ((640, 40), (90, 640))]
    frames = [whole_frame(image) for image in images]
    fast, exact = scorer.read(frames), Scorer(DEFAULT_TRUNK, TorchBackend(trunk, "cpu")).read(frames)
    assert np.einsum("nd,nd->n", fast.summaries[:, :768], exact.summaries[:, :768]).min() > 0.98
    for first, second in zip(fast.predictions, exact.predictions, strict=True):
        assert first.aesthetic == pytest.approx(second.aesthetic, abs=0.06)


def test_a_score_does_not_depend_on_its_batch(trunk):
    sizes = [(300, 200), (200, 300), (300, 200), (200, 200), (300, 200)]
    images = [sample(index).resize(size) for index, size in enumerate(sizes)]
    scorer, batches = Scorer(DEFAULT_TRUNK, TorchBackend(trunk, "cpu")), []
    with trunk.register_forward_pre_hook(lambda _, inputs: batches.append(len(inputs[0]))):
        together = scorer.look_at(images).predictions
    assert batches == [3, 1, 1], "frames of one shape share a pass"
    for image, batched in zip(images, together, strict=True):
        (alone,) = scorer.look_at([image]).predictions
        # A batch changes the order of torch's sums, which can tip the rounding of a summary to half precision.
        assert np.hstack(batched) == pytest.approx(np.hstack(alone), abs=1e-4)


def test_a_score_does_not_depend_on_the_int8_stream_that_made_it(scorer):
    together = scorer.look_at([sample(index) for index in range(5)]).predictions
    assert scorer.look_at([sample(3)]).predictions == together[3:4]


@pytest.fixture
def open_on_a_gpu(trunk, monkeypatch):
    """With a stand-in for the GPU: the CPU, where `fault` sees each batch's output once the trunk has moved."""
    hooks, notices = [], []

    def open_with(fault):
        def move(backend, device):
            hooks.append(trunk.register_forward_hook(lambda _, inputs, output: fault(output)))

        monkeypatch.setattr(TorchBackend, "_move", move)
        monkeypatch.setattr("wholeframe.inference.torch_backend.load_trunk", lambda *_: trunk)
        monkeypatch.setattr("wholeframe.inference.scorer.best_device", lambda use_gpu: "cuda")
        return OPEN(True, progress := Progress(on_notice=notices.append)), progress, notices

    yield open_with
    for hook in hooks:
        hook.remove()


def unsupported(output):
    raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nCUDA kernel errors…")


@pytest.mark.parametrize(
    ("fault", "words"),
    [(unsupported, "no kernel image"), (lambda output: output._replace(summary=output.summary / 0), "wrong results")],
)
def test_a_gpu_that_fails_its_first_frame_gives_way_to_the_fast_cpu_path(open_on_a_gpu, fault, words):
    scorer, _, (notice,) = open_on_a_gpu(fault)
    assert scorer.backend.name == "CPU (int8)" and words in notice and notice.endswith("goes on with the CPU.")


def test_a_gpu_out_of_memory_halves_the_batch_and_then_gives_way_to_the_fast_cpu_path(open_on_a_gpu):
    tried, room, frames = [], [2], [np.zeros((32, 32, 3), np.uint8)] * 8

    def run_out(output):
        tried.append(len(output.summary))
        if tried[-1] > room[0]:
            raise torch.OutOfMemoryError("CUDA out of memory")

    scorer, progress, notices = open_on_a_gpu(run_out)
    assert len(scorer.read(frames, progress=progress).predictions) == 8
    assert tried[1:] == [8, 4, 2, 2, 2, 2] and scorer.backend.name == "NVIDIA GPU" and not notices
    room[0] = 0
    assert len(scorer.read(frames, progress=progress).predictions) == 8
    assert scorer.backend.name == "CPU (int8)" and len(notices) == 1 and "out of memory" in notices[0]


def test_scoring_crops_and_search_on_a_cpu_import_no_torch(cli, shoot):
    assert cli("search", "a cat", shoot).status == 0  # which has the graphs compiled
    script = (
        "import atexit, sys; from wholeframe_app.__main__ import main; atexit.register(lambda: print(*sys.modules))"
    )
    change_settings(paths.home() / "settings.json", use_gpu=False)
    for call in (["crop", save(shoot / "new.jpg")], ["search", "a cat", shoot]):
        done = subprocess.run([sys.executable, "-c", f"{script}; main()", *call], capture_output=True, check=True)
        assert b"numpy" in done.stdout.split() and b"torch" not in done.stdout.split()
