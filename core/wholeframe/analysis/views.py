"""One decode of a photo, at the sizes that the analysers read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from wholeframe.inference.framing import WORKING_SIDE
from wholeframe.photos.decoding import decode
from wholeframe.photos.facts import Source
from wholeframe.photos.pixels import Decoded
from wholeframe.signals import Face

DETAIL_SIDE = 1800  # a camera's photo is read at half its size, which still shows a slight miss of focus


def _halved(decoded: Decoded, down_to: int) -> Decoded:
    """Halved as often as stays above `down_to`, as a JPEG decoder would, so that formats agree."""
    factor = 1
    while max(decoded.image.size) >= 2 * factor * down_to:
        factor *= 2
    return replace(decoded, image=decoded.image.reduce(factor)) if factor > 1 else decoded


class Views:
    """What an analyser is handed. `faces` are those just found, or else those in the catalog."""

    def __init__(self, source: Source, face_models: Path | None = None, faces: Sequence[Face] = ()) -> None:
        self._source, self.face_models, self.faces = source, face_models, faces
        self.identities: Sequence[np.ndarray | None] = ()  # the embedding of each face just found
        self.decoded = _halved(decode(source, DETAIL_SIDE), DETAIL_SIDE)
        self.overview = _halved(self.decoded, DETAIL_SIDE // 2)

    @cached_property
    def working_copy(self) -> Image.Image:
        """Upright sRGB: the pixels that the networks read."""
        return self.overview.render(WORKING_SIDE, quickly=True)

    @cached_property
    def full_size(self) -> Decoded:
        """Costs a second decode."""
        return decode(self._source, max(self.decoded.size))
