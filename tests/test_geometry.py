import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wholeframe.analysis.crops import windows
from wholeframe.geometry import Box, to_stored, to_upright
from wholeframe.signals import Face

sides = st.tuples(st.floats(0, 0.45), st.floats(0, 0.45), st.floats(0.55, 1), st.floats(0.55, 1))
boxes = sides.map(Box._make)


@given(boxes, st.integers(1, 8))
def test_a_box_survives_any_orientation(box, orientation):
    assert to_upright(to_stored(box, orientation), orientation) == pytest.approx(box)


@given(boxes, boxes)
def test_a_box_survives_being_placed_in_a_frame(box, frame):
    assert box.placed_in(frame).within(frame) == pytest.approx(box, abs=1e-9)


@given(st.floats(0.05, 20), st.floats(0.05, 20))
def test_windows_have_the_asked_shape_and_lie_inside(aspect, shape):
    found = windows.candidates(aspect, shape)
    assert len(found) and found.min() >= 0 and found.max() <= 1
    assert np.allclose(aspect * (found[:, 2] - found[:, 0]) / (found[:, 3] - found[:, 1]), shape)


@given(boxes, st.tuples(*[st.sampled_from([-1, 0, 1])] * 2), st.tuples(*[st.floats(-2, 2)] * 2), st.booleans())
def test_a_dragged_box_stays_inside_and_keeps_a_set_shape(box, edges, moved, locked):
    after = windows.dragged(box, edges, moved, locked)
    assert min(after) >= 0 and max(after) <= 1 and after.width > 0 and after.height > 0
    if locked or edges == (0, 0):
        assert after.width / after.height == pytest.approx(box.width / box.height)


def test_cutting_a_face_is_worse_than_leaving_it_out():
    face = Face(Box(0.4, 0.4, 0.6, 0.6), [], True, None)
    whole, without, through = windows.harm_to_people(np.array([[0, 0, 1, 1], [0, 0, 0.3, 1], [0, 0, 0.5, 1]]), [face])
    assert 0 == whole < without < through


def test_a_window_keeps_a_standing_persons_feet_and_no_half_of_a_bystander():
    subject = Face(Box(0.45, 0.2, 0.5, 0.27), [], True, None)
    bystander = Face(Box(0.1, 0.3, 0.12, 0.33), [], False, None)
    kept, waist_up, at_the_ankles, half_of_one, beheaded = windows.harm_to_people(
        np.array([[0.2, 0, 1, 0.9], [0.2, 0, 1, 0.5], [0.2, 0, 1, 0.7], [0.13, 0, 1, 0.9], [0.2, 0.3, 1, 1]]),
        [subject, bystander],
    )
    assert kept == waist_up == 0 < at_the_ankles == half_of_one < beheaded
