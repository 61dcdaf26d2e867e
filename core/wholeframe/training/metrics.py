"""How well a model agrees with labels that it was not trained on."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from wholeframe.signals import SCENES, Prediction

Metrics = dict[str, Any]
TITLES = {"accuracy": "Accuracy", "f_measure": "F-measure", "auc": "AUC", "rank_correlation": "Rank correlation"}
ROC_POINTS = 100
ROUGH_BELOW = 24  # held-back photos


def _number(value: Any) -> float | None:
    return float(value) if np.isfinite(value) else None


def classification(high: np.ndarray, predicted: np.ndarray) -> Metrics:
    from sklearn.metrics import f1_score, roc_auc_score

    return {
        "accuracy": float(((predicted >= 0.5) == high).mean()),
        "f_measure": float(f1_score(high, predicted >= 0.5, zero_division=0)),
        "auc": float(roc_auc_score(high, predicted)) if high.any() and not high.all() else None,
    }


def aesthetic_metrics(values: np.ndarray, high: np.ndarray, predictions: Sequence[Prediction]) -> Metrics:
    from scipy.stats import spearmanr
    from sklearn.metrics import roc_curve

    if not len(values):
        return {"photos": 0}
    predicted = np.array([prediction.aesthetic for prediction in predictions])
    with warnings.catch_warnings(action="ignore"):  # a constant side gives NaN, reported as unknown
        metrics = {"photos": len(values)} | classification(high, predicted)
        metrics["rank_correlation"] = _number(spearmanr(values, predicted)[0])
    if metrics["auc"] is not None:
        curve = np.array(roc_curve(high, predicted)[:2])
        points = np.unique(np.linspace(0, curve.shape[1] - 1, ROC_POINTS).astype(int))
        metrics["roc"] = curve[:, points].round(4).tolist()
    # The paper's Figure 8: each sub-network's accuracy, then the aggregate's, in each scene.
    probabilities = np.array([[*prediction.subnets, prediction.aesthetic] for prediction in predictions])
    right = (probabilities >= 0.5) == high[:, None]
    scenes = np.array([np.argmax(prediction.scenes) for prediction in predictions])
    metrics["by_scene"] = {SCENES[code]: right[scenes == code].mean(0).round(4).tolist() for code in np.unique(scenes)}
    return metrics


def scene_metrics(classes: np.ndarray, predictions: Sequence[Prediction]) -> Metrics:
    from sklearn.metrics import f1_score

    if not len(classes):
        return {"photos": 0}
    classes = classes.astype(int)
    predicted = np.array([np.argmax(prediction.scenes) for prediction in predictions])
    present = np.unique(classes)
    return {
        "photos": len(classes),
        "accuracy": float((predicted == classes).mean()),
        "f_measure": float(f1_score(classes, predicted, labels=present, average="macro", zero_division=0)),
        "by_scene": {SCENES[code]: [float((predicted[classes == code] == code).mean())] for code in present},
    }


def pair_metrics(pairs: np.ndarray, predictions: Sequence[Prediction]) -> Metrics:
    agreed = [predictions[winner].aesthetic > predictions[loser].aesthetic for winner, loser in pairs]
    return {"photos": len(pairs)} | ({"accuracy": float(np.mean(agreed))} if agreed else {})


def _shared_measure(new: Metrics, current: Metrics) -> str | None:
    measure = next((name for name in ("rank_correlation", "auc", "accuracy") if new.get(name) is not None), None)
    return measure if measure and current.get(measure) is not None else None


def is_better(new: Metrics, current: Metrics) -> bool | None:
    """Than the current model, and than guessing. None where it cannot be told."""
    measure = _shared_measure(new, current)
    guessing = {"rank_correlation": 0.0, "auc": 0.5}.get(measure or "", 0.0)
    return new[measure] > max(current[measure], guessing) + 0.01 if measure else None


def conclusion(new: Metrics, current: Metrics, current_name: str) -> str:
    if (measure := _shared_measure(new, current)) is None:
        return "Too few photos could be held back to tell whether the new model is better."
    title = "AUC" if measure == "auc" else TITLES[measure].lower()
    figures = f"{title} {new[measure]:.2f} against {current[measure]:.2f}"
    outcome = "better" if is_better(new, current) else "no better"
    doubt = f" With only {new['photos']} held back, this is rough." if new["photos"] < ROUGH_BELOW else ""
    return f"The new model is {outcome} than “{current_name}” on held-back photos: {figures}.{doubt}"
