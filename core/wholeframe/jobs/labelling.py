"""From a source of labels to a data set: finds the photos, scores them, and splits them by burst."""

import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wholeframe.catalog.records import Photo
from wholeframe.errors import UsageError
from wholeframe.inference.cards import SHIPPED, ModelCard
from wholeframe.jobs.importing import import_paths
from wholeframe.jobs.scoring import Scoring, stored_features
from wholeframe.library.library import Library
from wholeframe.library.table import PhotoTable
from wholeframe.nets.presets import PRESETS, Preset
from wholeframe.photos.finding import canonical
from wholeframe.progress import Progress
from wholeframe.signals import EMBEDDING_WIDTH, SCENES
from wholeframe.training import labels as sources
from wholeframe.training.dataset import FEWEST_LABELS, Dataset, check_enough, divide, splits_at_keepers
from wholeframe.training.label_table import from_csv
from wholeframe.training.options import LabelSource
from wholeframe.training.request import Request
from wholeframe.wording import counted


@dataclass
class LabelledPhotos:
    """A data set with the photos of its rows, and what the user should be told about it."""

    data: Dataset
    photos: list[Photo]
    left_out: dict[str, str]  # why, by file
    caveat: str

    def balance(self, request: Request) -> str:
        data = self.data
        if request.source == LabelSource.CHOICES:
            return f"{len(data.pairs)} choices among {len(self.photos)} photos. {self.caveat}".strip()
        if request.preset == Preset.SCENE:
            counts = np.bincount(data.values.astype(int))
            classes = ", ".join(f"{count} {SCENES[code]}" for code, count in enumerate(counts) if count)
        else:
            classes = f"{data.high.sum():,} rated high, {(~data.high).sum():,} low"
            if splits_at_keepers(request, data.values):
                classes += " (high is a pick, or three stars or more)"
        dropped = (data.ambiguous & ~data.held_back).sum()
        doubt = f" {counted(dropped, 'is', 'are')} too near the middle to train on." if dropped else ""
        held_back = counted(data.held_back.sum(), "is", "are")
        tested = f"{held_back} held back to test on. {self.caveat}".strip()
        return f"{len(self.photos):,} photos: {classes}. {tested}{doubt}"


def suitable_sources(preset: Preset) -> tuple[LabelSource, ...]:
    if preset == Preset.SCENE:
        return LabelSource.FOLDERS, LabelSource.CSV
    if preset == Preset.TASTE:
        return tuple(LabelSource)
    return tuple(source for source in LabelSource if source != LabelSource.CHOICES)


def _labels(request: Request) -> tuple[list[sources.Label], dict[str, str]]:
    path, of_scenes = Path(request.path), request.preset == Preset.SCENE
    if request.source == LabelSource.CSV:
        return from_csv(path, of_scenes)
    if request.source == LabelSource.FOLDERS:
        return sources.from_folders(path, of_scenes), {}
    return sources.from_ava(path, Path(request.test_list) if request.test_list else None), {}


def _marked_shoots(library: Library) -> list[list[int]]:
    """The photos of each album that has a mark, and then each marked photo that is in none."""
    marked = set(library.catalog.marked_ids())
    albums = [library.catalog.album_ids(album.id) for album in library.albums.all()]
    return [*(ids for ids in albums if not marked.isdisjoint(ids)), sorted(marked.difference(*albums))]


def _labelled_ids(
    library: Library, request: Request, progress: Progress
) -> tuple[dict[int, list[sources.Label]], dict[str, str]]:
    if request.source == LabelSource.MARKS:
        shoots = (
            [import_paths(library, [Path(request.path)], progress).ids] if request.path else _marked_shoots(library)
        )
        return {n: [label] for ids in shoots for n, label in sources.from_marks(library.photos(ids)).items()}, {}
    labels, left_out = _labels(request)
    files = [Path(label.path) for label in labels if os.path.isfile(label.path)]
    photos = library.photos(import_paths(library, files, progress).ids)
    id_of = {file: photo.id for photo in photos for file in photo.files}
    found = defaultdict(list)
    for label in labels:
        if photo_id := id_of.get(label.path) or id_of.get(canonical(Path(label.path))):
            found[photo_id].append(label)
        else:
            left_out[label.path] = "It is not a photo." if os.path.exists(label.path) else "The file is missing."
    return found, left_out


