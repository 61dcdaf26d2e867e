"""Prints a model's figures on the test splits: python -m recipe.report PHOTOS [--model NAME].

It measures as an outsider would: it saves files with plain Pillow calls, and reads what the command line prints.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import typer
from PIL import Image, ImageOps
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from recipe import datasets
from recipe.figures import figures_in
from wholeframe.analysis.crops.windows import candidates, overlap
from wholeframe.geometry import WHOLE, Box
from wholeframe.progress import Progress

PARTS = "series distortion votes ratings piles steadiness crops crowns beheading scenes"
Lines = list[dict[str, Any]]


def show(measure: str, count: int, value: float, baseline: str = "") -> None:
    print(f"| {measure} | {count} | {value:.3f} | {baseline} |", flush=True)


def column(lines: Lines, field: str) -> np.ndarray:
    return np.array([line[field] for line in lines])


class Report:
    """The model card's measurements: each method from `series` on prints rows of its table."""

    def __init__(self, photos: Path, scratch: Path, cache: Path, model: str) -> None:
        self.folder, self.scratch, self.cache, self.model = photos, scratch, cache, model
        self.best_crops = datasets.best_crops(photos, "test")

    def image(self, file: str) -> Image.Image:
        return Image.open(self.folder / file).convert("RGB")

    def run(self, command: str, files: Iterable[str | Path], *options: str) -> Lines:
        paths = [os.path.realpath(self.folder / file) for file in files]
        call = [sys.executable, "-m", "wholeframe_app", command, *paths, *options]
        call += ["--model", self.model, "--format", "jsonl"]
        printed = subprocess.run(call, check=True, capture_output=True).stdout
        by_path = {line["path"]: line for line in map(json.loads, printed.splitlines())}
        return [by_path[path] for path in paths]

    def scored(self, images: Iterable[Image.Image]) -> Lines:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for number, image in enumerate(images):
            image.save(folder / f"{number:04}.jpg", quality=92)
        return self.run("score", sorted(folder.iterdir()))

    def preference(self, measure: str, better: Lines, worse: Lines, fields: Iterable[str] = ("aesthetic",)) -> None:
        for field in fields:
            show(f"`{field}`: {measure}", len(better), (column(better, field) > column(worse, field)).mean())

    def series(self) -> None:
        rated = [photo for photo in datasets.rated(self.folder, "quality", "test") if photo.series]
        ours = column(self.run("score", (photo.file for photo in rated)), "score")
        greys = (np.asarray(self.image(photo.file).convert("L")) for photo in rated)
        laplacian = np.array([cv2.Laplacian(grey, cv2.CV_64F).var() for grey in greys])
        better, worse = np.array(datasets.decisive_pairs(enumerate(rated))).T
        order = [(values[better] > values[worse]).mean() for values in (ours, laplacian)]
        show("`score`: order of two frames of a series", len(better), order[0], f"Laplacian {order[1]:.3f}")
        series = [np.array(frames).T for frames in datasets.in_series(enumerate(rated)) if len(frames) > 2]

        def wins(values: np.ndarray) -> float:
            winners = [(people, values[rows.astype(int)].argmax()) for rows, people in series]
            return float(np.mean([people.max() - people[winner] <= 0.05 for people, winner in winners]))

        show("`score`: winner of a series", len(series), wins(ours), f"Laplacian {wins(laplacian):.3f}")

    def distortion(self) -> None:
        images = list(map(self.image, self.best_crops))
        wide = [ImageOps.fit(image, (600, 400)) for image in images if image.width > image.height]
        self.preference("3:2 over squashed", self.scored(wide), self.scored(one.resize((400, 400)) for one in wide))
        square = [ImageOps.fit(image, (600, 600)) for image in images]
        stretched = (image.resize((900, 600)) for image in square)
        self.preference("square over stretched", self.scored(square), self.scored(stretched))

    def votes(self) -> None:
        def cut(file: str, box: Box) -> Image.Image:
            image = self.image(file)
            return image.crop(box.pixels(*image.size))

        votes = [vote for vote in datasets.crop_votes(self.folder, "test") if vote.same_size and vote.share >= 0.8]
        winners = self.scored(cut(vote.file, vote.winner) for vote in votes)
        losers = self.scored(cut(vote.file, vote.loser) for vote in votes)
        self.preference("the crop that people preferred", winners, losers, ("composition", "aesthetic"))

    def ratings(self) -> None:
        for name, field in (("appeal", "aesthetic"), ("wild", "quality")):
            rated = datasets.rated(self.folder, name, "test")
            ours = column(self.run("score", (photo.file for photo in rated)), field)
            show(f"`{field}`: people's ratings in {name}", len(rated), spearmanr(ours, [one.score for one in rated])[0])

    def piles(self) -> None:
        rated = datasets.rated(self.folder, "piles", "test")
        ours = column(self.scored(ImageOps.fit(self.image(photo.file), (400, 400)) for photo in rated), "aesthetic")
        show("`aesthetic`: curated over snapshots (AUC)", len(rated), roc_auc_score([one.score for one in rated], ours))

    def steadiness(self) -> None:
        def moved(image: Image.Image) -> Image.Image:
            left, top = random.uniform(0, 0.02, 2) * image.size
            return image.crop((left, top, left + round(0.98 * image.width), top + round(0.98 * image.height)))

        images, random = list(map(self.image, self.best_crops))[:50], np.random.default_rng(0)
        found = column(self.scored(moved(image) for image in images for _ in range(4)), "aesthetic").reshape(-1, 4)
        show("`aesthetic`: steadiness", len(images), found.mean(1).std() / found.var(1, ddof=1).mean() ** 0.5)

    def crops(self) -> None:
        boxes, fixed = np.array(list(self.best_crops.values())), candidates(1, None)
        trained_on = np.array(list(datasets.best_crops(self.folder, "train").values()))
        fixed = fixed[overlap(fixed[:, None], trained_on).mean(1).argmax()]
        first = np.array([line["crops"][0]["box"] for line in self.run("crop", self.best_crops)])
        baselines = f"no crop {overlap(boxes, WHOLE).mean():.3f}, best fixed box {overlap(boxes, fixed).mean():.3f}"
        show("First free crop: mean IoU with a person's", len(boxes), overlap(first, boxes).mean(), baselines)

    def crowns(self) -> None:
        shoot = [f"shoot/{path.name}" for path in sorted(self.folder.glob("shoot/*.jpg"))]
        files = [*self.best_crops, *(photo.file for photo in datasets.rated(self.folder, "piles", "test")), *shoot]
        figures, cuts = figures_in(files, self.folder, self.cache, Progress()), defaultdict(list)
        for shape in ("original", "16:9"):
            for file, line in zip(files, self.run("crop", files, "--aspect", shape), strict=True):
                whole = [figure for figure in figures[file] if figure.box.height > 0.2 and figure.box.top > 0.01]
                for figure, crop in product(whole, line["crops"]):
                    (left, top, right, _), box = crop["box"], figure.box
                    is_cut = box.top + 0.005 < top < box.bottom and left < box.centre[0] < right
                    cuts["a person" if figure.kind == "person" else "an animal"].append(is_cut)
        for kind, found in cuts.items():
            show(f"Suggested crops that cut the top off {kind}", len(found), float(np.mean(found)))

    def beheading(self) -> None:
        files = [*self.best_crops, *(f"groups/{path.name}" for path in sorted(self.folder.glob("groups/*.jpg")))]
        padded, beheaded = [], []
        for file, line in zip(files, self.run("score", files), strict=True):
            faces = [Box(*person["box"]) for person in line["people"] or () if person["subject"]]
            if faces and (face := max(faces, key=lambda box: box.height)).height > 0.1 and face.bottom < 0.6:
                image = self.image(file)
                padded.append(ImageOps.pad(image, (max(image.size),) * 2))
                beheaded.append(image.crop((0, round(face.centre[1] * image.height), *image.size)))
        fields = "composition", "aesthetic"
        self.preference("padded over cut through the face", self.scored(padded), self.scored(beheaded), fields)

    def scenes(self) -> None:
        files = sorted(self.folder.glob("scenes/*/*"))
        truth = [file.parent.name for file in files]
        show("Scene accuracy", len(files), (column(self.run("score", files), "scene") == truth).mean())


def main(photos: Path, model: str = "default", cache: Path | None = None, only: str = PARTS) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        report = Report(photos.absolute(), Path(scratch), cache or Path(scratch), model)
        print("| Measure | Cases | Result | Baseline |\n|---|---|---|---|")
        for part in only.split():
            getattr(report, part)()


if __name__ == "__main__":
    typer.run(main)
