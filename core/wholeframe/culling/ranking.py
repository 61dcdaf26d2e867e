"""Ranks the frames of each burst."""

import numpy as np

from wholeframe.signals import EYES_CLOSED_FROM

BLINK_PENALTY = 30  # points of score


def rank_within(groups: np.ndarray, merit: np.ndarray, *tie_breaks: np.ndarray) -> np.ndarray:
    """1 for the best of each group. NaN comes last."""
    order = np.lexsort((*tie_breaks, -merit, groups))
    ranks = np.empty(len(groups), int)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order]) + 1
    return ranks


def burst_merit(bursts: np.ndarray, score: np.ndarray, eyes_closed: np.ndarray) -> np.ndarray:
    """Closed eyes count only beside an open-eyed frame of the same burst: a kiss is no blink."""
    has_open_eyes = np.isin(bursts, bursts[eyes_closed < EYES_CLOSED_FROM])
    return score - BLINK_PENALTY * (has_open_eyes & (eyes_closed >= EYES_CLOSED_FROM))
