"""Makes the experiment's data: python -m recipe.piles PHOTOS OUT. Both piles are cut to the same random shapes."""

import csv
from pathlib import Path

import numpy as np
import typer
from PIL import Image, ImageOps

from recipe import datasets

SHAPES = (3 / 2, 2 / 3, 4 / 3, 3 / 4, 5 / 4, 4 / 5, 1)
SHORT_SIDE = 240  # which every photo has, so that neither pile is enlarged or larger


def main(photos: Path, output: Path, each_for_training: int = 150) -> None:
    output.mkdir(parents=True, exist_ok=True)
    rows: list[tuple[str, int, str]] = []
    for split, count in (("train", each_for_training), ("test", None)):
        for label in (0, 1):
            random = np.random.default_rng(0)  # the same run of shapes for each pile
            for photo in [photo for photo in datasets.rated(photos, "piles", split) if photo.score == label][:count]:
                shape = random.choice(SHAPES)
                size = round(SHORT_SIDE * max(1, shape)), round(SHORT_SIDE / min(1, shape))
                name = f"{len(rows):04}.png"
                ImageOps.fit(Image.open(photos / photo.file).convert("RGB"), size).save(output / name)
                rows.append((name, label, split))
    with (output / "labels.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([("file", "score", "split"), *rows])


if __name__ == "__main__":
    typer.run(main)
