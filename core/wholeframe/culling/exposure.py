"""Which frames are blown or dark beside the rest of their burst. Light that all of it shares is taken as meant."""

import numpy as np

from wholeframe.culling.ranks import holder_of, rank_within
from wholeframe.culling.score import Columns

DARKER, BRIGHTER = 0.72, 1.12  # ratios of mean tone; the first is about a stop
MORE_BLOWN = 0.05  # share of the frame
DARK_BELOW = 0.35


def misexposed(frames: Columns) -> tuple[np.ndarray, np.ndarray]:
    """Whether each is blown, and whether it is dark, beside the frame of its burst with the best quality."""
    bursts, tone, blown = frames["burst"], frames["tone"], frames["blown"]
    sound = holder_of(bursts, rank_within(bursts, -frames["quality"]) == 1)
    too_bright = (blown > blown[sound] + MORE_BLOWN) & (tone > BRIGHTER * tone[sound])
    too_dark = (tone < DARKER * tone[sound]) & (tone < DARK_BELOW)
    return too_bright & ~frames["bracket"], too_dark & ~frames["bracket"]
