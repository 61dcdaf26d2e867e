"""Places within groups, for all groups at once."""

import numpy as np


def rank_within(groups: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """1 for the first of each group. The first key counts most; low comes first, and NaN last."""
    order = np.lexsort((*keys[::-1], groups))
    ranks = np.empty(len(groups), int)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order]) + 1
    return ranks


def holder_of(groups: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """For each entry, the index of the one that is `chosen` in its group."""
    by_group = np.zeros(groups.max(initial=0) + 1, int)
    by_group[groups[chosen]] = np.flatnonzero(chosen)
    return by_group[groups]
