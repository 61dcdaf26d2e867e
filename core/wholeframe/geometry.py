"""Boxes as fractions of a frame, and how EXIF orientation moves them."""

from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle in fractions of a frame."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def pixels(self, width: int, height: int) -> tuple[int, int, int, int]:
        """The nearest whole pixels inside the frame, at least one each way."""
        left = min(max(round(self.left * width), 0), width - 1)
        top = min(max(round(self.top * height), 0), height - 1)
        right = min(max(round(self.right * width), left + 1), width)
        bottom = min(max(round(self.bottom * height), top + 1), height)
        return left, top, right, bottom

    def placed_in(self, frame: "Box") -> "Box":
        """From fractions of `frame` to fractions of what holds it."""
        left, right = (frame.left + side * frame.width for side in (self.left, self.right))
        top, bottom = (frame.top + side * frame.height for side in (self.top, self.bottom))
        return Box(left, top, right, bottom)

    def within(self, frame: "Box") -> "Box":
        """The reverse of placed_in(), cut off at the frame's edges."""
        left, right = ((side - frame.left) / frame.width for side in (self.left, self.right))
        top, bottom = ((side - frame.top) / frame.height for side in (self.top, self.bottom))
        return Box(max(left, 0.0), max(top, 0.0), min(right, 1.0), min(bottom, 1.0))


WHOLE = Box(0.0, 0.0, 1.0, 1.0)


def centred(aspect: float, target: float, offset: float = 0.5) -> Box:
    """The largest box of the target shape in a frame of the given shape."""
    width, height = min(1, target / aspect), min(1, aspect / target)
    left, top = (1 - width) * offset, (1 - height) * offset
    return Box(left, top, left + width, top + height)


# To make a stored image upright: swap its axes, then mirror it across, then mirror it down.
_STEPS = {
    1: (False, False, False),
    2: (False, True, False),
    3: (False, True, True),
    4: (False, False, True),
    5: (True, False, False),
    6: (True, True, False),
    7: (True, True, True),
    8: (True, False, True),
}


def _swapped(box: Box, swap: bool) -> Box:
    return Box(box.top, box.left, box.bottom, box.right) if swap else box


def _mirrored(box: Box, across: bool, down: bool) -> Box:
    left, right = (1 - box.right, 1 - box.left) if across else (box.left, box.right)
    top, bottom = (1 - box.bottom, 1 - box.top) if down else (box.top, box.bottom)
    return Box(left, top, right, bottom)


def to_upright(box: Box, orientation: int) -> Box:
    swap, across, down = _STEPS[orientation]
    return _mirrored(_swapped(box, swap), across, down)


def to_stored(box: Box, orientation: int) -> Box:
    swap, across, down = _STEPS[orientation]
    return _swapped(_mirrored(box, across, down), swap)


def upright_size(size: tuple[int, int], orientation: int) -> tuple[int, int]:
    return (size[1], size[0]) if _STEPS[orientation][0] else size


_LOPSIDED = Box(0, 0.125, 0.25, 0.5)  # lands elsewhere in each orientation
_BY_EFFECT = {to_upright(_LOPSIDED, orientation): orientation for orientation in _STEPS}


def turned(orientation: int, turn: int) -> int:
    """The one orientation that does as these two in a row."""
    return _BY_EFFECT[to_upright(to_upright(_LOPSIDED, orientation), turn)]


def turn_between(before: int, after: int) -> int:
    return _BY_EFFECT[to_upright(to_stored(_LOPSIDED, before), after)]
