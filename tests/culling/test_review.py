from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import table_of
from wholeframe.catalog.records import Person, Photo
from wholeframe.errors import UsageError
from wholeframe.geometry import Box
from wholeframe.library import review
from wholeframe.library.finding import is_a_file_name, written_matches
from wholeframe.library.review import Moment
from wholeframe.library.table import PhotoTable
from wholeframe.signals import Face
from wholeframe.training.dataset import divide
from wholeframe.training.labels import from_marks, with_near_misses
from wholeframe.training.pairs import most_telling_pair
from wholeframe.training.request import Request


@given(st.lists(st.sampled_from(["as suggested", "keep", "none"]), min_size=1, max_size=15), st.integers(1, 15))
def test_the_rest_refills_around_any_choices(answers, target):
    table = table_of(
        *((99 * n + frame / 10, n, {"score": 90.0 - n - frame}) for n in range(len(answers)) for frame in (0, 1))
    )
    for number, answer in enumerate(answers):
        suggested, kept = review.suggest(table, target), int(table["picked"].sum())
        assert len(suggested) == min(target, kept + 2 * (len(answers) - number))
        assert all(table["picked"][row] or not table["reviewed"][row] for row in suggested)
        current = review.opening_frame(table, number, {table.photos[row].id for row in suggested})
        moment = Moment(table, current, [row for row in suggested if table["burst"][row] == number], False, [])
        decision = {"as suggested": moment.go_on, "keep": moment.keep_this, "none": moment.keep_none}[answer]()
        table.update(
            replace(table.photos[n], reviewed=True, flag="pick" if n in decision.keep else None) for n in moment.frames
        )
    if set(answers) == {"as suggested"}:
        assert table["picked"].sum() == min(target, len(table))


def test_a_bracket_is_kept_whole():
    table = table_of(*((0.3 * n, n, {"exif_json": f'{{"bias": {stops}}}'}) for n, stops in enumerate([0, -2, 2])))
    moment = Moment(table, 1, [], True, [])
    assert moment.go_on().keep == moment.keep_only_this().keep == [0, 1, 2] and not moment.keep_only_this().reject


def test_a_point_on_a_face_moves_with_that_face():
    def frame(left):
        return {"faces": (Face(Box(left, 0.2, left + 0.1, 0.4), [0] * 4, True, person=1),), "face_count": 1}

    table = table_of((0, 0, frame(0.1)), (0.1, 0, frame(0.6)))
    assert review.same_face_in(table, 0, 1, (0.12, 0.25)) == pytest.approx((0.62, 0.25))
    assert review.same_face_in(table, 0, 1, (0.9, 0.9)) is None


def test_names_of_files_and_people_are_found_as_they_are_typed():
    face = Face(Box(0, 0, 0.5, 0.5), [0] * 4, True, person=7)
    photos = [Photo(1, "/IMG_0086.CR2"), Photo(2, "/IMG_0860.jpg"), Photo(3, "/vacation.jpg", faces=(face,))]
    table = PhotoTable(photos, people={7: Person(7, "Zoë Lee")})
    found = {
        text: written_matches(table, text) for text in ("IMG_0086", "86", "img_0086.cr2", "zoe", "cat", "img", "%")
    }
    assert list(found.values()) == [[0], [0], [0], [2], [], [0, 1], []]
    assert list(map(is_a_file_name, ("IMG_0086", "0086.jpg", "3 dogs", "bride"))) == [True, True, False, False]


def test_what_was_passed_over_in_a_culled_shoot_is_low_but_not_what_a_review_has_yet_to_reach():
    def values(photos):
        return sorted(label.value for label in from_marks(photos).values())

    picks, rest = [Photo(n, "", flag="pick", reviewed=True) for n in range(5)], [Photo(n, "") for n in range(5, 9)]
    assert (
        values([replace(one, reviewed=False) for one in picks] + rest + [Photo(9, "", stars=2)])
        == [0.5] * 4 + [2] + [4] * 5
    )
    assert values([*picks, *rest, Photo(9, "", reviewed=True)]) == [0.5] + [4] * 5
    assert values([*rest, Photo(9, "", stars=2)]) == [2]


def test_lopsided_labels_are_refused_with_the_reason():
    with pytest.raises(UsageError, match="40 high and 1 low"):
        divide(Request(), np.array([4.0] * 40 + [2]), np.zeros((0, 2)), np.arange(41), np.zeros(41, bool), False)


def test_the_wizard_asks_mostly_about_rivals_and_once_about_each_burst():
    random, bursts, asked = np.random.default_rng(0), np.arange(40) // 4, []
    for _ in range(12):
        asked.append(most_telling_pair(random.normal(size=(40, 8)), np.zeros(40), bursts, asked, random))
    assert len({bursts[first] for first, second in asked if bursts[first] == bursts[second]}) >= 8


def test_the_wizard_stops_once_every_pair_has_been_asked():
    random, asked = np.random.default_rng(0), []
    while pair := most_telling_pair(np.eye(5), np.zeros(5), np.arange(5), asked, random):
        asked.append(pair)
    assert len(asked) == len({frozenset(pair) for pair in asked if pair[0] != pair[1]}) == 10


def test_a_keepers_rivals_are_low_but_above_what_was_passed_over():
    values = with_near_misses(np.array([4, 0, 0.5, 2, 0.5, 0]), np.array([0, 0, 0, 0, 1, 2]))
    assert values[0] > values[3] > values[1] == values[2] > values[4] > values[5]


def test_a_black_frame_is_not_suggested_to_fill_its_chapter():
    alike = [(10_000 + 60 * moment, 1) for moment in range(30)]
    assert 0 not in table_of((0, 0, {"score": 2.0}), *alike).best(20)
