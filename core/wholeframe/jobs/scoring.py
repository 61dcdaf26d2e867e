"""Scores photos: worker processes decode and measure, while this thread runs the networks and commits."""

import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from wholeframe.catalog.catalog import update_photos
from wholeframe.catalog.database import batches
from wholeframe.catalog.records import Photo, State
from wholeframe.culling.score import overall_score
from wholeframe.errors import Cancelled, ModelUnavailable, UnreadablePhoto, WholeframeError
from wholeframe.inference.cards import SHIPPED, Features, ModelCard
from wholeframe.inference.downloads import face_models, fetch_face_models
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.progress import Progress
from wholeframe.signals import Detail, Prediction
from wholeframe.workers import WorkerFault

if TYPE_CHECKING:
    from wholeframe.analysis.results import Inspection

log = logging.getLogger(__name__)


def _failure(photo: Photo, error: BaseException) -> dict[str, Any]:
    if isinstance(error, UnreadablePhoto):
        return {"error": str(error)}
    if isinstance(error, FileNotFoundError):
        return {"state": State.OFFLINE}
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
    return Features([photo.prediction for photo in photos], library.catalog.summaries([photo.id for photo in photos]))


class Scoring:
    def __init__(
        self,
        library: Library,
        progress: Progress,
        card: ModelCard | None = None,
        on_done: Callable[[list[int]], None] = lambda ids: None,
        wanted_first: Callable[[], Iterable[int]] = tuple,
    ) -> None:
        self._library = library
        self._progress = progress
        self._card = card or library.card
        self._on_done, self._wanted_first = on_done, wanted_first

    def run(self, ids: Sequence[int]) -> int:
        """Score whichever of these need it, and return how many did."""
        photos = [photo for photo in self._library.photos(list(dict.fromkeys(ids)), self._card) if not photo.error]
        faces_due = face_models() is not None
        from_pixels, from_catalog = [], []
        for photo in photos:
            unscored = photo.score is None
            if (
                not photo.analysed
                or (unscored and self._card.needs_pixels)
                or (faces_due and photo.face_count is None and not photo.offline)
            ):
                from_pixels.append(photo)
            elif unscored:
                from_catalog.append(photo.id)
        for batch in batches(from_catalog):
            self._rescore(batch)
        if from_pixels := [photo for photo in from_pixels if not photo.offline]:
            self._score_files(from_pixels)
            self._library.thumbnails.prune()
        return len(from_pixels) + len(from_catalog)

    def _store_scores(
        self, connection: Connection, card: ModelCard, details: dict[int, Detail], predictions: list[Prediction]
    ) -> None:
        """`details` is by photo id, in the order of `predictions`."""
        rows = [
            (photo_id, overall_score(prediction, detail), prediction)
            for (photo_id, detail), prediction in zip(details.items(), predictions, strict=True)
        ]
        self._library.catalog.store_scores(connection, card.id, rows)

    def _rescore(self, ids: Sequence[int]) -> None:
        """From the catalog alone, where an analysis is always stored with the shipped model's score."""
        self._progress.step(f"Ranking with “{self._card.name}”")
        photos = self._library.photos(ids, SHIPPED)
        predictions = self._library.model(self._card).predict(stored_features(self._library, photos))
        with self._library.database.write(precious=False) as connection:
            self._store_scores(connection, self._card, {photo.id: photo.detail for photo in photos}, predictions)
        self._on_done(list(ids))

    def _face_models(self) -> Path | None:
        try:
            return fetch_face_models(self._progress)
        except ModelUnavailable as error:
            self._progress.notice(str(error))
            return None

    def _score_files(self, photos: list[Photo]) -> None:
        library, faces = self._library, self._face_models()
        waiting = {photo.id: photo for photo in reversed(photos)}
        decoding: dict[Future[Inspection], Photo] = {}
        thumbnails, batch_size, done = library.thumbnails, 4, 0
        try:
            while waiting or decoding:
                first = iter(self._wanted_first())
                # Only so many decoded frames wait at once, so memory does not grow with the album.
                while waiting and len(decoding) < 2 * (library.decoders.size + batch_size):
                    photo = next((waiting.pop(n) for n in first if n in waiting), None) or waiting.popitem()[1]
                    arguments = photo.files, thumbnails.path(photo), faces, self._card.needs_pixels
                    decoding[library.decoders.submit(remote.inspect, *arguments)] = photo
                if len(photos) > 1 or library.device_name:  # load it while the first photos decode
                    batch_size = library.scorer(self._progress).backend.batch_size
                self._progress.step("Scoring", done, len(photos))
                wait(decoding, 0.2, FIRST_COMPLETED)
                ready = [future for future in decoding if future.done()][:batch_size]
                self._finish([(decoding.pop(future), future) for future in ready])
                done += len(ready)
        finally:
            for future in decoding:
                future.cancel()

    def _finish(self, ready: list[tuple[Photo, "Future[Inspection]"]]) -> None:
        failures, read = {}, []
        for photo, future in ready:
            if isinstance(error := future.exception(), Cancelled):
                raise error
            if error:
                failures[photo.id] = _failure(photo, error)
            else:
                read.append((photo, future.result()))
        if failures:
            self._library.catalog.update(failures, precious=False)
        if read:
            self._predict_and_store(read)
        if ready:
            self._on_done([photo.id for photo, _ in ready])

    def _predict_and_store(self, read: list[tuple[Photo, "Inspection"]]) -> None:
        library = self._library
        images = [found.working_copy for _, found in read if found.working_copy]
        features = library.scorer(self._progress).read([found.frame for _, found in read], images)
        predictions = library.model(self._card).predict(features)
        details = {photo.id: found.detail for photo, found in read}
        with library.database.write(precious=False) as connection:
            for (photo, found), summary in zip(read, features.summaries, strict=True):
                width, height = found.size
                update_photos(connection, {photo.id: {"width": width, "height": height, "warning": found.warning}})
                library.catalog.store_analysis(connection, photo, summary, found.detail, found.faces)
            self._store_scores(connection, SHIPPED, details, features.predictions)
            if self._card != SHIPPED:
                self._store_scores(connection, self._card, details, predictions)
