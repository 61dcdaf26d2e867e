"""Finds photos by words or by likeness."""

import threading
from typing import NamedTuple

import numpy as np

from wholeframe.jobs import remote
from wholeframe.library.finding import is_a_file_name, written_matches
from wholeframe.library.library import Library
from wholeframe.library.table import PhotoTable
from wholeframe.progress import Progress

_one_at_a_time = threading.Lock()


class Found(NamedTuple):
    """The best first."""

    rows: list[int]
    matches: list[float]  # 1 for what is written; else a likeness
    written: int  # how many of the first have the words in their name, marks or people


def nearest(table: PhotoTable, embedding: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows of the scored photos, the most alike first, and their likeness."""
    likeness = table.embeddings @ embedding
    rows = np.argsort(-likeness, kind="stable")
    rows = rows[likeness[rows] != 0]
    return rows, likeness[rows]


def search(library: Library, table: PhotoTable, text: str, progress: Progress) -> Found:
    """What is written comes first, and then what the photos show."""
    written = written_matches(table, text)
    if is_a_file_name(text):
        return Found(written, [1.0] * len(written), len(written))
    rows, likeness = nearest(table, embed(library, text, progress))
    rest = ~np.isin(rows, written)
    return Found(written + rows[rest].tolist(), [1.0] * len(written) + likeness[rest].tolist(), len(written))


def embed(library: Library, text: str, progress: Progress) -> np.ndarray:
    progress.step("Searching")
    with _one_at_a_time:  # the text tower lives in a process of its own, as importing it would stall a window
        return library.text_worker.call(remote.embed_text, text.encode(errors="replace").decode(), progress=progress)
