"""Finds photos by words or by likeness, from their stored embeddings."""

import threading

import numpy as np

from wholeframe.errors import UsageError
from wholeframe.jobs import remote
from wholeframe.library.library import Library
from wholeframe.library.table import PhotoTable
from wholeframe.progress import Progress

_one_at_a_time = threading.Lock()


def nearest(table: PhotoTable, embedding: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows of the scored photos, the most alike first, and their likeness."""
    likeness = table.embeddings @ embedding
    rows = np.argsort(-likeness, kind="stable")
    rows = rows[likeness[rows] != 0]
    return rows, likeness[rows]


def embed(library: Library, text: str, progress: Progress) -> np.ndarray:
    if not text.strip():
        raise UsageError("Give some words to search for.")
    progress.step("Searching")
    with _one_at_a_time:  # the text tower lives in a process of its own, as importing it would stall a window
        return library.text_worker.call(remote.embed_text, text.encode(errors="replace").decode(), progress=progress)
