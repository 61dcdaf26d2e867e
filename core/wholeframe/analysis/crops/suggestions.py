"""Crop suggestions: quickly from the trunk's map, or by the paper's exhaustive search."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from wholeframe.analysis.crops import windows
from wholeframe.geometry import WHOLE, Box, centred
from wholeframe.photos.pixels import cut
from wholeframe.progress import Progress
from wholeframe.signals import Face

SUGGESTIONS = 3
MAP_WINDOW, MAP_CELLS = 0.5, 48
SEARCH_STEP_PX, SEARCH_SCALES = 20, (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
NOTICEABLE, CLEAR_GAIN = 0.005, 0.05  # in P(high)
CHEAP, CLEARLY_WORSE = 2, 4  # points of framing
TOPPING_HARM = 2  # less than cutting the hair over a known face, which is surer
BoxScorer = Callable[[np.ndarray], np.ndarray]  # 0 to 100 for each box


class Figures(NamedTuple):
    """What is known of the people and animals that a crop should spare."""

    faces: Sequence[Face]
    crowns: np.ndarray  # boxes


class Crop(NamedTuple):
    """A window of the photo, and its score from 0 to 100."""

    box: Box
    score: float
    aesthetic: float | None = None  # P(high) of its own pixels


class CropSuggestions(NamedTuple):
    """The best windows of one photo, beside its whole frame and its worst window."""

    whole: Crop
    crops: list[Crop]  # best first
    worst: Crop
    quality_map: np.ndarray  # scores over the photo
    exhaustive: bool = False  # then a score is 100 × P(high), not framing

    def gain(self, crop: Crop) -> float | None:
        return None if crop.aesthetic is None or self.whole.aesthetic is None else crop.aesthetic - self.whole.aesthetic

    def lead(self, crop: Crop) -> int:
        """Over the whole frame, in the whole points that are shown."""
        return round(crop.score) - round(self.whole.score)

    @property
    def improving(self) -> list[Crop]:
        """Those that are better framed than the whole, and no worse as photos."""
        return [crop for crop in self.crops if self.lead(crop) > 0 and (self.gain(crop) or 0) >= -NOTICEABLE]

    def judgement(self, crop: Crop) -> str:
        """How it compares with the whole frame, in words."""
        lead, gain = self.lead(crop), self.gain(crop) or 0
        if self.exhaustive:
            return (
                "A stronger photo" if gain > NOTICEABLE else "A weaker photo" if gain < -NOTICEABLE else "No different"
            )
        if lead > 0:
            return "Better framed" if gain >= -NOTICEABLE else "Better framed, but less appealing"
        framed = "About as well framed" if lead > -CLEARLY_WORSE else "Less well framed"
        return f"{framed}, but more appealing" if gain > CLEAR_GAIN else framed

    @property
    def sentence(self) -> str:
        if not self.improving:
            return "This photo is good as it is: no crop improves it."
        number = self.crops.index(self.improving[0]) + 1
        return f"Crop {number} improves the {'photo' if self.exhaustive else 'framing'}."


def _smoothed(boxes: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each window's score at its centre, spread with a Gaussian."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    cells = (np.arange(MAP_CELLS) + 0.5) / MAP_CELLS
    across, down = (np.exp(-np.square(cells[:, None] - axis) / (2 * 0.06**2)) for axis in centres.T)
    return (down * scores) @ across.T / (down @ across.T)


def _sparing(boxes: np.ndarray, scores: np.ndarray, figures: Figures) -> np.ndarray:
    """The windows that do the least harm. A crown at the side may be a passer-by's, so it is spared only if cheap."""
    topped, touched = windows.cut_crowns(boxes, figures.crowns)
    harm = windows.harm_to_people(boxes, figures.faces) + TOPPING_HARM * topped
    allowed = np.flatnonzero(harm == harm.min())
    clear = allowed[~touched[allowed]]
    return clear if scores[clear].max(initial=-np.inf) >= scores[allowed].max() - CHEAP else allowed


def _best_and_worst(
    boxes: np.ndarray, scores: np.ndarray, whole: float, figures: Figures, spread: np.ndarray
) -> CropSuggestions:
    allowed = _sparing(boxes, scores, figures)
    best = allowed[windows.distinct_best(boxes[allowed], scores[allowed], SUGGESTIONS)]
    *crops, worst = (Crop(Box(*boxes[index].tolist()), float(scores[index])) for index in (*best, scores.argmin()))
    return CropSuggestions(Crop(WHOLE, whole), crops, worst, spread)


def suggest(score: BoxScorer, photo_aspect: float, shape: float | None, figures: Figures) -> CropSuggestions:
    boxes = windows.candidates(photo_aspect, shape)
    if shape is None or abs(shape / photo_aspect - 1) < 0.01:  # any other shape is asked for, however little it cuts
        boxes = boxes[windows.area(boxes) <= windows.LARGEST_AREA]
    probes = windows.everywhere(MAP_WINDOW, MAP_WINDOW, 0.05)
    scores, probed, whole = np.split(score(np.vstack([boxes, probes, [WHOLE]])), [len(boxes), -1])
    return _best_and_worst(boxes, scores, float(whole[0]), figures, _smoothed(probes, probed))


def search_exhaustively(
    image: Image.Image,
    aesthetics: Callable[[list[Image.Image]], list[float]],
    shape: float | None,
    figures: Figures,
    progress: Progress,
) -> CropSuggestions:
    """Windows of several sizes, moved in steps of 20 px, each scored as a photo."""
    largest = centred(image.width / image.height, shape or image.width / image.height)
    layers = []
    for scale in SEARCH_SCALES:
        sides = largest.width * scale, largest.height * scale
        lefts, tops = (
            np.arange(0, 1 - side + 1e-9, SEARCH_STEP_PX / pixels)
            for side, pixels in zip(sides, image.size, strict=True)
        )
        if min(sides) < 0.99:
            layers.append(windows.slid(*sides, lefts, tops))
    boxes, found = np.vstack([*layers, [WHOLE]]), []
    for start in range(0, len(boxes), 4):
        progress.step("Scoring every window", start, len(boxes))
        found += aesthetics([cut(image, Box(*box)) for box in boxes[start : start + 4]])
    scores = 100 * np.array(found)
    ranked = _best_and_worst(
        boxes[:-1], scores[:-1], scores[-1], figures, _smoothed(layers[0], scores[: len(layers[0])])
    )
    whole, worst, *crops = (
        crop._replace(aesthetic=crop.score / 100) for crop in (ranked.whole, ranked.worst, *ranked.crops)
    )
    return ranked._replace(whole=whole, worst=worst, crops=crops, exhaustive=True)
