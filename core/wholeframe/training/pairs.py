"""Picks the pair of photos whose order would teach the most."""

import numpy as np

TRIED, REMEMBERED = 400, 200


def _rivals(bursts: np.ndarray, asked: list[tuple[int, int]], random: np.random.Generator) -> np.ndarray:
    """Pairs from one burst, of bursts that have not been asked about."""
    order = np.lexsort((random.random(len(bursts)), bursts))
    pairs = np.column_stack([order[:-1], order[1:]])
    done = [bursts[first] for first, second in asked if bursts[first] == bursts[second]]
    pairs = pairs[(bursts[pairs[:, 0]] == bursts[pairs[:, 1]]) & ~np.isin(bursts[pairs[:, 0]], done)]
    return random.permutation(pairs)[:TRIED]


def most_telling_pair(
    embeddings: np.ndarray,
    merit: np.ndarray,
    bursts: np.ndarray,
    asked: list[tuple[int, int]],
    random: np.random.Generator,
) -> tuple[int, int] | None:
    """Two photos that the model cannot rank, and that differ in a way that no earlier pair did.

    They are rivals from one burst while there are any, but for every third pair: rivals say little of subjects.
    None once every pair has been asked.
    """
    pairs = _rivals(bursts, asked, random)
    if not len(pairs) or len(asked) % 3 == 2:
        pairs = random.integers(len(merit), size=(TRIED, 2))
    seen = {frozenset(pair) for pair in asked}
    fresh = np.array([first != second and frozenset((first, second)) not in seen for first, second in pairs])
    if not fresh.any():
        return None
    differences = embeddings[pairs[:, 0]] - embeddings[pairs[:, 1]]
    unknown = np.square(differences).sum(1)
    if asked:
        known = np.array([embeddings[first] - embeddings[second] for first, second in asked[-REMEMBERED:]])
        shared = differences @ known.T
        unknown -= (shared @ np.linalg.inv(known @ known.T + 0.2 * np.eye(len(known))) * shared).sum(1)
    shown = np.bincount(np.array(asked, int).ravel(), minlength=len(merit))[pairs].sum(1)
    closeness = np.exp(-np.abs(merit[pairs[:, 0]] - merit[pairs[:, 1]]) / 30)
    worth = np.where(fresh, unknown * closeness / (1 + shown), -1)
    first, second = pairs[worth.argmax()]
    return int(first), int(second)
