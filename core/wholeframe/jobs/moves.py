"""Which photos a newly trained model would move, before it is put to use."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wholeframe.catalog.records import Photo
from wholeframe.inference.cards import SHIPPED, WEIGHTS_FILE, ModelCard
from wholeframe.jobs.scoring import stored_features
from wholeframe.library.columns import with_scores
from wholeframe.library.library import Library

MOST_COMPARED = 5000


class Move(NamedTuple):
    """A photo's place by score, from 1, now and with the new model."""

    photo: Photo
    before: int
    after: int


def _places(photos: Sequence[Photo]) -> list[int]:
    return (np.argsort([-(photo.score or 0) for photo in photos], kind="stable").argsort() + 1).tolist()


def moves(library: Library, card: ModelCard, folder: Path, photos: Sequence[Photo]) -> list[Move]:
    """From the greatest rise to the greatest fall. The model must be one that works from the catalog."""
    scored = [photo for photo in photos if photo.score is not None][:MOST_COMPARED]
    if not scored:
        return []
    features = stored_features(library, library.photos([photo.id for photo in scored], SHIPPED))
    predictions = library.load(card, folder / WEIGHTS_FILE).predict(features)
    pairs = zip(scored, predictions, strict=True)
    anew = with_scores([replace(photo, aesthetic=new.aesthetic, strictness=new.strictness) for photo, new in pairs])
    return sorted(map(Move, scored, _places(scored), _places(anew)), key=lambda move: move.after - move.before)
