"""Finds crowns on the trunk's map: the tops of animals, ears and all, and of people whose faces do not show."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wholeframe.inference.cards import Reading
from wholeframe_resources import FOLDER

WEIGHTS = FOLDER / "crowns-104.npy"  # a logistic regression over the default trunk
SPLIT = 2  # cells along each side of a patch
SURE = 0.6


def patch_features(reading: Reading) -> np.ndarray:
    """(rows, columns, features): each patch, the map around it, and a constant."""
    assert reading.patches is not None and reading.feature_map is not None
    rows, columns, _ = reading.patches.shape
    padded = np.pad(reading.feature_map.transpose(1, 2, 0), ((1, 1), (1, 1), (0, 0)))
    around = sliding_window_view(padded, (3, 3), (0, 1)).reshape(rows, columns, -1)
    return np.concatenate([reading.patches, around, np.ones((rows, columns, 1), np.float32)], 2)


def cell_boxes(rows: int, columns: int) -> np.ndarray:
    """(rows, columns, SPLIT², 4): the cells of each patch."""
    row, column, down, across = np.indices((rows, columns, SPLIT, SPLIT))
    corners = np.stack([column * SPLIT + across, row * SPLIT + down], -1).reshape(rows, columns, -1, 2)
    return np.concatenate([corners, corners + 1], -1) / np.tile([columns * SPLIT, rows * SPLIT], 2)


@cache
def _weights() -> np.ndarray:
    return np.load(WEIGHTS).astype(np.float32)


def find_crowns(reading: Reading) -> np.ndarray:
    """The boxes of the cells that show one."""
    logits = patch_features(reading) @ _weights()
    return cell_boxes(*logits.shape[:2])[logits > np.log(SURE / (1 - SURE))]
