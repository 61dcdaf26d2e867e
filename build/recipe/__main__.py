"""Trains the default trunk's heads: python -m recipe PHOTOS CACHE, with build/ on the Python path."""

import warnings
from pathlib import Path

import torch
import typer

from recipe import prompts
from recipe.aesthetic import train_aesthetic
from recipe.cache import FeatureCache
from recipe.crops import train_crops
from recipe.plan import Plan
from recipe.quality import train_quality
from recipe.scenes import train_scenes
from wholeframe.inference.int8_backend import Int8Backend
from wholeframe.inference.text import TextEncoder
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.heads import Heads, save_weights
from wholeframe_app.cli.console import console_progress


def main(photos: Path, cache: Path, output: Path = DEFAULT_TRUNK.heads, seed: int = 0) -> None:
    warnings.simplefilter("ignore", FutureWarning)
    torch.manual_seed(seed)
    progress = console_progress()
    trunk = DEFAULT_TRUNK
    plan = Plan(photos, seed)
    heads = Heads(trunk).requires_grad_(False)
    features = FeatureCache(cache, photos, trunk, Int8Backend(trunk, progress))
    heads.reducer = features.reducer(plan)
    summaries, maps = features.features(plan.views, heads.reducer)
    assert heads.aesthetic.standardise is not None
    heads.aesthetic.standardise.fit(summaries[plan.natural])

    encoder = TextEncoder(trunk, progress)
    direction = torch.tensor(prompts.aesthetic_direction(encoder))
    train_scenes(trunk, heads, plan, summaries, *prompts.scene_prompts(encoder))
    train_quality(heads, plan, summaries, direction, progress)
    train_crops(heads, plan, maps, photos, progress)
    train_aesthetic(heads, plan, summaries, maps, direction, progress)
    save_weights(heads, output)


if __name__ == "__main__":
    typer.run(main)
