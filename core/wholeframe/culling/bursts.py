"""Groups frames into bursts and exposure brackets."""

from typing import NamedTuple

import numpy as np

# Neighbouring frames of one camera join when, at most so many seconds apart, they are at least so alike.
JOIN_RULES = ((0.5, 0.55), (1.0, 0.8), (2.0, 0.88), (10.0, 0.96))
UNTIMED_LIKENESS = 0.93
UNTIMED_BLOCK = 2000  # untimed frames are compared with about this many neighbours by name
BRACKET_GAP_S = 2.0


class Frames(NamedTuple):
    """One entry a photo. What is unknown is NaN, or a zero embedding."""

    time: np.ndarray
    name_rank: np.ndarray
    camera: np.ndarray
    embedding: np.ndarray
    bias: np.ndarray  # exposure compensation in stops
    exposure: np.ndarray  # log2 of the light let in
    shutter: np.ndarray
    bracketed: np.ndarray  # the camera says so
    stack: np.ndarray  # the user's own grouping


def _is_bracket(frames: Frames, run: np.ndarray) -> bool:
    if frames.bracketed[run].all():
        return len(run) > 1
    if len(run) < 3:
        return False
    # Metering drifts in a burst as well, but not in even steps of most of a stop.
    for stops, smallest in ((frames.bias[run], 0.25), (frames.exposure[run], 0.6)):
        steps = np.diff(np.sort(stops))
        if steps.min() >= smallest and np.ptp(steps) < 0.35:
            return True
    return False


def _brackets(frames: Frames, order: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """For frames in `order`: the position at which their bracket starts, or -1."""
    starts = np.full(len(order), -1)
    bias, exposure = (np.nan_to_num(stops[order]) for stops in (frames.bias, frames.exposure))
    by_bias = np.abs(np.diff(bias)) > 0.2
    differs = by_bias | (np.abs(np.diff(exposure)) > 0.25)
    follows = differs & (gaps <= BRACKET_GAP_S + np.nan_to_num(frames.shutter[order][:-1]))
    for start in np.flatnonzero(follows):
        if starts[start] >= 0:
            continue
        stops, end = bias if by_bias[start] else exposure, start + 1
        while end < len(order) and follows[end - 1] and np.abs(stops[start:end] - stops[end]).min() > 0.2:
            end += 1
        if _is_bracket(frames, order[start:end]):
            starts[start:end] = start
    return starts


def _timed_bursts(frames: Frames, timed: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    order = timed[np.lexsort((frames.name_rank[timed], frames.time[timed], frames.camera[timed]))]
    gaps = np.where(np.diff(frames.camera[order]) == 0, np.diff(frames.time[order]), np.inf) - 1e-4
    likeness = np.zeros(len(gaps))
    close = np.flatnonzero(gaps <= JOIN_RULES[-1][0])
    for part in np.array_split(close, len(close) // 1000 + 1):
        likeness[part] = np.einsum("nd,nd->n", frames.embedding[order[part]], frames.embedding[order[part + 1]])
    likeness[likeness == 0] = JOIN_RULES[1][1]  # until both are scored, time alone decides
    joined = np.any([(gaps <= seconds) & (likeness >= alike) for seconds, alike in JOIN_RULES], axis=0)
    bracket = _brackets(frames, order, gaps)
    joined = np.where((bracket[1:] >= 0) | (bracket[:-1] >= 0), bracket[1:] == bracket[:-1], joined)
    first = np.concatenate([[True], ~joined])
    return order, order[first][np.cumsum(first) - 1], bracket >= 0


def _untimed_bursts(frames: Frames, order: np.ndarray) -> np.ndarray:
    """Each frame joins the most similar one before it."""
    leaders = np.arange(len(order))
    for start in range(0, len(order), UNTIMED_BLOCK // 4):
        since, end = max(0, start - UNTIMED_BLOCK), start + UNTIMED_BLOCK // 4
        likeness = np.tril(frames.embedding[order[start:end]] @ frames.embedding[order[since:end]].T, start - since - 1)
        for row in np.flatnonzero(likeness.max(1) >= UNTIMED_LIKENESS):
            leaders[start + row] = leaders[since + likeness[row].argmax()]
    return order[leaders]


def find_bursts(frames: Frames) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's burst, numbered from 0 in order of capture, and whether that burst is a bracket."""
    group = np.arange(len(frames.time))
    bracket = np.zeros(len(frames.time), bool)
    untimed = np.isnan(frames.time)
    if not untimed.all():
        order, leaders, in_bracket = _timed_bursts(frames, np.flatnonzero(~untimed))
        group[order], bracket[order] = leaders, in_bracket
    by_name = np.flatnonzero(untimed & frames.embedding[:, :8].any(1))
    by_name = by_name[np.argsort(frames.name_rank[by_name])]
    group[by_name] = _untimed_bursts(frames, by_name)
    by_hand = ~np.isnan(frames.stack)
    group[by_hand], bracket[by_hand] = -1 - frames.stack[by_hand], False

    in_time = np.lexsort((frames.name_rank, frames.time))
    _, first_seen, inverse = np.unique(group[in_time], return_index=True, return_inverse=True)
    group[in_time] = first_seen.argsort().argsort()[inverse]
    return group, bracket
