"""What a vision transformer makes of a batch of frames."""

from typing import NamedTuple

from torch import Tensor


class TrunkOutput(NamedTuple):
    """The two things that heads read: one vector for the photo, and one for each patch."""

    summary: Tensor  # (batch, features): the unit embedding, then each statistics layer's mean and deviation
    patches: Tensor  # (batch, rows, columns, 2 * width): the map layer and the last
