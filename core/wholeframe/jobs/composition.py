"""Studies one photo's framing: crop suggestions, and the comparison with its transformed versions."""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image

from wholeframe.analysis import comparison, crops
from wholeframe.analysis.cards import Card
from wholeframe.analysis.crops import Advice, Crop
from wholeframe.analysis.framing import whole_frame
from wholeframe.analysis.windows import parse_shape
from wholeframe.catalog.records import Photo
from wholeframe.errors import ModelUnavailable, WholeframeError
from wholeframe.geometry import Box
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.nets.presets import PRESETS
from wholeframe.progress import Progress
from wholeframe.workers import Urgency


def fixed_input_models(library: Library) -> list[Card]:
    return [card for card in library.models.all() if card.needs_pixels and PRESETS[card.preset].framing != "whole"]


class Study:
    def __init__(self, library: Library, photo: Photo, progress: Progress) -> None:
        decoding = library.decoders.submit(remote.working_copy, photo.files, urgency=Urgency.LOOKING)
        self.photo, self._library, self._judge = photo, library, library.judge(progress)
        self.image: Image.Image = decoding.result()
        self.aspect = (photo.width or self.image.width) / (photo.height or self.image.height)
        self._evidence = self._judge.read([whole_frame(self.image)], [self.image])
        assert self._evidence.outputs is not None
        self._score = self._judge.heads.crop.scorer(self._judge.feature_map(self._evidence.outputs[0]), self.aspect)

    def score(self, box: Box) -> float:
        """Quick enough to follow a drag."""
        return float(self._score(np.array([box]))[0])

    def suggest(self, shape: str = "free") -> Advice:
        return crops.suggest(self._score, self.aspect, parse_shape(shape, self.aspect), self.photo.faces)

    def _aesthetics(self, images: list[Image.Image], progress: Progress) -> list[float]:
        model = self._library.model(self._library.card, progress)
        return [verdict.aesthetic for verdict in self._judge.assess(images, model)]

    def judged(self, found: Sequence[Crop], progress: Progress) -> list[Crop]:
        """With each one's P(high) from its own pixels, by the active model."""
        values = self._aesthetics([crops.cut(self.image, crop.box) for crop in found], progress)
        return [crop._replace(aesthetic=value) for crop, value in zip(found, values, strict=True)]

    def confirm(self, advice: Advice, progress: Progress) -> Advice:
        model = self._library.model(self._library.card, progress)
        whole = (model.revise(self._evidence) if model else self._evidence.verdicts)[0]
        return advice._replace(
            whole=advice.whole._replace(aesthetic=whole.aesthetic), crops=self.judged(advice.crops, progress)
        )

    def search(self, shape: str, progress: Progress) -> Advice:
        target = parse_shape(shape, self.aspect)
        return crops.search_exhaustively(
            self.image, lambda images: self._aesthetics(images, progress), target, self.photo.faces, progress
        )

    def compare(self, progress: Progress, with_baselines: bool) -> list[comparison.Version]:
        images, library = comparison.transformed(self.image), self._library
        if self.photo.crop:
            images[comparison.ACCEPTED] = crops.cut(self.image, self.photo.crop)
        verdicts = self._judge.assess([*images.values()], library.model(library.card, progress))
        baselines = {}
        for card in fixed_input_models(library) if with_baselines else ():
            progress.step(f"Scoring with “{card.name}”")
            baselines[card.name] = self._judge.assess([*images.values()], library.model(card, progress))
        return [
            comparison.Version(
                name,
                image,
                verdicts[index],
                verdicts[index].aesthetic - verdicts[0].aesthetic,
                {model: judged[index].aesthetic for model, judged in baselines.items()},
            )
            for index, (name, image) in enumerate(images.items())
        ]


def suggest_for_all(
    library: Library, photos: Sequence[Photo], shape: str, progress: Progress, on_done: Callable[[list[int]], None]
) -> int:
    """Store a suggestion, which is no human mark, for each photo that a crop improves. Returns how many."""
    count = 0
    for photo in progress.over("Suggesting crops", [photo for photo in photos if photo.readable]):
        try:
            study = Study(library, photo, progress)
        except ModelUnavailable:
            raise
        except (WholeframeError, OSError) as error:
            progress.notice(f"{photo.name}: {error}")
            continue
        advice = study.confirm(study.suggest(shape), progress)
        found = advice.improving if shape in ("free", "original") else advice.crops  # a set shape must be cut
        library.catalog.store_suggested_crop(photo.id, found[0].box if found else None)
        count += bool(found)
        on_done([photo.id])
    return count
