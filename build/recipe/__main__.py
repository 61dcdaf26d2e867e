"""Trains the default trunk's heads: python -m recipe PHOTOS CACHE, with build/ on the Python path."""

import warnings
from pathlib import Path

import torch
import typer

from recipe import prompts
from recipe.aesthetic import train_aggregation, train_subnetworks
from recipe.appeal import model_labels, train_appeal
from recipe.cache import FeatureCache
from recipe.crops import train_crops
from recipe.faces import largest_faces
from recipe.plan import Plan, well_made_files
from recipe.quality import train_quality
from recipe.scenes import set_scenes
from recipe.teacher import teachers_scores
from wholeframe.inference.text import TextEncoder
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.heads import Heads, save_weights
from wholeframe.nets.mna import WeightedAggregation
from wholeframe_app.cli.console import console_progress


def main(photos: Path, cache: Path, output: Path = DEFAULT_TRUNK.heads, seed: int = 0) -> None:
    warnings.simplefilter("ignore", FutureWarning)
    torch.manual_seed(seed)
    cache.mkdir(parents=True, exist_ok=True)
    progress, trunk, files = console_progress(), DEFAULT_TRUNK, well_made_files(photos)
    plan = Plan(photos, seed)
    plan.add_cuts(largest_faces(files, photos, cache, progress))
    teacher = teachers_scores(files, photos, cache, progress)
    typical = [plan.views[index] for index in plan.natural[:: len(plan.natural) // 300]]
    features = FeatureCache(cache, photos, trunk, typical, progress)
    summaries, maps = features.features(plan.views)

    heads = Heads(trunk).requires_grad_(False)
    heads.reducer, network = features.reducer, heads.aesthetic
    assert network.standardise and network.appeal and isinstance(network.aggregation, WeightedAggregation)
    network.standardise.fit(summaries[plan.natural])
    encoder = TextEncoder(trunk, progress)
    direction = torch.tensor(prompts.aesthetic_direction(encoder))
    set_scenes(trunk, heads.scene, *prompts.scene_prompts(encoder))
    train_quality(heads, plan, summaries, direction, progress)
    train_crops(heads, plan, maps, photos, progress)

    scenes, held = heads.scene.probabilities(summaries), plan.held_back
    labels = model_labels(plan, summaries[:, : trunk.width] @ direction, teacher, scenes)
    train_appeal(network.appeal, plan, network.standardise(summaries), labels, ~held)
    train_subnetworks(network, plan, maps, ~held, progress)
    logits = torch.cat([network(maps[at : at + 2000], summaries[at : at + 2000]) for at in range(0, len(maps), 2000)])
    train_aggregation(network.aggregation, plan, logits, scenes, held, progress)
    save_weights(heads, output)


if __name__ == "__main__":
    typer.run(main)
