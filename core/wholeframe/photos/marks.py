"""What a person says about a photo."""

from typing import Any, NamedTuple

from wholeframe.geometry import Box

LABELS = ("red", "yellow", "green", "blue", "purple")


class Marks(NamedTuple):
    stars: int = 0
    flag: str | None = None
    label: str | None = None
    crop: Box | None = None  # of the upright photo


# What one file says, by the name of the mark. A mark it is silent on is left out, which is not the same as 0.
Statement = dict[str, Any]


def same(first: Any, second: Any) -> bool:
    """Compare two values of one mark. A crop comes back from a sidecar rounded."""
    if isinstance(first, tuple | list) and isinstance(second, tuple | list):
        return all(abs(a - b) < 1e-4 for a, b in zip(first, second, strict=True))
    return (first or None) == (second or None)
