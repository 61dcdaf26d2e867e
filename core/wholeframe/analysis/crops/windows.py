"""The geometry of crop windows."""

import re
from collections.abc import Sequence

import numpy as np

from wholeframe.errors import UsageError
from wholeframe.geometry import Box, centred
from wholeframe.signals import Face

SHAPES = ("free", "original", "1:1", "4:5", "3:2", "2:3", "16:9", "9:16")
SMALLEST_SIDE = 0.45  # of the largest window of a shape
SMALLEST_DRAG = 0.05
DISTINCT_BELOW = 0.7  # overlap
LARGEST_AREA = 0.82  # of the frame; a window that keeps more is no different from it
CROWN_ROOM = 0.01  # of the frame, at its sides; twice that above
BODY_WIDTH, KNEES, SOLES = 3.0, 5.5, 9.5  # in widths of the face, and in its heights from its top


def parse_shape(text: str, photo_aspect: float) -> float | None:
    """Width over height; None for a free shape."""
    text = text.strip().lower()
    if text in ("free", "original"):
        return None if text == "free" else photo_aspect
    found = re.fullmatch(r"(\d*\.?\d+)(?:\s*[:x×/]\s*(\d*\.?\d+))?", text.replace(",", "."))
    width, height = (float(found[1]), float(found[2] or 1)) if found else (0, 0)
    if not height or not 1 / 20 <= width / height <= 20:
        raise UsageError(f"“{text}” is not a shape. Give free, original, or a ratio from 1:20 to 20:1.")
    return width / height


def overlap(boxes: np.ndarray, other: Sequence[float] | np.ndarray) -> np.ndarray:
    """Intersection over union."""
    other = np.asarray(other)
    low = np.maximum(boxes[..., :2], other[..., :2])
    high = np.minimum(boxes[..., 2:], other[..., 2:])
    common = (high - low).clip(0).prod(-1)
    return common / (area(boxes) + area(other) - common)


def slid(width: float, height: float, lefts: np.ndarray, tops: np.ndarray) -> np.ndarray:
    corners = np.stack(np.meshgrid(lefts, tops), 2).reshape(-1, 2)
    return np.hstack([corners, corners + np.array([width, height])]).clip(0, 1)


def everywhere(width: float, height: float, step: float) -> np.ndarray:
    lefts, tops = (np.linspace(0, 1 - side, 1 + int(np.ceil((1 - side) / step - 1e-6))) for side in (width, height))
    return slid(width, height, lefts, tops)


def area(boxes: np.ndarray) -> np.ndarray:
    return (boxes[..., 2:] - boxes[..., :2]).prod(-1)


def candidates(photo_aspect: float, shape: float | None) -> np.ndarray:
    if shape is None:
        sides = np.linspace(SMALLEST_SIDE, 1, 8)
        boxes = [everywhere(width, height, 0.07) for width in sides for height in sides]
        return np.vstack(boxes)[:-1]  # the last is the whole frame
    largest = centred(photo_aspect, shape)
    scales = np.linspace(SMALLEST_SIDE, 1, 12)
    boxes = [everywhere(largest.width * scale, largest.height * scale, 0.035) for scale in scales]
    return np.vstack(boxes[:-1] if largest.width * largest.height > 0.99 else boxes)


def _harm_to_head(boxes: np.ndarray, face: Face) -> np.ndarray:
    box, harm = face.box, np.zeros(len(boxes))  # the detector's box has no hair
    room = np.array([-0.2 * box.width, -0.45 * box.height, 0.2 * box.width, 0.15 * box.height])
    for head, cost in ((np.array(box), 16), ((box + room).clip(0, 1), 4)):
        inside = (boxes[:, :2] <= head[:2] + 1e-6).all(1) & (boxes[:, 2:] >= head[2:] - 1e-6).all(1)
        touched = overlap(boxes, head) > 0
        harm += cost * (touched & ~inside) + 4 * face.subject * ~touched
    return harm


def _harm_to_body(boxes: np.ndarray, face: Box) -> np.ndarray:
    """Only the face is known, so the body is taken to stand upright under it."""
    middle, reach = (face.left + face.right) / 2, BODY_WIDTH * face.width / 2
    knees, soles = (face.top + heights * face.height for heights in (KNEES, SOLES))
    left, top, right, bottom = boxes.T
    shown = overlap(boxes, (middle - reach, face.top, middle + reach, soles)) > 0
    halved = ((left > 0) & (abs(left - middle) < reach)) | ((right < 1) & (abs(right - middle) < reach))
    feet_were_there = (knees + soles) / 2 < 1
    footless = feet_were_there & (bottom > knees) & (bottom < min(soles, 1) - 1e-6)
    return 1.0 * (shown & halved) + (shown & footless) + 16 * (shown & (top > face.bottom))


def harm_to_people(boxes: np.ndarray, faces: Sequence[Face]) -> np.ndarray:
    """0 for a window that harms none. Worst is to cut a face, then hair or to lose a subject, then a body or feet."""
    return sum((_harm_to_head(boxes, face) + _harm_to_body(boxes, face.box) for face in faces), np.zeros(len(boxes)))


def cut_crowns(boxes: np.ndarray, crowns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each window takes the top off one, and whether any of its edges does it harm."""
    (left, top, right, bottom), room = boxes.T[:, :, None], CROWN_ROOM * np.array([-1, -2, 1, 0])
    starts, tops, ends, bottoms = (crowns + room).clip(0, 1).T
    in_line = (right > starts) & (left < ends) & (bottom > tops)
    topped = in_line & (top > tops + 1e-6)
    inside = (left <= starts + 1e-6) & (right >= ends - 1e-6) & (bottom >= bottoms - 1e-6)
    return topped.any(1), (topped | (in_line & ~inside)).any(1)


def distinct_best(boxes: np.ndarray, merit: np.ndarray, count: int) -> list[int]:
    chosen: list[int] = []
    free = np.ones(len(boxes), bool)
    while len(chosen) < count and free.any():
        chosen.append(int(np.where(free, merit, -np.inf).argmax()))
        free &= overlap(boxes, boxes[chosen[-1]]) < DISTINCT_BELOW
    return chosen


def dragged(box: Box, edges: tuple[int, int], moved: tuple[float, float], keep_shape: bool) -> Box:
    """`edges` is -1 or 1 for each axis whose low or high edge is held, or (0, 0) to move the whole box."""
    low = np.array(box[:2])
    high = np.array(box[2:])
    held = np.array(edges)
    by = np.array(moved)
    size = high - low
    if not held.any():
        low = (low + by).clip(0, 1 - size)
    else:
        share = (1 - held) / 2  # of the size that lies before the point that stays put
        fixed = low + share * size
        room = np.where(held == 0, 2 * np.minimum(fixed, 1 - fixed), np.where(held > 0, 1 - fixed, fixed))
        wanted = np.maximum(size + held * by, SMALLEST_DRAG)
        if keep_shape:
            size = size * min((wanted / size)[held != 0].max(), (room / size).min())
        else:
            size = np.minimum(wanted, room)
        low = fixed - share * size
    return Box(*np.concatenate([low, low + size]).clip(0, 1).tolist())


def described(box: Box) -> str:
    """Such as "Keeps 60%, towards the top left"."""
    x, y = box.centre
    sides = [
        word
        for word, lean in (("top", 0.5 - y), ("bottom", y - 0.5), ("left", 0.5 - x), ("right", x - 0.5))
        if lean > 0.05
    ]
    return f"Keeps {box.width * box.height:.0%}, " + (f"towards the {' '.join(sides)}" if sides else "in the middle")
