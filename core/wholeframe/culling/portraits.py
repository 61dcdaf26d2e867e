"""Judges a face against the same person in the rest of its burst, so that narrow eyes or smooth skin are no fault."""

from typing import NamedTuple

import numpy as np

from wholeframe.culling.ranks import rank_within
from wholeframe.signals import EYES_CLOSED_FROM, SMILING_FROM, SOFT_BELOW

# Points of score. A smile must never outweigh a fault, so its total in a frame is limited too.
BLINK_PENALTY, LONE_BLINK_PENALTY, SOFT_PENALTY, ABSENCE_PENALTY = 30, 10, 30, 8
SMILE_WORTH, ODD_ONE_OUT_PENALTY, MOST_FOR_SMILES = 3, 12, 14
# Differences from the person's best frame, in logits: what is only noise, and what counts in full.
SOFTER_BY, LESS_SMILE_BY, MORE_CLOSED_BY = (0.15, 0.42), (0.3, 0.9), 1.5
HALF_CLOSED, VISIBLY_SOFT_BELOW, HINT_OF_A_SMILE = 0.4, 0.56, 0.3
NO_SMILE, FULL_SMILE = 0.03, 0.75  # below the one all is noise, and above the other a broader smile is no better
SAME_PLACE, EMBRACE = 1.2, 1.25  # distances between faces, in their own sizes

FINDING = np.dtype([("track", int), ("subject", bool), ("blinks", bool), ("soft", bool), ("unsmiling", bool)])


class Faces(NamedTuple):
    """One entry a face, frame by frame. What is unknown, or was not said, is NaN."""

    frame: np.ndarray
    x: np.ndarray  # these four in fractions of the frame
    y: np.ndarray
    width: np.ndarray
    height: np.ndarray
    subject: np.ndarray
    person: np.ndarray
    closed: np.ndarray
    sharpness: np.ndarray
    smile: np.ndarray
    said_blinks: np.ndarray
    said_soft: np.ndarray


class Portraits(NamedTuple):
    """What the faces do to each frame."""

    findings: np.ndarray  # a FINDING for each face. A track is one person through one burst
    penalty: np.ndarray  # from here on, one entry a frame
    blinks: np.ndarray
    soft_faces: np.ndarray
    unsmiling: np.ndarray
    absent: np.ndarray


