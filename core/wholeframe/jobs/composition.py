"""Analyses one photo's framing: crop suggestions, and the comparison with its transformed versions."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait

import numpy as np
from PIL import Image

from wholeframe.analysis.crops import comparison, suggestions
from wholeframe.analysis.crops.crowns import find_crowns
from wholeframe.analysis.crops.suggestions import Crop, CropSuggestions, Figures
from wholeframe.analysis.crops.windows import parse_shape
from wholeframe.catalog.records import Photo
from wholeframe.errors import ModelUnavailable, WholeframeError
from wholeframe.geometry import Box
from wholeframe.inference.cards import Features, ModelCard
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.nets.presets import PRESETS, Framing
from wholeframe.photos.pixels import cut
from wholeframe.progress import Progress
from wholeframe.signals import Prediction
from wholeframe.workers import Urgency


def fixed_input_models(library: Library) -> list[ModelCard]:
    return [
        card for card in library.models.all() if card.needs_pixels and PRESETS[card.preset].framing != Framing.WHOLE
    ]


def _decode(library: Library, photo: Photo) -> Future[Image.Image]:
    return library.decoders.submit(remote.working_copy, photo.source, urgency=Urgency.LOOKING)


class CropAnalysis:
    """One decoded photo and its feature map, from which any number of windows can be scored."""

    def __init__(
        self, library: Library, photo: Photo, progress: Progress, decoding: Future[Image.Image] | None = None
    ) -> None:
        decoding = decoding or _decode(library, photo)
        self.photo, self._library = photo, library
        try:
            self._scorer = library.scorer(progress)
            while not wait([decoding], 0.02).done:
                progress.check()
        finally:
            decoding.cancel()  # if the user has moved on, the next photo must not wait behind this one
        self.image = decoding.result()
        self.aspect = (photo.width or self.image.width) / (photo.height or self.image.height)
        progress.check()
        self._features = self._scorer.look_at([self.image])
        assert self._features.readings is not None
        self._reading = self._features.readings[0]
        self._figures = Figures(photo.faces, find_crowns(self._reading))

    def _score(self, boxes: np.ndarray) -> np.ndarray:
        return self._scorer.score_windows(self._reading, self.aspect, boxes)

    def score(self, box: Box) -> float:
        """Quick enough to follow a drag."""
        return float(self._score(np.array([box]))[0])

    def suggest(self, shape: str = "free") -> CropSuggestions:
        return suggestions.suggest(self._score, self.aspect, parse_shape(shape, self.aspect), self._figures)

    def _aesthetics(self, features: Features) -> list[float]:
        return [prediction.aesthetic for prediction in self._library.model(self._library.card).predict(features)]

    def judged(self, found: Sequence[Crop]) -> list[Crop]:
        """With each one's P(high) from its own pixels, by the active model."""
        values = self._aesthetics(self._scorer.look_at([cut(self.image, crop.box) for crop in found]))
        return [crop._replace(aesthetic=value) for crop, value in zip(found, values, strict=True)]

    def confirm(self, suggested: CropSuggestions, progress: Progress) -> CropSuggestions:
        progress.check()
        whole = suggested.whole._replace(aesthetic=self._aesthetics(self._features)[0])
        return suggested._replace(whole=whole, crops=self.judged(suggested.crops))

    def search(self, shape: str, progress: Progress) -> CropSuggestions:
        target = parse_shape(shape, self.aspect)
        return suggestions.search_exhaustively(
            self.image, lambda images: self._aesthetics(self._scorer.look_at(images)), target, self._figures, progress
        )

    def compare(self, progress: Progress, with_baselines: bool, with_shapes: bool) -> list[comparison.Version]:
        copies = comparison.transformed(self.image, self.photo.crop)
        for name, shape in comparison.DELIVERED.items() if with_shapes else ():
            copies[name] = cut(self.image, self.suggest(shape).crops[0].box)
        of_copies = self._scorer.look_at(list(copies.values()))

        def predictions_by(card: ModelCard) -> list[Prediction]:
            model = self._library.model(card)
            return model.predict(self._features) + model.predict(of_copies)

        predictions, baselines = predictions_by(self._library.card), {}
        for card in fixed_input_models(self._library) if with_baselines else ():
            progress.step(f"Scoring with “{card.name}”")
            baselines[card.name] = predictions_by(card)
        return [
            comparison.Version(
                name,
                image,
                predictions[index],
                predictions[index].aesthetic - predictions[0].aesthetic,
                {model: judged[index].aesthetic for model, judged in baselines.items()},
            )
            for index, (name, image) in enumerate({comparison.ORIGINAL: self.image, **copies}.items())
        ]


def analyses(
    library: Library, photos: Sequence[Photo], text: str, progress: Progress
) -> Iterator[tuple[Photo, CropAnalysis | str]]:
    """Each photo with its analysis, or with why it has none. The next is decoded meanwhile."""
    decodes = (None if photo.problem else _decode(library, photo) for photo in photos)
    upcoming = next(decodes, None)
    for photo in progress.over(text, photos):
        decoding, upcoming = upcoming, next(decodes, None)
        try:
            found = photo.problem or CropAnalysis(library, photo, progress, decoding)
        except ModelUnavailable:
            raise
        except (WholeframeError, OSError) as error:
            found = str(error)
        yield photo, found


def suggest_for_all(library: Library, photos: Sequence[Photo], shape: str, progress: Progress) -> int:
    """Store a suggestion, which is no human mark, for each photo that a crop improves. Returns how many."""
    count = 0
    readable = [photo for photo in photos if photo.readable]
    for photo, analysis in analyses(library, readable, "Suggesting crops", progress):
        if isinstance(analysis, str):
            progress.notice(f"{photo.name}: {analysis}")
            continue
        suggested = analysis.confirm(analysis.suggest(shape), progress)
        found = suggested.improving if shape in ("free", "original") else suggested.crops  # a set shape must be cut
        library.catalog.analyses.store_suggested_crop(photo, found[0].box if found else None)
        count += bool(found)
    return count
