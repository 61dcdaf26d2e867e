"""The ranker: which frame of a burst is the best, and why each other one is not. Whatever says "best" asks here."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from wholeframe.culling.score import Columns, Cost, costs
from wholeframe.signals import EYES_CLOSED_FROM

BLINK_PENALTY = 30  # points of score
STAR_WORTH = 15  # points, between frames of different bursts; within one, a star outranks any score
CLOSE_CALL = 1.5  # points
VISIBLE_COST = 0.02  # about this share of the score


class Reason(Enum):
    """How a frame stands to the best of its burst."""

    BEST = auto()
    REJECTED = auto()
    UNAVAILABLE = auto()
    NOT_PICKED = auto()
    FEWER_STARS = auto()
    UNSCORED = auto()
    BLINKS = auto()
    CLOSE_CALL = auto()
    PLAINER = auto()
    POORER_QUALITY = auto()
    SOFTER = auto()
    NOISIER = auto()


_REASON_OF = {
    Cost.PLAINNESS: Reason.PLAINER,
    Cost.POOR_QUALITY: Reason.POORER_QUALITY,
    Cost.SOFTNESS: Reason.SOFTER,
    Cost.NOISE: Reason.NOISIER,
}


class Ranking(NamedTuple):
    """One entry a frame."""

    burst_rank: np.ndarray  # 1 for the best of each burst
    reason: np.ndarray  # the value of a Reason
    merit: np.ndarray  # in points, by the signals alone; NaN where there is no score
    worth: np.ndarray  # the merit with the user's stars, to compare frames of different bursts


def rank_within(groups: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """1 for the first of each group. The first key counts most; low comes first, and NaN last."""
    order = np.lexsort((*keys[::-1], groups))
    ranks = np.empty(len(groups), int)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order]) + 1
    return ranks


def _blinks(frames: Columns) -> np.ndarray:
    """Closed eyes count only beside an open-eyed frame of the same burst: a kiss is no blink."""
    bursts, closed = frames["burst"], frames["eyes_closed"]
    return np.isin(bursts, bursts[closed < EYES_CLOSED_FROM]) & (closed >= EYES_CLOSED_FROM)


def _handicaps(frames: Columns) -> dict[Reason, np.ndarray]:
    """What counts before merit, the weightiest first. A person's word outranks the model's."""
    return {
        Reason.REJECTED: frames["rejected"],
        Reason.UNAVAILABLE: frames["readable"] == 0,
        Reason.NOT_PICKED: ~frames["picked"],
        Reason.FEWER_STARS: -frames["stars"],
        Reason.UNSCORED: np.isnan(frames["score"]),
    }


def rank_among(groups: np.ndarray, frames: Columns, merit: np.ndarray) -> np.ndarray:
    """1 for the best of each group. A tie goes to the earlier frame."""
    return rank_within(groups, *_handicaps(frames).values(), -merit, frames["time_rank"])


def _reasons(frames: Columns, best: np.ndarray, blinks: np.ndarray, merit: np.ndarray) -> np.ndarray:
    """The first rule that set each frame behind the `best` of its burst; for the score, the fault that cost most."""
    rules = {Reason.BEST: best == np.arange(len(best))}
    rules |= {reason: handicap > handicap[best] for reason, handicap in _handicaps(frames).items()}
    rules[Reason.BLINKS] = blinks & ~blinks[best]
    rules[Reason.CLOSE_CALL] = ~(merit[best] - merit >= CLOSE_CALL)
    excess = {_REASON_OF[name]: np.nan_to_num(cost - cost[best]) for name, cost in costs(frames).items()}
    # Blur and grain lower the networks' opinions too, so where they can be seen they are the cause to name.
    visible = np.maximum(excess[Reason.SOFTER], excess[Reason.NOISIER]) > VISIBLE_COST
    for opinion in (Reason.PLAINER, Reason.POORER_QUALITY):
        excess[opinion][visible] = 0
    largest = np.array([reason.value for reason in excess])[np.argmax(list(excess.values()), axis=0)]
    return np.select(list(rules.values()), [reason.value for reason in rules], largest)


def rank(frames: Columns) -> Ranking:
    """`frames` holds whole bursts, with their signals, marks and `time_rank`."""
    bursts, blinks = frames["burst"], _blinks(frames)
    merit = frames["score"] - BLINK_PENALTY * blinks
    ranks = rank_among(bursts, frames, merit)
    winners = np.flatnonzero(ranks == 1)
    best_by_burst = np.zeros(bursts.max(initial=0) + 1, int)
    best_by_burst[bursts[winners]] = winners
    reasons = _reasons(frames, best_by_burst[bursts], blinks, merit)
    return Ranking(ranks, reasons, merit, merit + STAR_WORTH * frames["stars"])
