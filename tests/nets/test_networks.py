import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from helpers import sample
from wholeframe.inference.framing import PATCH_BUDGET, framed, patch_grid
from wholeframe.nets.mna import AdaptivePooling, by_shape
from wholeframe.signals import POOL_SIZES


@given(st.integers(1, 40), st.integers(1, 40), st.sampled_from(POOL_SIZES))
def test_any_map_pools_to_the_set_size_without_padding(rows, columns, size):
    maps = -1 - torch.rand(1, 3, rows, columns)
    pooled = AdaptivePooling([size])(maps)
    assert pooled.shape == (1, 3 * size * size) and pooled.max() == maps.max() < 0


@given(st.integers(1, 30_000), st.integers(1, 30_000))
def test_any_photo_gets_about_the_same_number_of_patches(width, height):
    columns, rows = patch_grid(width, height)
    assert 0.65 * PATCH_BUDGET <= columns * rows <= 1.4 * PATCH_BUDGET


def test_batching_by_shape_keeps_the_order():
    inputs = [torch.full((size,), float(index)) for index, size in enumerate([2, 3, 2, 5, 3])]
    assert by_shape(lambda batch: batch.mean(1), inputs).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("framing", "count"), [("crop", 50), ("scale", 1), ("pad", 1)])
def test_baselines_see_224_pixels(framing, count):
    views = framed(sample(), framing, 50, seed=0)
    assert len(views) == count and {view.size for view in views} == {(224, 224)}
    assert (np.asarray(views[0])[:20].max() == 0) == (framing == "pad")
