import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from helpers import sample
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.heads import Heads
from wholeframe.nets.mna import AdaptivePooling, by_shape, portable_max_pool
from wholeframe.signals import POOL_SIZES, Prediction


@given(st.integers(1, 40), st.integers(1, 40), st.sampled_from(POOL_SIZES))
def test_any_map_pools_to_the_set_size_without_padding(rows, columns, size):
    maps = -1 - torch.rand(1, 3, rows, columns)
    pooled = AdaptivePooling([size])(maps)
    assert pooled.shape == (1, 3 * size * size) and pooled.max() == maps.max() < 0


def test_batching_by_shape_keeps_the_order():
    inputs = [torch.full((size,), float(index)) for index, size in enumerate([2, 3, 2, 5, 3])]
    assert by_shape(lambda batch: batch.mean(1), inputs).tolist() == [0, 1, 2, 3, 4]


@given(st.integers(1, 30), st.integers(1, 30), st.sampled_from(POOL_SIZES))
def test_the_pooling_for_onnx_and_apples_gpu_is_torchs_own(rows, columns, size):
    maps = torch.randn(2, 3, rows, columns, generator=torch.Generator().manual_seed(rows))
    assert torch.equal(portable_max_pool(maps, size), torch.nn.functional.adaptive_max_pool2d(maps, size))


def test_composition_reads_where_things_are_and_nothing_of_the_summary(scorer):
    heads, moved = Heads.load(DEFAULT_TRUNK), []

    def composition(summary, patches):
        return Prediction.from_row(heads(summary[None].float(), patches[None])[0][0].tolist()).composition

    for reading in scorer.look_at([sample(index) for index in range(6)]).readings:
        summary, patches = torch.tensor(reading.summary), torch.tensor(reading.patches)
        assert composition(summary * 0, patches) == pytest.approx(reading.prediction.composition, abs=1e-4)
        order = torch.randperm(patches[..., 0].numel(), generator=torch.Generator().manual_seed(0))
        moved.append(
            reading.prediction.composition - composition(summary, patches.flatten(0, 1)[order].view_as(patches))
        )
    assert sum(map(abs, moved)) / len(moved) > 0.05
