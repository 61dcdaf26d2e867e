"""How bright a photo is, by which a frame can be told blown or dark beside its neighbours."""

import numpy as np

from wholeframe.analysis.views import Views

BLOWN_FROM = 250


def analyse(views: Views) -> dict[str, float]:
    counts = np.array(views.working_copy.convert("L").histogram())
    shares = counts / counts.sum()
    return {"tone": float(shares @ np.linspace(0, 1, 256)), "blown": float(shares[BLOWN_FROM:].sum())}
