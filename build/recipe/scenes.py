"""Gives the scene head its text prompts. They tell rare subjects better than a classifier fitted to their labels."""

import numpy as np
import torch

from wholeframe.nets.heads import SceneHead
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.signals import SCENES


def set_scenes(trunk: VitConfig, head: SceneHead, prompts: np.ndarray, classes: np.ndarray) -> None:
    """The linear term starts at nothing, and is what a user's scene labels train."""
    given = {"prompts": trunk.logit_scale * torch.tensor(prompts), "scene_of": torch.eye(len(SCENES))[classes]}
    head.load_state_dict(given | {"weight": torch.zeros_like(head.weight), "bias": torch.zeros(len(SCENES))})
