"""Scores photos: finds what each one lacks, and sends it through the pipeline."""

import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wholeframe.catalog.analyses import Analysis, Due
from wholeframe.catalog.database import batches
from wholeframe.catalog.records import Photo
from wholeframe.errors import Cancelled, ModelUnavailable, UnreadablePhoto, WholeframeError
from wholeframe.inference.cards import SHIPPED, Features, ModelCard
from wholeframe.inference.downloads import face_models, fetch_face_models, is_downloaded
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.jobs import remote
from wholeframe.jobs.duplicates import confirm_duplicates
from wholeframe.jobs.grouping import group_people
from wholeframe.jobs.pipeline import Capacity, Pipeline
from wholeframe.library.library import Library
from wholeframe.progress import Progress
from wholeframe.signals import ANALYSERS, DETAIL, FACES, TRUNK
from wholeframe.workers import Urgency, WorkerFault

if TYPE_CHECKING:
    from wholeframe.analysis.results import Inspection

log = logging.getLogger(__name__)
WARM_DECODERS = 4  # each takes 60 MB more, whether or not photos come


class Failure(NamedTuple):
    """A photo that could not be read, and what the catalog should note of it."""

    photo: Photo
    values: dict[str, Any]


def _failure(photo: Photo, error: BaseException) -> dict[str, Any]:
    if isinstance(error, UnreadablePhoto):
        return {"error": str(error)}
    if isinstance(error, FileNotFoundError):
        return {"offline": True}
    if isinstance(error, OSError):
        text = f"The file cannot be read: {error.strerror or error}."
    elif isinstance(error, WholeframeError):
        text = str(error)
    elif isinstance(error, WorkerFault):
        log.error("Could not inspect %s: %s", photo.path, error)
        text = f"The decoder failed on this file ({error.reason})."
    else:
        raise error
    return {"error": text, "family_stamp": 0}  # perhaps not the file's fault, so the next scan tries again


def stored_features(library: Library, photos: Sequence[Photo]) -> Features:
    """`photos` must have been read with the shipped model's scores."""
    summaries = library.catalog.analyses.summaries([photo.id for photo in photos])
    return Features([photo.prediction for photo in photos], summaries)


