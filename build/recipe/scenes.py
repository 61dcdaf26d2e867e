"""Fits the scene head to photos labelled by text prompts."""

import numpy as np
import torch
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit
from torch import Tensor

from recipe.plan import Plan
from wholeframe.nets.heads import Heads
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.signals import SCENES


def prompt_probabilities(trunk: VitConfig, embeddings: Tensor, prompts: np.ndarray, classes: np.ndarray) -> Tensor:
    by_prompt = (trunk.logit_scale * embeddings @ torch.tensor(prompts).T).softmax(1)
    return by_prompt @ torch.eye(len(SCENES))[classes]


def train_scenes(
    trunk: VitConfig, heads: Heads, plan: Plan, summaries: Tensor, prompts: np.ndarray, classes: np.ndarray
) -> None:
    """The strength of the fit, and so its calibration, is chosen by log loss on the held-back photos."""
    embeddings = summaries[plan.natural, : trunk.width]
    labels = prompt_probabilities(trunk, embeddings, prompts, classes).argmax(1)
    folds = PredefinedSplit(np.array(plan.held_back)[plan.natural] - 1)
    fit = LogisticRegressionCV(
        Cs=[3, 10, 30, 100], cv=folds, scoring="neg_log_loss", class_weight="balanced", max_iter=500
    ).fit(embeddings.numpy(), labels.numpy())
    heads.scene.load_state_dict({"weight": torch.tensor(fit.coef_), "bias": torch.tensor(fit.intercept_)})
