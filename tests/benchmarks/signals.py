"""Measures the signals beside the aesthetic model: python -m benchmarks.signals SCRATCH [PART…]."""

import sys
from itertools import compress, pairwise
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from scipy.stats import spearmanr

from benchmarks import inputs
from benchmarks.commands import show
from helpers import SHARED
from recipe import datasets
from recipe.views import background_blurred, noisy, shaken
from wholeframe.analysis.inspection import inspect
from wholeframe.culling.score import overall_score
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.torch_backend import TorchBackend, load_trunk
from wholeframe.jobs.importing import import_paths
from wholeframe.jobs.scoring import Scoring, stored_features
from wholeframe.library.library import Library
from wholeframe.photos.facts import Source
from wholeframe.progress import Progress
from wholeframe.signals import DETAIL, TRUNK
from wholeframe.training.taste import fit_taste

PHOTOS = SHARED / "photos"


def scored(library, paths):
    ids = import_paths(library, list(paths), Progress()).ids
    Scoring(library, Progress()).run(ids)
    return library.sheet(ids)


def focus(library, scratch):
    def damage(folder):
        random, disc = np.random.default_rng(1), np.hypot(*np.mgrid[-3:4, -3:4]) <= 3
        for source in inputs.CAMERA_JPEGS:
            clean = Image.open(source).convert("RGB")
            soft = Image.fromarray(cv2.filter2D(np.asarray(clean), -1, disc / disc.sum()))
            copies = {"clean": clean, "defocus": soft, "shake": shaken(clean, 11, random.uniform(0, 180))}
            copies |= {
                "noise": noisy(clean, 8, random, 1),
                "both": noisy(soft, 8, random, 1),
                "bokeh": background_blurred(clean, 12),
            }
            for name, copy in copies.items():
                copy.save(folder / f"{name}-{source.name}", quality=93)

    table = scored(library, inputs.made(scratch / "focus", damage))
    photos, soft = (
        {photo.name: photo for photo in table.photos},
        {photo.id for photo in compress(table.photos, table["soft"])},
    )
    for fault in ("defocus", "shake", "noise", "both", "bokeh"):
        pairs = [(photos[f"clean-{file.name}"], photos[f"{fault}-{file.name}"]) for file in inputs.CAMERA_JPEGS]
        if fault == "bokeh":
            show(
                "Newly called soft with only the background blurred",
                sum(copy.id in soft and clean.id not in soft for clean, copy in pairs),
            )
        else:
            wins = (
                sum(getattr(clean, by) > getattr(copy, by) for clean, copy in pairs) for by in ("score", "sharpness")
            )
            show(f"The clean frame against {fault}, of {len(pairs)}", "{} by score, {} by sharpness".format(*wins))


def bursts(library, scratch):
    table = scored(library, [PHOTOS / "shoot"])
    steps = [
        (table["time"][b] - table["time"][a], table["burst"][a] == table["burst"][b])
        for a, b in pairwise(table["time_rank"].argsort())
    ]
    close, longest = [joined for gap, joined in steps if gap <= 0.5], max(gap for gap, joined in steps if joined)
    show(
        "Frames at most 0.5 s apart that share a burst",
        f"{sum(close)} of {len(close)}; {table['burst'].max() + 1} bursts; longest gap joined {longest:.1f} s",
    )


def scores_of(predictions, details):
    rows = [
        prediction._asdict() | detail | {"face_blur": 0}
        for prediction, detail in zip(predictions, details, strict=True)
    ]
    return overall_score({name: np.array([row[name] for row in rows], float) for name in rows[0]})


def parity(library, scratch):
    found = [
        inspect(Source([str(PHOTOS / file)]), [TRUNK, DETAIL])
        for file in list(datasets.best_crops(PHOTOS, "train"))[:200]
    ]
    fast = library.scorer(Progress())
    exact = Scorer(fast.trunk, TorchBackend(load_trunk(fast.trunk, Progress()), "cpu"))
    predictions = [scorer.read([one.frame for one in found]).predictions for scorer in (fast, exact)]
    scores = [scores_of(side, [one.signals[DETAIL] for one in found]) for side in predictions]
    aesthetics = [[prediction.aesthetic for prediction in side] for side in predictions]
    show(
        "Int8 against fp32, 200 photos",
        f"rank correlation {spearmanr(*scores)[0]:.4f} in score, {spearmanr(*aesthetics)[0]:.4f} in aesthetic",
    )


def taste(library, scratch):
    """Labels and checks both come from ss03's test split, which the shipped heads never saw."""
    people = {
        Path(photo.file).name: photo for photo in datasets.rated(PHOTOS, "quality", "test") if photo.subset == "ss03"
    }
    photos = scored(library, [PHOTOS / photo.file for photo in people.values()]).photos
    values = np.array([people[photo.name].score for photo in photos])
    for name, sign in (("people's scores", 1), ("their opposite", -1)):
        results = {count: [] for count in (0, 10, 30, 100)}
        for seed in range(20):
            taught, checked = np.split(np.random.default_rng(seed).permutation(len(photos)), [100])
            features = stored_features(library, [photos[row] for row in checked])
            for count, found in results.items():
                rows, predictions = taught[:count], features.predictions
                if count:
                    lessons = stored_features(library, [photos[row] for row in rows])
                    predictions = fit_taste(lessons, sign * values[rows], np.zeros((0, 2)), Progress()).predict(
                        features
                    )
                details = [{"sharpness": photos[row].sharpness, "noise": photos[row].noise} for row in checked]
                scores = scores_of(predictions, details)
                found.append(
                    [
                        spearmanr(by, sign * values[checked])[0]
                        for by in (scores, [one.aesthetic for one in predictions])
                    ]
                )
        show(
            f"Taste, {name}: score (aesthetic)",
            "; ".join(
                "{} labels {:.2f} ({:.2f})".format(count, *np.mean(found, 0)) for count, found in results.items()
            ),
        )


if __name__ == "__main__":
    with Library(Path(sys.argv[1], "home-signals")) as opened:
        for part in sys.argv[2:] or ["focus", "bursts", "parity", "taste"]:
            globals()[part](opened, Path(sys.argv[1]).absolute())
