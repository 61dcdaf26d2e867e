import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from wholeframe.culling import identities
from wholeframe.culling.identities import SAME_PERSON_FROM, group_faces


def crowd(seed, count, spread=0.7, width=256):
    random = np.random.default_rng(seed)
    who = random.integers(20, size=count)
    faces = random.normal(size=(20, width))[who] + spread * random.normal(size=(count, width))
    return who, faces / np.linalg.norm(faces, axis=1, keepdims=True)


def together(labels):
    return labels[:, None] == labels


@pytest.mark.parametrize("seed", range(5))
def test_one_block_is_exactly_average_linkage(seed):
    _, faces = crowd(seed, 200, spread=1.0, width=24)
    expected = fcluster(linkage(faces, "average", "cosine"), 1 - SAME_PERSON_FROM, "distance")
    assert (together(group_faces(faces, np.zeros(200, int), np.zeros(0, int))) == together(expected)).all()


def test_people_are_found_across_blocks_and_the_commonest_comes_first(monkeypatch):
    monkeypatch.setattr(identities, "BLOCK", 16)
    who, faces = crowd(0, 300)
    found = group_faces(faces, np.zeros(300, int), np.zeros(0, int))
    assert (together(found) == together(who)).all() and (np.diff(np.bincount(-found)[1:]) <= 0).all()


def test_new_faces_join_known_people_and_those_whom_the_user_parted_stay_apart():
    who, faces = crowd(0, 300)
    known = np.where(np.arange(300) < 150, who + 1, 0)
    known[np.flatnonzero(who == 0)[:2]] = 50
    known[np.flatnonzero(who == 1)[:2]] = 60
    found = group_faces(faces, known, np.array([1, 50, 60]))
    assert (found[who > 1] == who[who > 1] + 1).all() and set(found[who == 1]) == {60}
    assert (found[who == 0] == known[who == 0])[known[who == 0] > 0].all() and set(found[who == 0]) == {1, 50}
