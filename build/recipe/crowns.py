"""Trains the finder of crowns: python -m recipe.crowns PHOTOS CACHE, after the heads, whose map it reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import typer
from PIL import Image, ImageOps
from torch.nn import functional as F

from recipe.cache import in_parallel
from recipe.figures import Figure, figures_in
from recipe.plan import well_made_files
from wholeframe.analysis.crops.crowns import WEIGHTS, cell_boxes, patch_features
from wholeframe.geometry import Box, to_upright
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.scorer import Scorer
from wholeframe_app.cli.console import console_progress

SMALLEST_HEIGHT = 0.12  # of the frame
ANIMAL_WEIGHT = 4  # they are rare among the photos, and have no other guard
EPOCHS = 4
MIRROR = 2  # as an orientation


def crown_of(box: Box, aspect: float) -> Box:
    """The top of a figure's box. What is common to these is the head, so that is what gets learnt."""
    return box._replace(bottom=box.top + min(0.35 * box.height, 0.6 * box.width * aspect))


def _examples(scorer: Scorer, image: Image.Image, figures: Sequence[Figure], mirror: bool) -> list[np.ndarray]:
    """For each patch: its features, the share of each cell that is a crown, and its weight."""
    frame = whole_frame(ImageOps.mirror(image) if mirror else image)
    features = patch_features(scorer.backend.read([frame], True)[0])
    cells = cell_boxes(*features.shape[:2])
    shares = np.zeros(cells.shape[:3])
    for figure in figures:
        crown = crown_of(to_upright(figure.box, MIRROR if mirror else 1), image.width / image.height)
        common = (np.minimum(cells[..., 2:], crown[2:]) - np.maximum(cells[..., :2], crown[:2])).clip(0)
        shares = np.maximum(shares, (common / (cells[..., 2:] - cells[..., :2])).prod(-1))
    weight = ANIMAL_WEIGHT if any(figure.kind != "person" for figure in figures) else 1
    rows = features.astype(np.float16), shares, np.full((*cells.shape[:2], 1), weight)
    return [part.reshape(-1, part.shape[2]) for part in rows]


def examples(scorer: Scorer, photos: Path, labelled: dict[str, list[Figure]]) -> list[torch.Tensor]:
    def of(view: tuple[str, bool]) -> list[np.ndarray]:
        figures = [figure for figure in labelled[view[0]] if figure.box.height > SMALLEST_HEIGHT]
        return _examples(scorer, Image.open(photos / view[0]).convert("RGB"), figures, view[1])

    views = [(file, mirror) for file in labelled for mirror in (False, True) if labelled[file] or not mirror]
    return [torch.from_numpy(np.concatenate(part)) for part in zip(*in_parallel(of, views), strict=True)]


def fit(features: torch.Tensor, shares: torch.Tensor, weights: torch.Tensor) -> np.ndarray:
    learnt = torch.zeros(features.shape[1], shares.shape[1], requires_grad=True)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(features)).split(1024)]
    optimiser = torch.optim.AdamW([learnt], 1e-3, weight_decay=1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        logits = features[batch].float() @ learnt
        F.binary_cross_entropy_with_logits(logits, shares[batch].float(), weights[batch].float()).backward()
        optimiser.step()
        schedule.step()
    return learnt.detach().half().numpy()


def main(photos: Path, cache: Path, seed: int = 0) -> None:
    torch.manual_seed(seed)
    cache.mkdir(parents=True, exist_ok=True)
    progress = console_progress()
    files = [file for file in well_made_files(photos) if not file.startswith("quality")]  # those are cut square
    np.save(WEIGHTS, fit(*examples(Scorer.open(False, progress), photos, figures_in(files, photos, cache, progress))))


if __name__ == "__main__":
    typer.run(main)
