"""Prints a model's figures on the test splits: python -m recipe.report PHOTOS [--model NAME]."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import typer
from PIL import Image, ImageOps
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score
from torch import tensor

from recipe import datasets, prompts
from recipe.scenes import prompt_probabilities
from recipe.views import resaved
from wholeframe.analysis.crops.windows import candidates, overlap
from wholeframe.analysis.inspection import working_copy
from wholeframe.catalog.records import Photo
from wholeframe.geometry import WHOLE
from wholeframe.inference.framing import WORKING_SIDE, centre_cropped, squashed
from wholeframe.inference.text import TextEncoder
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.jobs.composition import CropAnalysis
from wholeframe.jobs.importing import import_paths
from wholeframe.jobs.scoring import Scoring
from wholeframe.library.library import Library
from wholeframe.photos.finding import canonical
from wholeframe.photos.pixels import cut, shrunk
from wholeframe.signals import SCENES
from wholeframe_app.cli.console import console_progress


def show(measure: str, count: int, value: float, baseline: str = "") -> None:
    print(f"| {measure} | {count} | {value:.3f} | {baseline} |", flush=True)


class Report:
    """The model card's measurements: each method from `series` on prints rows of its table."""

    def __init__(self, library: Library, photos: Path) -> None:
        self.library = library
        self.folder = photos
        self.progress = console_progress()
        encoder = TextEncoder(DEFAULT_TRUNK, self.progress)
        self.direction = prompts.aesthetic_direction(encoder)
        self.scene_prompts = prompts.scene_prompts(encoder)

    def image(self, file: str) -> Image.Image:
        return working_copy([str(self.folder / file)])

    def scored(self, files: Iterable[str]) -> list[Photo]:
        """Through the whole pipeline, as a user's photos go."""
        paths = [self.folder / file for file in files]
        ids = import_paths(self.library, paths, self.progress).ids
        Scoring(self.library, self.progress).run(ids)
        by_path = {photo.path: photo for photo in self.library.photos(ids)}
        return [by_path[canonical(path)] for path in paths]

    def embeddings(self, photos: list[Photo]) -> np.ndarray:
        return self.library.catalog.analyses.summaries([photo.id for photo in photos], embedding_only=True).astype(
            np.float32
        )

    def aesthetics(self, images: Iterable[Image.Image]) -> np.ndarray:
        """Rows of the model's P(high) and the prompt prior."""
        scorer = self.library.scorer(self.progress)
        model = self.library.model(self.library.card)
        found, images = [], iter(images)
        while batch := [shrunk(image, WORKING_SIDE) for image in islice(images, 8)]:
            features = scorer.look_at(batch)
            predictions = model.predict(features)
            priors = features.summaries[:, : DEFAULT_TRUNK.width] @ self.direction
            found += [(prediction.aesthetic, prior) for prediction, prior in zip(predictions, priors, strict=True)]
        return np.array(found)

    def preference(self, measure: str, better: np.ndarray, worse: np.ndarray) -> None:
        ours, prior = (better > worse).mean(0)
        show(measure, len(better), ours, f"prompts {prior:.3f}")

    def series(self) -> None:
        rated = [photo for photo in datasets.rated(self.folder, "quality", "test") if photo.series]
        ours = np.array([photo.score for photo in self.scored(photo.file for photo in rated)])
        greys = (np.asarray(self.image(photo.file).convert("L")) for photo in rated)
        laplacian = np.array([cv2.Laplacian(grey, cv2.CV_64F).var() for grey in greys])
        better, worse = np.array(datasets.decisive_pairs(enumerate(rated))).T
        order = [(values[better] > values[worse]).mean() for values in (ours, laplacian)]
        show("`score`: order of two frames of a series", len(better), order[0], f"Laplacian {order[1]:.3f}")
        series = [np.array(frames).T for frames in datasets.in_series(enumerate(rated)) if len(frames) > 2]
        wins = [
            float(
                np.mean([people.max() - people[values[rows.astype(int)].argmax()] <= 0.05 for rows, people in series])
            )
            for values in (ours, laplacian)
        ]
        show("`score`: winner of a series", len(series), wins[0], f"Laplacian {wins[1]:.3f}")

    def distortion(self) -> None:
        images = [self.image(file) for file in datasets.best_crops(self.folder, "test")]
        wide = [ImageOps.fit(image, (510, 340)) for image in images if image.width > image.height]
        self.preference("`aesthetic`: 3:2 over squashed", self.aesthetics(wide), self.aesthetics(map(squashed, wide)))
        squares = [centre_cropped(image) for image in images]
        stretched = (image.resize((round(image.width * 1.5), image.height)) for image in squares)
        self.preference("`aesthetic`: square over stretched", self.aesthetics(squares), self.aesthetics(stretched))

    def votes(self) -> None:
        votes = [vote for vote in datasets.crop_votes(self.folder, "test") if vote.same_size and vote.share >= 0.8]
        winners = self.aesthetics(cut(self.image(vote.file), vote.winner) for vote in votes)
        losers = self.aesthetics(cut(self.image(vote.file), vote.loser) for vote in votes)
        self.preference("`aesthetic`: the crop that people preferred", winners, losers)

    def piles(self) -> None:
        rated = datasets.rated(self.folder, "piles", "test")
        found = self.aesthetics(centre_cropped(self.image(photo.file)) for photo in rated)
        ours, prior = (roc_auc_score([photo.score for photo in rated], values) for values in found.T)
        show("`aesthetic`: curated over snapshots, cut square (AUC)", len(rated), ours, f"prompts {prior:.3f}")

    def ordinary_photos(self) -> None:
        chosen = datasets.best_crops(self.folder, "test")
        photos = self.scored(chosen)
        ours = np.array([photo.aesthetic for photo in photos])
        show(
            "`aesthetic`: rank correlation with the prior",
            len(ours),
            spearmanr(ours, self.embeddings(photos) @ self.direction)[0],
        )
        for scene in ("human", "landscape"):
            among = ours[[photo.scene == scene for photo in photos]]
            show(f"`aesthetic`: mean of `{scene}`", len(among), among.mean())
        boxes, fixed = np.array(list(chosen.values())), candidates(1, None)
        trained_on = np.array(list(datasets.best_crops(self.folder, "train").values()))
        fixed = fixed[overlap(fixed[:, None], trained_on).mean(1).argmax()]
        first = np.array([CropAnalysis(self.library, photo, self.progress).suggest().crops[0].box for photo in photos])
        baselines = f"no crop {overlap(boxes, WHOLE).mean():.3f}, best fixed box {overlap(boxes, fixed).mean():.3f}"
        show("First free crop: mean IoU with a person's", len(boxes), overlap(first, boxes).mean(), baselines)

    def stability(self) -> None:
        images = [self.image(file) for file in list(datasets.best_crops(self.folder, "test"))[:60]]
        low, high = (self.aesthetics(resaved(image, quality) for image in images)[:, 0] for quality in (85, 98))
        show("`aesthetic`: mean change, JPEG quality 85 to 98", len(images), np.abs(low - high).mean())
        files = sorted(self.folder.parent.glob("camera/jpeg/*"))
        small = self.aesthetics(resaved(shrunk(Image.open(file), 600), 92) for file in files)[:, 0]
        full = np.array([photo.aesthetic for photo in self.scored(map(str, files))])
        show("`aesthetic`: mean change, 600 px to full size", len(files), np.abs(small - full).mean())

    def scenes(self) -> None:
        files = sorted(self.folder.glob("scenes/*/*"))
        photos = self.scored(map(str, files))
        truth = np.array([file.parent.name for file in files])
        by_prompts = prompt_probabilities(DEFAULT_TRUNK, tensor(self.embeddings(photos)), *self.scene_prompts).argmax(1)
        baseline = f"prompts {(np.array(SCENES)[by_prompts] == truth).mean():.3f}"
        show("Scene accuracy", len(files), (np.array([photo.scene for photo in photos]) == truth).mean(), baseline)


def main(photos: Path, model: str = "default") -> None:
    with Library() as library:
        library.card = library.models.named(model)
        report = Report(library, photos.absolute())
        print("| Measure | Cases | Result | Baseline |\n|---|---|---|---|")
        for part in (
            report.series,
            report.distortion,
            report.votes,
            report.piles,
            report.ordinary_photos,
            report.stability,
            report.scenes,
        ):
            part()


if __name__ == "__main__":
    typer.run(main)
