from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import table_of
from wholeframe.catalog.records import Person
from wholeframe.geometry import Box
from wholeframe.library.explaining import faults, findings, missing_text
from wholeframe.signals import Face

ANN, BEN = Person(1, "Ann"), Person(2, "Ben")


def face(place, **measured):
    """Person 1 stands at place 0, and so on."""
    box = Box(0.05 + 0.2 * place, 0.2, 0.15 + 0.2 * place, 0.35)
    return Face(box, [0] * 4, True, 0.02, 0.7, 0.1, place + 1)._replace(**measured)


def frame(*faces, **fields):
    return {"faces": faces, "face_count": len(faces)} | fields


def burst(*frames):
    return table_of(*((n / 10, 0, fields) for n, fields in enumerate(frames)), people=[ANN, BEN])


def test_two_blinks_are_worse_than_one_and_each_is_named():
    shut = {"closed": 0.9}
    table = burst(
        frame(face(0, **shut), face(1, **shut), score=60.0),
        frame(face(0), face(1, **shut)),
        frame(face(0), face(1), score=45.0),
    )
    assert table["burst_rank"].tolist() == [3, 2, 1]
    assert findings(table, 0) == ["Ann blinks", "Ben blinks", "Eyes are open in 2.jpg"]
    assert findings(table, 2) == ["Everyone's eyes are open", "Best of a burst of 3"]


def test_eyes_that_are_closed_or_narrow_all_through_are_no_blink():
    table = burst(
        *(frame(face(0, closed=closed), face(1, closed=narrow)) for closed, narrow in ((0.8, 0.45), (0.99, 0.6)))
    )
    assert not table["blinks"].any() and (table["merit"] == table["score"]).all()


def test_alone_a_blink_is_flagged_and_a_kiss_is_not():
    table = table_of(
        (0, 0, frame(face(0, closed=0.9), face(2))), (99, 1, frame(face(0, closed=0.9), face(0.5, closed=None)))
    )
    assert table["blinks"].tolist() == [1, 0]


def test_a_blurred_face_does_not_make_a_laugh_in_the_other_frames_a_blink():
    laughing = frame(face(0, closed=0.7, smile=0.9), face(1))
    table = burst(laughing, frame(face(0, closed=0.1, sharpness=0.3), face(1), score=58.0), laughing)
    assert table["burst_rank"].tolist() == [1, 3, 2] and [faults(table, row) for row in (0, 1)] == [[], ["Ann is soft"]]


def test_bystanders_and_someone_outside_the_depth_of_field_cost_nothing():
    behind = face(1, sharpness=0.2)
    table = burst(
        frame(face(0), behind, face(2, subject=False, closed=0.9, sharpness=0.1)),
        frame(face(0), behind, face(2, subject=False)),
    )
    assert (table["merit"] == table["score"]).all() and not table["soft"].any() and not table["blinks"].any()


def test_a_smile_breaks_a_tie_but_beats_neither_focus_nor_a_better_serious_portrait():
    assert burst(frame(face(0)), frame(face(0, smile=0.9), score=49.0))["burst_rank"].tolist() == [2, 1]
    assert burst(frame(face(0)), frame(face(0, smile=0.9), score=44.0))["burst_rank"].tolist() == [1, 2]
    smiling = [face(place, smile=0.9) for place in range(4)]
    soft = frame(*smiling, face(4, smile=0.9, sharpness=0.4))
    assert burst(frame(*map(face, range(4)), smiling[0]._replace(box=face(4).box, person=5)), soft)[
        "burst_rank"
    ].tolist() == [1, 2]
    assert burst(frame(face(0)), frame(face(0)))["merit"].tolist() == [50, 50]


def test_the_one_who_does_not_smile_with_the_rest_costs_more():
    table = burst(frame(face(0), face(1, smile=0.9), score=57.0), frame(face(0, smile=0.9), face(1, smile=0.9)))
    assert table["burst_rank"].tolist() == [2, 1] and "Everyone is smiling" in findings(table, 1)


@given(st.permutations(range(4)), st.integers(0, 3), st.booleans())
def test_a_face_is_followed_by_who_it_is_or_else_by_where_it_is(places, blinker, known):
    first = [face(n, closed=0.9 if n == blinker else 0.02, person=n + 1 if known else None) for n in range(4)]
    second = [face(place, person=n + 1) if known else face(place + 0.1, person=None) for n, place in enumerate(places)]
    table = burst(frame(*first), frame(*second))
    tracks = [found["track"].tolist() for found in table.face_findings]
    assert tracks[1] == [tracks[0][n if known else place] for n, place in enumerate(places)]
    assert table["blinks"].tolist() == [1, 0]


@pytest.mark.parametrize(("fault", "measured"), [("blinks", {"closed": 0.9}), ("soft", {"sharpness": 0.2})])
def test_the_users_word_overrules_a_flag_either_way(fault, measured):
    table = burst(frame(face(0, **measured), score=55.0), frame(face(0)))
    for row, said, ranks in ((0, None, [2, 1]), (0, False, [1, 2]), (0, True, [2, 1])):
        photo = table.photos[row]
        table.update([replace(photo, face_notes=photo.notes_with([photo.faces[0].box], **{fault: said}))])
        assert table["burst_rank"].tolist() == ranks and table[fault][0] == (said is not False)


def test_the_best_cover_every_key_person_or_say_who_is_missing():
    cast = [0] * 8 + [1] * 3 + [2, 2, 3]
    frames = [(99 * n, n, frame(face(who), score=80.0 - 20 * who)) for n, who in enumerate(cast)]
    table = table_of(*frames, people=[ANN, BEN])
    assert table.cast.key_people == [1, 2, 3] and {cast[row] for row in table.best(3)} == {0, 1, 2}
    assert missing_text(table.cast.missing_from(table.best(2))) == "No photo of Person 3 is among them."
    table = table_of(*frames, people=[BEN._replace(hidden=True), Person(3, key=False), Person(4, key=True)])
    assert {cast[row] for row in table.best(3)} == {0, 3}
