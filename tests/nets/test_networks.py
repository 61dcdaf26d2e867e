import torch
from hypothesis import given
from hypothesis import strategies as st

from wholeframe.nets.mna import AdaptivePooling, by_shape
from wholeframe.signals import POOL_SIZES


@given(st.integers(1, 40), st.integers(1, 40), st.sampled_from(POOL_SIZES))
def test_any_map_pools_to_the_set_size_without_padding(rows, columns, size):
    maps = -1 - torch.rand(1, 3, rows, columns)
    pooled = AdaptivePooling([size])(maps)
    assert pooled.shape == (1, 3 * size * size) and pooled.max() == maps.max() < 0


def test_batching_by_shape_keeps_the_order():
    inputs = [torch.full((size,), float(index)) for index, size in enumerate([2, 3, 2, 5, 3])]
    assert by_shape(lambda batch: batch.mean(1), inputs).tolist() == [0, 1, 2, 3, 4]
