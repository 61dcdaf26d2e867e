"""Groups faces by person: average linkage, a block at a time, so that time and memory allow 100,000 faces.

The mean cosine between two groups' faces is the product of their mean embeddings, so a mean and a count say all that
is needed of a group.
"""

import numpy as np

SAME_PERSON_FROM = 0.42  # mean cosine
BLOCK = 512


def _link(means: np.ndarray, counts: np.ndarray, fixed: np.ndarray) -> np.ndarray:
    """For each group, the first of those that it joins. Two `fixed` ones never join. Follows chains of neighbours."""
    likeness, counts = means @ means.T, counts.copy()
    likeness[np.ix_(fixed, fixed)] = -np.inf  # which any average with it keeps
    np.fill_diagonal(likeness, -np.inf)
    joined = np.arange(len(means))
    for start in np.flatnonzero(likeness.max(1) >= SAME_PERSON_FROM).tolist():
        chain = [start] if joined[start] == start else []
        while chain:
            last = chain[-1]
            nearest = int(likeness[last].argmax())
            if likeness[last, nearest] < SAME_PERSON_FROM:
                chain.pop()
            elif len(chain) == 1 or likeness[last, nearest] > likeness[last, chain[-2]]:
                chain.append(nearest)
            else:
                first, second = sorted((chain.pop(), chain.pop()))
                share = counts[second] / (counts[first] + counts[second])
                likeness[first] = likeness[:, first] = (1 - share) * likeness[first] + share * likeness[second]
                likeness[:, second] = -np.inf
                counts[first] += counts[second]
                joined[second] = first
                chain = chain or [first]
    return _roots(joined)


def _roots(parents: np.ndarray) -> np.ndarray:
    while not np.array_equal(parents, grandparents := parents[parents]):
        parents = grandparents
    return parents


def join_groups(means: np.ndarray, counts: np.ndarray, fixed: np.ndarray) -> np.ndarray:
    """For each group, which may be one face, the first of those that are the same person. `fixed` ones stay apart."""
    means, counts, fixed = means.astype(np.float32), counts.astype(np.float32), fixed.copy()
    joined, alive = np.arange(len(means)), np.zeros(0, int)
    for start in range(0, len(means), BLOCK):
        new = np.arange(start, min(start + BLOCK, len(means)))
        nearest = np.zeros(0, int)
        if len(alive):
            likeness = means[new] @ means[alive].T
            nearest = np.unique(likeness.argmax(1)[likeness.max(1) >= SAME_PERSON_FROM])
        block = np.concatenate([alive[nearest], new])
        joined[block] = firsts = block[_link(means[block], counts[block], fixed[block])]
        for group, first in zip(block[firsts != block].tolist(), firsts[firsts != block].tolist(), strict=True):
            counts[first] += counts[group]
            means[first] += (means[group] - means[first]) * (counts[group] / counts[first])
            fixed[first] |= fixed[group]
        alive = np.concatenate([alive, new])
        alive = alive[joined[alive] == alive]
    return _roots(joined)


def group_faces(embeddings: np.ndarray, persons: np.ndarray, fixed: np.ndarray) -> np.ndarray:
    """Each face's person. `persons` is 0 where unknown, and `fixed` lists ids that the user has settled.

    Of groups that join, a settled one's id stays, or else the oldest. New people are −1, −2 and so on, by size.
    """
    labels = np.where(persons > 0, persons, persons.max(initial=0) + 1 + np.arange(len(persons)))
    labels = np.where(np.isin(persons, fixed), labels - labels.max(initial=0) - 1, labels)  # so that they come first
    _, firsts, groups, counts = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    means = embeddings[firsts].astype(np.float32)
    others = np.setdiff1d(np.arange(len(persons)), firsts)
    np.add.at(means, groups[others], embeddings[others].astype(np.float32))
    means /= counts[:, None]
    ids = persons[firsts]
    joined = join_groups(means, counts, np.isin(ids, fixed))
    sizes = np.bincount(joined, counts, len(joined))
    new = np.flatnonzero((ids == 0) & (sizes > 0))
    ids[new[np.argsort(-sizes[new], kind="stable")]] = -1 - np.arange(len(new))
    return ids[joined][groups]