class Scoring:
    """Runs the analysers that each photo lacks, and no others. The catalog announces each photo that is done."""

    def __init__(
        self,
        library: Library,
        progress: Progress,
        card: ModelCard | None = None,
        wanted_first: Callable[[], Iterable[int]] = tuple,
        urgency: Urgency = Urgency.BACKGROUND,
        title: str = "Scoring",
    ) -> None:
        self._library, self._analyses = library, library.catalog.analyses
        self._progress = progress
        self._card = card or library.card
        self._wanted_first, self._urgency, self._title = wanted_first, urgency, title
        self._predicting = threading.Lock()  # a trained network uses every core by itself

    def run(self, ids: Sequence[int]) -> int:
        """Score whichever of these need it, and return how many did."""
        ids = list(dict.fromkeys(ids))
        due = self._analyses.due(ids, self._card.id, ANALYSERS)
        impossible = {FACES} if due and not (self._library.settings.faces and face_models()) else set()
        from_pixels, from_catalog = [], []
        for photo in self._library.photos([photo_id for photo_id in ids if photo_id in due], self._card):
            lacks = due[photo.id]
            if not lacks.predicted and self._card.needs_pixels:
                due[photo.id] = lacks = lacks._replace(analysers=lacks.analysers | {TRUNK})
            if lacks.analysers - impossible and not photo.offline:
                from_pixels.append(photo)
            if not lacks.predicted and TRUNK not in lacks.analysers:
                from_catalog.append(photo.id)
        for batch in batches(from_catalog):
            self._predict_from_catalog(batch)
        if from_pixels:
            self._score_files(from_pixels, due)
            self._library.thumbnails.prune_if_due(len(from_pixels))
        group_people(self._library, ids, self._progress)
        confirm_duplicates(self._library, ids, self._progress)
        return len({photo.id for photo in from_pixels}.union(from_catalog))

    def _predict_from_catalog(self, ids: Sequence[int]) -> None:
        """Features are always stored with the shipped model's prediction, which other models build on."""
        self._progress.step(f"Ranking with “{self._card.name}”")
        features = stored_features(self._library, self._library.photos(ids, SHIPPED))
        predictions = self._library.model(self._card).predict(features)
        self._analyses.store_predictions(self._card.id, dict(zip(ids, predictions, strict=True)))

    def _face_models(self) -> Path | None:
        try:
            return fetch_face_models(self._progress) if self._library.settings.faces else None
        except ModelUnavailable as error:
            self._progress.notice(str(error))
            return None

    def _inspect(self, photo: Photo, due: Due, models: Path | None) -> "Future[Inspection]":
        analysers = due.analysers if models and self._library.settings.faces else due.analysers - {FACES}
        if FACES in analysers and not due.faces_seen:  # sharpness is judged at the eyes, which were unknown
            analysers |= {DETAIL}
        thumbnail, keep_copy = self._library.thumbnails.path(photo), self._card.needs_pixels and TRUNK in analysers
        arguments = photo.source, analysers, models, photo.faces, thumbnail, keep_copy
        return self._library.decoders.submit(remote.inspect, *arguments, urgency=self._urgency)

    def _score_files(self, photos: list[Photo], due: dict[int, Due]) -> None:
        library, models = self._library, self._face_models()
        waiting = {photo.id: photo for photo in reversed(photos)}
        needs_trunk = sum(TRUNK in due[photo.id].analysers for photo in photos)

        def next_photo() -> Photo:
            return next((waiting.pop(n) for n in self._wanted_first() if n in waiting), None) or waiting.popitem()[1]

        def capacity() -> Capacity:
            if len(waiting) == len(photos) or needs_trunk < 2:  # the model is loaded while the first photos decode
                return Capacity(library.decoders.size, 1, 1)
            backend = library.scorer(self._progress).backend
            return Capacity(library.decoders.size, backend.batch_size, backend.streams)

        Pipeline(
            next_item=next_photo,
            decode=lambda photo: self._inspect(photo, due[photo.id], models),
            infer=self._infer,
            commit=self._commit,
            capacity=capacity,
            report=lambda done: self._progress.step(self._title, done, len(photos)),
        ).run(len(photos))

    def _infer(self, decoded: list[tuple[Photo, "Future[Inspection]"]]) -> list[Analysis | Failure]:
        failures, read = [], []
        for photo, future in decoded:
            if isinstance(error := future.exception(), Cancelled):
                raise error
            if error:
                failures.append(Failure(photo, _failure(photo, error)))
            else:
                read.append((photo, future.result()))
        return [*failures, *self._with_predictions(read)]

    def _commit(self, results: list[Analysis | Failure]) -> None:
        if failures := [one for one in results if isinstance(one, Failure)]:
            self._analyses.store_failures(failures)
        if analyses := [one for one in results if isinstance(one, Analysis)]:
            self._analyses.store(analyses)

    def _with_predictions(self, read: list[tuple[Photo, "Inspection"]]) -> list[Analysis]:
        analyses = {}
        for photo, found in read:
            facts = {"width": found.size[0], "height": found.size[1], "warning": found.warning}
            analyses[photo.id] = Analysis(photo, facts, found.signals, found.faces, identities=found.identities)
        if frames := {photo.id: found.frame for photo, found in read if found.frame is not None}:
            images = [found.working_copy for _, found in read if found.working_copy]
            features = self._library.scorer(self._progress).read(list(frames.values()), images, self._progress)
            with self._predicting:
                predictions = self._library.model(self._card).predict(features)
            for row, photo_id in enumerate(frames):
                by_model = {SHIPPED.id: features.predictions[row], self._card.id: predictions[row]}
                analyses[photo_id] = analyses[photo_id]._replace(summary=features.summaries[row], predictions=by_model)
        return list(analyses.values())


def warm_up(library: Library, progress: Progress) -> None:
    """Load what scoring needs before any photo waits for it. Nothing is downloaded."""
    models = face_models() if library.settings.faces else None
    for _ in range(min(library.decoders.size, WARM_DECODERS)):
        library.decoders.submit(remote.warm_up_analysers, models)
    if is_downloaded(DEFAULT_TRUNK):
        library.scorer(progress)
