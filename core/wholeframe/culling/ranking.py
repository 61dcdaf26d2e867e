"""The ranker: which frame of a burst is the best, and why each other one is not. Whatever says "best" asks here."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from wholeframe.culling.exposure import misexposed
from wholeframe.culling.portraits import Portraits
from wholeframe.culling.ranks import holder_of, rank_within
from wholeframe.culling.score import Columns, Cost, costs
from wholeframe.signals import SOFT_BELOW

EXPOSURE_PENALTY = 10  # points of score
STAR_WORTH = 15  # points, between frames of different bursts; within one, a star outranks any score
CLOSE_CALL = 1.5  # points
VISIBLE_COST = 0.03  # about this share of the score


class Reason(Enum):
    """How a frame stands to the best of its burst."""

    BEST = auto()
    REJECTED = auto()
    UNAVAILABLE = auto()
    NOT_PICKED = auto()
    FEWER_STARS = auto()
    UNSCORED = auto()
    BLINKS = auto()
    SOFT_FACES = auto()
    BLOWN = auto()
    DARK = auto()
    ABSENCES = auto()
    FEWER_SMILES = auto()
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
    Cost.FACE_BLUR: Reason.SOFT_FACES,
}


class Ranking(NamedTuple):
    """One entry a frame."""

    burst_rank: np.ndarray  # 1 for the best of each burst
    reason: np.ndarray  # the value of a Reason
    merit: np.ndarray  # in points, by the signals alone; NaN where there is no score
    worth: np.ndarray  # the merit with the user's stars, to compare frames of different bursts
    blinks: np.ndarray  # how many subjects do
    soft: np.ndarray  # whether the frame is, or a subject's face
    too_bright: np.ndarray
    too_dark: np.ndarray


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


def _reasons(frames: Columns, best: np.ndarray, faults: dict[Reason, np.ndarray], merit: np.ndarray) -> np.ndarray:
    """The first rule that set each frame behind the `best` of its burst; for the score, the fault that cost most."""
    rules = {Reason.BEST: best == np.arange(len(best))}
    rules |= {reason: amount > amount[best] for reason, amount in (_handicaps(frames) | faults).items()}
    rules[Reason.CLOSE_CALL] = ~(merit[best] - merit >= CLOSE_CALL)
    excess = {_REASON_OF[name]: np.nan_to_num(cost - cost[best]) for name, cost in costs(frames).items()}
    # Blur and grain lower the networks' opinions too, so where they can be seen they are the cause to name.
    visible = np.maximum(excess[Reason.SOFTER], excess[Reason.NOISIER]) > VISIBLE_COST
    for opinion in (Reason.PLAINER, Reason.POORER_QUALITY):
        excess[opinion][visible] = 0
    largest = np.array([reason.value for reason in excess])[np.argmax(list(excess.values()), axis=0)]
    return np.select(list(rules.values()), [reason.value for reason in rules], largest)


def rank(frames: Columns, portraits: Portraits) -> Ranking:
    """`frames` holds whole bursts, with their signals, marks and `time_rank`."""
    bursts, (too_bright, too_dark) = frames["burst"], misexposed(frames)
    merit = frames["score"] - portraits.penalty - EXPOSURE_PENALTY * (too_bright | too_dark)
    ranks = rank_among(bursts, frames, merit)
    faults = {
        Reason.BLOWN: too_bright,
        Reason.DARK: too_dark,
        Reason.BLINKS: portraits.blinks,
        Reason.SOFT_FACES: portraits.soft_faces,
        Reason.ABSENCES: portraits.absent,
        Reason.FEWER_SMILES: portraits.unsmiling,
    }
    reasons = _reasons(frames, holder_of(bursts, ranks == 1), faults, merit)
    soft = (portraits.soft_faces > 0) | ((frames["sharpness"] < SOFT_BELOW) & (frames["said_sharp"] == 0))
    worth = merit + STAR_WORTH * frames["stars"]
    return Ranking(ranks, reasons, merit, worth, portraits.blinks, soft, too_bright, too_dark)
