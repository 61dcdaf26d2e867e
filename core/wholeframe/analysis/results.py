"""What a worker sends back. Apart from its code, so that receiving it imports no decoder."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from wholeframe.fields import Analyser
from wholeframe.signals import Face


class Inspection(NamedTuple):
    """What a worker sends back from one decode."""

    size: tuple[int, int]
    frame: np.ndarray | None  # for the default trunk
    working_copy: Image.Image | None  # for any other
    signals: dict[Analyser, dict[str, Any]]
    faces: Sequence[Face]
    identities: Sequence[np.ndarray | None]
    warning: str | None
