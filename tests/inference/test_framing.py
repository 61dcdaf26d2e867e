import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from helpers import sample
from wholeframe.inference.framing import framed, patch_grid
from wholeframe.nets.presets import Framing


@given(st.integers(1, 30_000), st.integers(1, 30_000), st.sampled_from([100, 196]))
def test_any_photo_gets_about_the_same_number_of_patches(width, height, budget):
    columns, rows = patch_grid(width, height, budget)
    assert 0.65 * budget <= columns * rows <= 1.4 * budget


@pytest.mark.parametrize(("framing", "count"), [(Framing.CROP, 50), (Framing.SCALE, 1), (Framing.PAD, 1)])
def test_baselines_see_224_pixels(framing, count):
    views = framed(sample(), framing, 50, seed=0)
    assert len(views) == count and {view.size for view in views} == {(224, 224)}
    assert (np.asarray(views[0])[:20].max() == 0) == (framing == Framing.PAD)


def test_vgg_crop_cuts_its_windows_from_the_photo_as_it_is():
    columns = np.tile(np.arange(640) // 3, (427, 1)).astype(np.uint8)
    for view in framed(Image.fromarray(columns), Framing.CROP, 5, seed=0):
        assert np.ptp(np.asarray(view)) in (74, 75)