def _pairs(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Indexes of all the pairs that have one value. `second` is sorted."""
    start, end = second.searchsorted(first), second.searchsorted(first, "right")
    left = np.repeat(np.arange(len(first)), end - start)
    return left, np.arange(len(left)) + (end - np.cumsum(end - start))[left]


def _distance(faces: Faces, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    across = (faces.x[a] - faces.x[b]) / (faces.width[a] + faces.width[b])
    return 2 * np.hypot(across, (faces.y[a] - faces.y[b]) / (faces.height[a] + faces.height[b]))


def _tracks(faces: Faces, burst: np.ndarray, place: np.ndarray) -> np.ndarray:
    """Follows faces from frame to frame, through all bursts at once: by who they are, or else by where they are."""
    track, latest = np.arange(len(burst)), np.zeros(0, int)  # the last face of each track so far
    order = np.lexsort((burst, place))
    for new in np.split(order, np.flatnonzero(np.diff(place[order])) + 1):
        left, right = _pairs(burst[latest], burst[new])
        a, b = latest[left], new[right]
        gap = np.abs(faces.person[a] - faces.person[b])
        cost = _distance(faces, a, b) + np.abs(np.log(faces.height[a] / faces.height[b]))
        cost += np.select([gap == 0, gap > 0], [-100, SAME_PLACE / 2])
        near = cost < SAME_PLACE
        a, b, cost = a[near], b[near], cost[near]
        mutual = (rank_within(a, cost) == 1) & (rank_within(b, cost) == 1)
        track[b[mutual]] = track[a[mutual]]
        latest = np.concatenate([np.setdiff1d(latest[left], a[mutual]), new])
    return track


def _highest(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each, the highest known value in its group."""
    highest = np.full(groups.max(initial=0) + 1, np.nan)
    np.fmax.at(highest, groups, values)
    return highest[groups]


def _behind_the_best(chances: np.ndarray, track: np.ndarray) -> np.ndarray:
    logits = np.log(chances.clip(1e-6) / (1 - chances).clip(1e-6))
    return np.nan_to_num(_highest(logits, track) - logits)


def _in_an_embrace(faces: Faces) -> np.ndarray:
    """With closed eyes, beside another face whose eyes are not seen open."""
    closed = np.flatnonzero(faces.closed >= EYES_CLOSED_FROM)
    left, b = _pairs(faces.frame[closed], faces.frame)
    a = closed[left]
    together = (a != b) & (_distance(faces, a, b) < EMBRACE) & ~(faces.closed[b] < EYES_CLOSED_FROM)
    return np.isin(np.arange(len(faces.frame)), a[together])


def _overruled(found: np.ndarray, said: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(said), found, said)


def _softness(faces: Faces, track: np.ndarray, alone: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each face is soft, and the share of the penalty that it costs beyond what the score has taken."""
    behind, visibly = _behind_the_best(faces.sharpness, track), faces.sharpness < VISIBLY_SOFT_BELOW
    share = np.interp(behind, [*SOFTER_BY, 3], [0, 1, 1.5]) * np.where(visibly, 1, 0.5)
    # Someone who is soft in every frame, beside someone sharp, only stands outside the depth of field.
    nobody_sharp = _highest(np.where(faces.subject, faces.sharpness, np.nan), faces.frame) < SOFT_BELOW
    soft = (visibly & (behind >= SOFTER_BY[1])) | ((faces.sharpness < SOFT_BELOW) & (alone | nobody_sharp))
    return _overruled(soft, faces.said_soft) > 0, _overruled(share, faces.said_soft)


def _blinking(faces: Faces, track: np.ndarray, alone: np.ndarray, soft: np.ndarray) -> np.ndarray:
    """Closed eyes count beside the same eyes seen open in a sharp frame. Closed all through, they are meant so."""
    opened = np.where(soft & (faces.closed < EYES_CLOSED_FROM), np.nan, 1 - faces.closed)
    seen_open = _highest(opened, track) > 1 - EYES_CLOSED_FROM
    blinks = seen_open & (faces.closed >= HALF_CLOSED) & (_behind_the_best(opened, track) >= MORE_CLOSED_BY)
    blinks |= alone & (faces.closed >= EYES_CLOSED_FROM) & ~_in_an_embrace(faces)
    return _overruled(blinks, faces.said_blinks) > 0


def _smile_penalties(faces: Faces, track: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """Only someone who smiles more in another frame can fall short, and that weighs most while the others smile."""
    smile = np.where(counted, faces.smile.clip(NO_SMILE, FULL_SMILE), np.nan)
    smiling = smile >= HINT_OF_A_SMILE
    others_smile = np.bincount(faces.frame, smiling)[faces.frame] > smiling
    worth = np.where(others_smile, ODD_ONE_OUT_PENALTY, SMILE_WORTH * (_highest(smile, track) >= SMILING_FROM))
    return worth * np.interp(_behind_the_best(smile, track), LESS_SMILE_BY, [0, 1])


def _absences(faces: Faces, track: np.ndarray, subject: np.ndarray, burst: np.ndarray, read: np.ndarray) -> np.ndarray:
    """For each frame, how many of those seen in most of its burst are hidden, turned away or smeared past finding."""
    frames = np.bincount(burst, read)
    faced_the_camera = ~np.isnan(_highest(faces.smile, track))  # the detector finds a profile only now and then
    regular = subject & faced_the_camera & (2 * np.bincount(track)[track] >= frames[burst[faces.frame]])
    firsts = regular & (track == np.arange(len(track)))
    cast = np.bincount(burst[faces.frame[firsts]], minlength=len(frames))
    return read * (cast[burst] - np.bincount(faces.frame[regular], minlength=len(burst)))


def judge_faces(faces: Faces, burst: np.ndarray, time_rank: np.ndarray, read: np.ndarray) -> Portraits:
    """The other arrays have one entry a frame, of whole bursts. `read` is whether faces were looked for in it."""
    if not len(faces.frame):
        return Portraits(np.zeros(0, FINDING), np.zeros(len(burst)), *np.zeros((4, len(burst)), int))
    faceless = np.bincount(faces.frame, minlength=len(burst)) == 0
    track = _tracks(faces, burst[faces.frame], rank_within(burst, faceless, time_rank)[faces.frame])
    alone, subject = np.bincount(track)[track] == 1, _highest(faces.subject, track) > 0
    subject |= (faces.said_blinks > 0) | (faces.said_soft > 0)
    soft, softness = _softness(faces, track, alone)
    blinks, smiles = _blinking(faces, track, alone, soft), _smile_penalties(faces, track, subject & ~soft)

    findings = np.zeros(len(track), FINDING)
    findings["track"], findings["subject"] = track, subject
    findings["blinks"], findings["soft"] = blinks & subject, soft & subject
    findings["unsmiling"] = (
        (smiles >= SMILE_WORTH) & (faces.smile < SMILING_FROM) & (_highest(faces.smile, track) >= HINT_OF_A_SMILE)
    )

    def by_frame(values: np.ndarray) -> np.ndarray:
        return np.bincount(faces.frame, values, len(burst))

    blink_penalty = np.where(alone & np.isnan(faces.said_blinks), LONE_BLINK_PENALTY, BLINK_PENALTY)
    absent = _absences(faces, track, subject, burst, read)
    penalty = by_frame(subject * (blinks * blink_penalty + softness * SOFT_PENALTY))
    penalty += np.minimum(by_frame(smiles), MOST_FOR_SMILES) + ABSENCE_PENALTY * np.minimum(absent, 2)
    blinking, blurred, unsmiling = (by_frame(findings[name]).astype(int) for name in ("blinks", "soft", "unsmiling"))
    return Portraits(findings, penalty, blinking, blurred, unsmiling, absent)
