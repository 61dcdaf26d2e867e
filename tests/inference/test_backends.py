import numpy as np
import pytest
import torch

from helpers import sample
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.torch_backend import TorchBackend, load_trunk
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.progress import Progress


@pytest.fixture(scope="module")
def trunk():
    return load_trunk(DEFAULT_TRUNK, Progress())


def test_every_stream_of_the_int8_trunk_agrees_with_torch(scorer, trunk):
    images = [sample(index) for index in range(6)] + [sample().resize(size) for size in ((640, 40), (90, 640))]
    frames = [whole_frame(image) for image in images]
    fast, exact = scorer.read(frames), Scorer(DEFAULT_TRUNK, TorchBackend(trunk, "cpu", print)).read(frames)
    assert np.einsum("nd,nd->n", fast.summaries[:, :768], exact.summaries[:, :768]).min() > 0.98
    for first, second in zip(fast.predictions, exact.predictions, strict=True):
        assert first.aesthetic == pytest.approx(second.aesthetic, abs=0.06)


def test_a_score_does_not_depend_on_its_batch(trunk):
    sizes = [(300, 200), (200, 300), (300, 200), (200, 200), (300, 200)]
    images = [sample(index).resize(size) for index, size in enumerate(sizes)]
    scorer, batches = Scorer(DEFAULT_TRUNK, TorchBackend(trunk, "cpu", print)), []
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


def test_a_gpu_out_of_memory_halves_the_batch_and_then_leaves_for_the_cpu(trunk):
    class FullGpu(TorchBackend):
        """Believes that it is on a GPU until it moves."""

        def _move(self, device):
            super()._move("cpu")
            self._device = "meta" if device == "cuda" else device  # stands for a GPU: tensors can be sent to it

    def run_or_fail(pixels):
        if pixels.device.type == "meta":
            tried.append(len(pixels))
            raise torch.OutOfMemoryError("CUDA out of memory")
        return trunk(pixels)

    tried, notices = [], []
    run_or_fail.to = trunk.to
    outputs = FullGpu(run_or_fail, "cuda", notices.append).run([np.zeros((32, 32, 3), np.uint8)] * 4)
    assert tried == [4, 2, 1] and len(outputs) == 4 and len(notices) == 1 and "CPU" in notices[0]