def _usable(library: Library, ids: list[int], request: Request, left_out: dict[str, str]) -> list[Photo]:
    photos = []
    for photo in sorted(library.photos(ids, SHIPPED), key=lambda photo: photo.path):
        if photo.score is None or (request.card.needs_pixels and (photo.offline or not os.path.exists(photo.path))):
            left_out[photo.path] = photo.error or "The file is offline."
        else:
            photos.append(photo)
    return photos


def _rival(library: Library, held_back: list[Photo], testing: ModelCard | None) -> tuple[ModelCard, str]:
    """The model to measure on these photos, and a caveat if it, or the active one, has learnt from them."""
    card = testing or library.card
    learnt = library.models.learnt_from(card)
    if not (seen := sum(photo.fingerprint in learnt for photo in held_back)):
        return card, ""
    if testing:
        return card, f"“{card.name}” has learnt from {seen:,} of them, so its figures flatter it."
    return SHIPPED, f"“{card.name}” has learnt from {seen:,} of them, so the comparison is with the default model."


def gather(library: Library, request: Request, progress: Progress, testing: ModelCard | None = None) -> LabelledPhotos:
    """With `testing`, the photos are for evaluating that model, and nothing will be trained."""
    if request.source not in suitable_sources(request.preset):
        kinds = " or ".join(suitable_sources(request.preset))
        raise UsageError(f"“{PRESETS[request.preset].title}” learns from {kinds}, not from {request.source}.")
    choices = library.catalog.choices() if request.source == LabelSource.CHOICES else []
    left_out: dict[str, str]
    if request.source == LabelSource.CHOICES:
        labelled = {photo_id: [sources.Label("", 0)] for pair in choices for photo_id in pair}
        left_out = {}
    else:
        labelled, left_out = _labelled_ids(library, request, progress)
    Scoring(library, progress, SHIPPED).run(list(labelled))
    photos = _usable(library, list(labelled), request, left_out)
    ids = [photo.id for photo in photos]
    row_of = {photo.id: row for row, photo in enumerate(photos)}
    # A photo labelled twice gets the mean, unless the labels are classes.
    merge = max if request.preset == Preset.SCENE else np.mean
    values = np.array([merge([label.value for label in labelled[photo_id]]) for photo_id in ids], float)
    pairs = np.array([[row_of[n] for n in pair] for pair in choices if set(pair) <= row_of.keys()], int).reshape(-1, 2)
    try:
        if request.source == LabelSource.CHOICES:
            check_enough(np.arange(len(pairs)), "choices")
        else:
            check_enough(values, fewest=2 if testing else FEWEST_LABELS)
    except UsageError as error:
        if not left_out:
            raise
        path, reason = next(iter(left_out.items()))
        raise UsageError(
            f"{error} {counted(len(left_out), 'was', 'were')} left out, such as {path}: {reason}"
        ) from None

    shipped = stored_features(library, photos)
    table = PhotoTable(photos, shipped.summaries[:, :EMBEDDING_WIDTH])
    groups = table["burst"][table["original"]]
    values = sources.with_near_misses(values, groups) if request.source == LabelSource.MARKS else values
    reserved = np.array([any(label.test for label in labelled[photo_id]) for photo_id in ids])
    high, ambiguous, held_back = divide(request, values, pairs, groups, reserved, testing is not None)

    current = shipped.predictions[:]
    tested = np.flatnonzero(held_back).tolist()
    rival, caveat = _rival(library, [photos[row] for row in tested], testing)
    Scoring(library, progress, rival).run([ids[row] for row in tested])
    for row, photo in zip(tested, library.photos([ids[row] for row in tested], rival), strict=True):
        current[row] = photo.prediction if photo.score is not None else current[row]
    aspects = np.array([(photo.width or 1) / (photo.height or 1) for photo in photos])
    pixels = [photo.source for photo in photos]
    data = Dataset(
        pixels, aspects, values, high, groups, reserved, ambiguous, held_back, shipped, current, rival.name, pairs
    )
    return LabelledPhotos(data, photos, left_out, caveat)
