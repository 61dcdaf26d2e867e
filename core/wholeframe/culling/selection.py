"""The best N: every key person, one from each burst before any second, varied, and shared out over the chapters."""

import heapq
import math
import re
from typing import NamedTuple

import numpy as np

from wholeframe.errors import UsageError

LIKENESS_COST = 120  # points of score for each unit of likeness above ORDINARY_LIKENESS
ORDINARY_LIKENESS = 0.7
CROWDING_COST = 25  # points for each time a chapter already has its fair share
FIRST_IN_CHAPTER = 40  # points, enough for a plain photo
FAILED_BELOW, FAILURE_COST = 8, 1000  # a black or smeared frame is no way to add variety, or to fill a chapter
FULL_CHAPTER = 3  # frames; all the shorter ones together weigh as one chapter
KEY_PERSON_WORTH = 15  # points for each key person whom no chosen photo shows yet
NEIGHBOURS = 300  # a candidate is compared with this many photos chosen around it in time


class Candidates(NamedTuple):
    """One entry a photo, in order of capture."""

    worth: np.ndarray  # NaN for a photo that may not be chosen
    picked: np.ndarray  # already, by the user
    burst: np.ndarray
    burst_rank: np.ndarray
    bracket: np.ndarray
    chapter: np.ndarray
    embedding: np.ndarray
    key_people: np.ndarray  # whether each of them is a subject in it


def parse_amount(text: str, total: int) -> int:
    """A count such as "200", or a share such as "10%"."""
    found = re.fullmatch(r"\s*(\d{1,9})\s*|\s*(\d{1,3}(?:[.,]\d+)?)\s*%\s*", text)
    number = float((found[1] or found[2]).replace(",", ".")) if found else 0
    if not found or number <= 0 or (found[2] and number > 100):
        raise UsageError(f"“{text}” is neither a count, such as 200, nor a share, such as 10%.")
    return int(number) if found[1] else math.ceil(round(total * number / 100, 6))


def _rounds(photos: Candidates) -> list[list[list[int]]]:
    """Round n holds each burst's nth best frame. A bracket comes whole, in the first."""
    eligible = np.flatnonzero(~np.isnan(photos.worth) & ~photos.picked)
    taken = np.bincount(photos.burst[photos.picked], minlength=len(photos.burst) and photos.burst.max() + 1)
    rounds: list[list[list[int]]] = [[] for _ in range(len(photos.worth) + 1)]
    brackets: dict[int, list[int]] = {}
    for index in eligible[np.argsort(photos.burst_rank[eligible], kind="stable")].tolist():
        burst = photos.burst[index]
        if burst in brackets:
            brackets[burst].append(index)
            continue
        unit = [index]
        if photos.bracket[index]:
            brackets[burst] = unit
        rounds[0 if photos.bracket[index] else taken[burst]].append(unit)
        taken[burst] += 1
    return [units for units in rounds if units]


def _fair_shares(photos: Candidates, count: int) -> np.ndarray:
    """Places for each chapter. The square root of its bursts lets a short one be heard beside a long one."""
    frames, firsts = np.bincount(photos.chapter), np.unique(photos.burst, return_index=True)[1]
    shares = np.sqrt(np.bincount(photos.chapter[firsts], minlength=len(frames))).clip(min=1)
    strays = frames < FULL_CHAPTER
    shares[strays] /= np.sqrt(strays.sum())
    return shares * count / shares.sum()


def _for_key_people(photos: Candidates, room: int) -> list[int]:
    """Photos of the key people whom the picks leave out. Each is the best of its burst, where one such will do."""
    missing, chosen = ~photos.key_people[photos.picked].any(0), list[int]()
    eligible = ~np.isnan(photos.worth) & ~photos.bracket & ~photos.picked
    fresh = (photos.burst_rank == 1) & ~np.isin(photos.burst, photos.burst[photos.picked])
    while len(chosen) < room and (shown := eligible * photos.key_people[:, missing].sum(1)).any():
        rows = np.flatnonzero(shown)
        is_crowded = missing.sum() > room - len(chosen)
        keys = photos.worth[rows] + KEY_PERSON_WORTH * shown[rows], fresh[rows], is_crowded * shown[rows]
        chosen.append(int(rows[np.lexsort(keys)[-1]]))
        missing &= ~photos.key_people[chosen[-1]]
    return chosen


def best_of(photos: Candidates, count: int) -> list[int]:
    """At most `count` indexes, the user's picks first. Fewer only where no whole bracket fits."""
    picks = np.flatnonzero(photos.picked)
    chosen = picks[np.argsort(-photos.worth[picks], kind="stable")][:count].tolist()
    if not len(photos.worth):
        return chosen
    chosen += _for_key_people(photos, count - len(chosen))
    photos = photos._replace(picked=photos.picked | np.isin(np.arange(len(photos.worth)), chosen))
    rounds = _rounds(photos)
    shares = _fair_shares(photos, count)
    filled = np.bincount(photos.chapter[chosen], minlength=len(shares))
    is_chosen = photos.picked.copy()
    reach = NEIGHBOURS * len(is_chosen) // max(1, 2 * count) + 1 if count > NEIGHBOURS else len(is_chosen)

    def gain(unit: list[int]) -> float:
        index, chapter = unit[0], photos.chapter[unit[0]]
        since = max(0, index - reach)
        near = since + np.flatnonzero(is_chosen[since : index + reach])
        likeness = (photos.embedding[near] @ photos.embedding[index]).max(initial=ORDINARY_LIKENESS)
        crowding = filled[chapter] / shares[chapter]
        cost = LIKENESS_COST * (likeness - ORDINARY_LIKENESS) + CROWDING_COST * crowding**2
        cost += FAILURE_COST * (photos.worth[index] < FAILED_BELOW)
        return photos.worth[index] - cost + (0 if filled[chapter] or shares[chapter] < 0.5 else FIRST_IN_CHAPTER)

    for units in rounds:
        if len(chosen) >= count:
            break
        # A unit's gain only falls as others are chosen, so one still on top when looked at again is the best.
        heap = [(-gain(unit), unit) for unit in units]
        heapq.heapify(heap)
        while heap and len(chosen) < count:
            unit = heapq.heappop(heap)[1]
            if len(chosen) + len(unit) > count:
                continue
            now = -gain(unit)
            if heap and now > heap[0][0] + 0.5:
                heapq.heappush(heap, (now, unit))
                continue
            chosen += unit
            is_chosen[unit] = True
            filled[photos.chapter[unit[0]]] += len(unit)
    return chosen
