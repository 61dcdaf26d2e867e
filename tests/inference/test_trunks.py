import pytest

from helpers import sample
from wholeframe.inference.framing import WORKING_SIDE, whole_frame
from wholeframe.inference.trunks import DEFAULT_TRUNK, TRUNKS
from wholeframe.nets.heads import Heads
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.signals import EMBEDDING_WIDTH


def test_the_catalog_is_laid_out_for_the_default_trunk():
    assert (DEFAULT_TRUNK.width, DEFAULT_TRUNK.summary_width) == (EMBEDDING_WIDTH, 5 * EMBEDDING_WIDTH)


def test_the_working_copy_of_a_wide_photo_has_all_the_pixels_that_the_default_trunk_reads():
    copy = sample().resize((WORKING_SIDE, WORKING_SIDE // 3))
    height, width, _ = whole_frame(copy).shape
    assert width <= copy.width and height <= copy.height


@pytest.mark.parametrize("name", [name for name, trunk in TRUNKS.items() if isinstance(trunk, VitConfig)])
def test_each_trunk_has_heads_of_its_own_that_fit_it(name):
    trunk = TRUNKS[name]
    assert Heads.load(trunk).scene.in_features == trunk.width
    assert [other for other in TRUNKS.values() if getattr(other, "heads", None) == trunk.heads] == [trunk]
