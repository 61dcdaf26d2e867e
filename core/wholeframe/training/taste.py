"""Fits personal taste by ridge regression over stored features."""

from statistics import NormalDist

import numpy as np
from safetensors import safe_open

from wholeframe.inference.cards import Features
from wholeframe.inference.taste import Taste, taste_features
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.progress import Progress, Step
from wholeframe.signals import LOGIT_SPREAD

HALF_TRUST_AT = 20  # labels; below it the shipped model has the larger say
STRENGTHS = np.geomspace(10, 0.01, 13)
TRIED_ON = 500  # labels used to choose the strength


def _scales() -> np.ndarray:
    """Gives each block of features its say: the shipped scores, the embedding and the layers' statistics."""
    with safe_open(DEFAULT_TRUNK.heads, "numpy") as heads:
        deviation = heads.get_tensor("aesthetic.standardise.deviation")
    embedding, statistics = np.split(deviation, [DEFAULT_TRUNK.width])
    whole = np.full(DEFAULT_TRUNK.width, 1 / np.linalg.norm(embedding))
    return np.concatenate([[0.12, 0.12], whole, 0.6 / statistics / len(statistics) ** 0.5]).astype(np.float32)


def _strength(rows: np.ndarray, targets: np.ndarray, progress: Progress) -> float:
    """By leave-one-out error, which ridge regression gives in closed form."""
    step = -(-len(rows) // TRIED_ON)
    rows, targets = rows[::step].astype(float), targets[::step]
    variances, axes = np.linalg.eigh(rows @ rows.T + 1)  # the constant lets each fold find its own mean
    errors = []
    for number, strength in enumerate(STRENGTHS, 1):
        kept = variances / (variances + strength)
        residuals = targets - axes @ (kept * (axes.T @ targets))
        errors.append(np.mean(np.square(residuals / (1 - np.square(axes) @ kept))))
        point = {"stage": "Taste", "epoch": number, "loss": np.mean(residuals**2), "validation": errors[-1]}
        progress.report(Step("Learning your taste", number, len(STRENGTHS), point))
    nearly_best = np.array(errors) <= 1.01 * min(errors)
    return float(STRENGTHS[nearly_best].max())


def _ridge(rows: np.ndarray, targets: np.ndarray, strength: float) -> np.ndarray:
    from scipy.linalg import cho_factor, cho_solve

    wide = len(rows) <= rows.shape[1]
    gram = rows @ rows.T if wide else rows.T @ rows
    targets = targets.astype(np.float32)
    gram[np.diag_indices_from(gram)] += strength
    solved = cho_solve(cho_factor(gram.T, overwrite_a=True), targets if wide else rows.T @ targets)
    return solved @ rows if wide else solved


def _normal_scores(values: np.ndarray) -> np.ndarray:
    """So that only the order of the labels matters, not their scale."""
    _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    quantiles = (counts.cumsum() - counts / 2) / len(values)
    scores = np.array([NormalDist().inv_cdf(quantile) for quantile in quantiles])[level]
    return (scores - scores.mean()) / scores.std()


def fit_taste(features: Features, values: np.ndarray | None, pairs: np.ndarray, progress: Progress) -> Taste:
    """From a value for each photo, or else from (winner, loser) pairs."""
    inputs, scales = taste_features(features), _scales()
    centre = inputs.mean(0)
    rows = (inputs - centre) * scales
    if values is None:
        design = rows[pairs[:, 0]] - rows[pairs[:, 1]]
        targets = np.ones(len(pairs))
        count = len(pairs) * 0.7
        strength = 1.0
    else:
        design = rows
        targets = _normal_scores(values)
        count = len(values)
        strength = _strength(design, targets, progress)
    weights = _ridge(design, targets, strength)
    weights *= LOGIT_SPREAD / max(0.5, float((rows @ weights).std()))

    trust = count**2 / (count**2 + HALF_TRUST_AT**2)
    weights = trust * weights * scales
    weights[0] += 1 - trust
    return Taste(centre, weights, np.array([(1 - trust) * centre[0]]), np.array([1 - trust]))
