import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import table_of
from wholeframe.catalog.records import Photo
from wholeframe.culling.score import overall_score
from wholeframe.culling.selection import parse_amount
from wholeframe.errors import UsageError
from wholeframe.library.browsing import View, arrange, ordered_rows, passing, sorted_rows
from wholeframe.library.columns import PhotoColumns
from wholeframe.library.explaining import findings
from wholeframe.library.table import PhotoTable


def bias(stops):
    return {"exif_json": json.dumps({"bias": stops})}


@given(*[st.floats(0.05, 0.9)] * 3, st.floats(0, 20))
def test_each_fault_lowers_the_score(aesthetic, quality, sharpness, noise):
    def score(aesthetic=aesthetic, quality=quality, sharpness=sharpness, noise=noise):
        photo = Photo(1, "", aesthetic=aesthetic, quality=quality, sharpness=sharpness, noise=noise)
        return overall_score(PhotoColumns([photo]))[0]

    worse = (
        score(aesthetic - 0.04),
        score(quality=quality - 0.04),
        score(sharpness=sharpness - 0.04),
        score(noise=noise + 1),
    )
    assert 0 < max(worse) < score() <= 100


def test_bursts_need_one_camera_a_short_gap_and_a_like_picture():
    table = table_of((0, 0), (0.2, 0), (0.3, 0, {"camera": "other"}), (0.4, 0), (1.3, 1), (60, 1))
    assert table["burst"].tolist() == [0, 0, 1, 0, 2, 3]


def test_without_times_likeness_alone_makes_a_burst():
    assert table_of((None, 0), (None, 1), (None, 0))["burst"].tolist() == [0, 1, 0]


def test_frames_within_one_second_keep_their_order_and_a_shifted_clock_moves_its_camera():
    frames = (0.5, 0), (0.1, 1), (0.5, 2), (3600.3, 3, {"camera": "b"})
    assert sorted_rows(table_of(*frames), "taken").tolist() == [1, 0, 2, 3]
    assert sorted_rows(table_of(*frames, shifts={"b": -3600}), "taken").tolist() == [1, 3, 0, 2]


def test_brackets_stay_whole_however_unlike_their_frames():
    frames = [(0.3 * n, n, bias(stops)) for n, stops in enumerate([0, -2, 2, 0, -2, 2])]
    table = table_of(*frames, (99, 9, {"score": 10.0}))
    assert table["burst"].tolist() == [0, 0, 0, 1, 1, 1, 2] and table["bracket"].sum() == 6
    assert sorted(table.best(4)) in ([0, 1, 2, 6], [3, 4, 5, 6])


@pytest.mark.parametrize(("tones", "words"), [({"tone": 0.7, "blown": 0.2}, "Blown"), ({"tone": 0.2}, "Dark")])
def test_a_frame_that_is_misexposed_beside_its_neighbours_is_named_and_loses(tones, words):
    sound = {"tone": 0.45, "blown": 0.0, "quality": 0.8}
    faulty = sound | tones | {"quality": 0.7, "score": 55.0}
    table = table_of((0, 0, faulty), (0.1, 0, sound), (99, 1, faulty))
    assert [findings(table, row) for row in (0, 2)] == [[f"{words} beside the next frame"], []]


def test_the_panel_says_why_a_frame_lost():
    table = table_of((0, 0, {"sharpness": 0.8}), (0.1, 0, {"sharpness": 0.6, "score": 40.0}))
    assert findings(table, 1) == ["Softer than the frame before"]


def test_the_best_cover_every_chapter_and_are_not_all_sunsets():
    sunsets = [(20 * n, 0, {"score": 90.0}) for n in range(20)]
    others = [(500 + 20 * n, 1 + n, {"score": 70.0}) for n in range(10)]
    chosen = table_of(*sunsets, *others, (9000, 50, {"score": 35.0})).best(6)
    assert sum(row < 20 for row in chosen) == 1 and 30 in chosen


def test_stray_photos_from_other_days_do_not_crowd_out_the_shoot():
    shoot = [(20 * n, n, {"score": 80.0}) for n in range(70)]
    strays = [(86_400 * (1 + n), 70 + n, {"score": 45.0}) for n in range(25)]
    assert sum(row < 70 for row in table_of(*shoot, *strays).best(20)) >= 14


frames = st.tuples(st.integers(0, 12), st.floats(0, 100), st.sampled_from([None, None, "pick", "reject"]))


@given(st.lists(frames, max_size=40), st.integers(1, 45))
def test_the_best_respect_marks_and_take_one_a_burst_before_any_second(drawn, count):
    table = table_of(
        *(
            (burst * 400 + n / 100, burst, {"score": score, "flag": flag})
            for n, (burst, score, flag) in enumerate(drawn)
        )
    )
    chosen, flags = table.best(count), 1 * table["picked"] - table["rejected"]
    assert len(set(chosen)) == len(chosen) == min(count, (flags >= 0).sum())
    assert (flags[chosen] >= 0).all() and (flags[chosen] > 0).sum() == min(count, (flags > 0).sum())
    bursts = table["burst"][chosen].tolist()
    if any(flags[row] == 0 and bursts.count(table["burst"][row]) > 1 for row in chosen):
        assert set(bursts) == set(table["burst"][flags >= 0])


@given(st.lists(frames, max_size=30), st.sampled_from(["score", "taken", "name", "flag", "scene"]), st.booleans())
def test_stacks_account_for_every_photo_once(drawn, sort, reverse):
    table = table_of(*((burst * 400 + n / 100, burst, {"score": score}) for n, (burst, score, _) in enumerate(drawn)))
    view = View(sort, reverse, opened={1})
    rows, sizes = arrange(table, view, ordered_rows(table, view))
    assert len(set(rows)) == len(rows) and np.maximum(sizes, 1).sum() == len(table)
    assert (table["burst_rank"][rows[sizes > 0]] == 1).all()


def test_a_missing_file_does_not_hide_the_rest_of_its_stack():
    table = table_of((0, 0, {"score": 90.0, "offline": True}), (0.1, 0))
    assert arrange(table, View(), ordered_rows(table, View()))[0].tolist() == [1]


def test_an_amount_is_a_count_or_a_share():
    assert [parse_amount(text, 70) for text in ("7", "10%", " 2,5 % ")] == [7, 7, 2]
    for text in ("0", "-3", "101%", "many", ""):
        with pytest.raises(UsageError):
            parse_amount(text, 70)


def test_every_place_that_says_best_follows_the_marks_as_they_are_given():
    table = table_of((0, 0, {"score": 90.0}), (0.1, 0, {"score": 70.0}), (0.2, 0))

    def best_everywhere():
        (row,) = np.flatnonzero(passing(table, {"Burst": "Best of each burst"}))
        assert arrange(table, View(), ordered_rows(table, View()))[0].tolist() == [row] == table.best(1)
        assert findings(table, row) == ["Best of a burst of 3"]
        return row

    assert best_everywhere() == 0
    for row, marks, best in ((0, {"flag": "reject"}, 1), (2, {"stars": 1}, 2), (1, {"flag": "pick"}, 1)):
        table.update([replace(table.photos[row], **marks)])
        assert best_everywhere() == best
    assert findings(table, 0) + findings(table, 2) == [
        "Rejected, so the next frame leads",
        "You picked the frame before",
    ]


def test_a_burst_that_is_all_rejected_has_no_best():
    assert not passing(table_of((0, 0, {"flag": "reject"})), {"Burst": "Best of each burst"}).any()


def test_a_mark_moves_nothing_in_an_open_stack():
    table, view = table_of((0, 0), (0.1, 0, {"score": 90.0})), View(opened={1})
    table.update([replace(table.photos[1], flag="reject")])
    assert arrange(table, view, ordered_rows(table, view))[0].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ({"sharpness": 0.75, "quality": 0.5}, "Poorer exposure"),
        ({"sharpness": 0.75, "aesthetic": 0.3}, "Less appealing"),
        ({"sharpness": 0.3, "aesthetic": 0.55}, "Softer"),
        ({"noise": 9.0, "sharpness": 0.75}, "Noisier"),
        ({"sharpness": 0.79}, "About as good"),
    ],
)
def test_the_reason_is_the_fault_that_cost_the_most(faults, words):
    clean = {"aesthetic": 0.6, "quality": 0.9, "sharpness": 0.8, "noise": 1.0}
    frames = [Photo(1, "", **signals) for signals in (clean, clean | faults)]
    first, second = overall_score(PhotoColumns(frames))
    table = table_of((0, 0, clean | {"score": first}), (0.1, 0, clean | faults | {"score": second}))
    assert findings(table, 1)[-1].startswith(words)


@given(st.lists(frames, min_size=1, max_size=30), st.data())
def test_ranking_again_after_a_mark_gives_what_a_new_table_would(drawn, data):
    table = table_of(*((burst * 400 + n / 100, burst, {"score": score}) for n, (burst, score, _) in enumerate(drawn)))
    for row, (*_, flag) in enumerate(drawn):
        table.update([replace(table.photos[row], flag=flag, stars=data.draw(st.integers(0, 2)))])
    fresh = PhotoTable(table.photos, table.embeddings)
    assert all(map(np.array_equal, table.ranking, fresh.ranking))
