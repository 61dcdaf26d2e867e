"""A trunk's text tower, which puts words in the same space as photo embeddings."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wholeframe.inference.downloads import fetch
from wholeframe.inference.graphs import Graph, Part, prepare
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress


@cache
def _tokenizer(folder: Path, length: int) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    # The tower reads its last position, so it must be padded exactly as in training.
    tokenizer.enable_padding(length=length, pad_id=tokenizer.token_to_id("</s>"))
    tokenizer.enable_truncation(length)
    return tokenizer


def tokens_of(trunk: VitConfig, texts: Sequence[str], progress: Progress) -> np.ndarray:
    tokenizer = _tokenizer(fetch(trunk, progress, only="tokenizer.json"), trunk.text_length)
    return np.array([tokenizer.encode(text).ids for text in texts], np.int64)


class TextEncoder:
    """Turns texts into unit embeddings."""

    def __init__(self, trunk: VitConfig, progress: Progress) -> None:
        prepare(trunk, [Part.TEXT], progress)
        self._trunk, self._progress, self._tower = trunk, progress, Graph(trunk, Part.TEXT)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return np.vstack([self._tower(tokens[None])[0] for tokens in tokens_of(self._trunk, texts, self._progress)])


_encoder: TextEncoder | None = None


def embed_text(text: str, progress: Progress) -> np.ndarray:
    """For a worker process, which keeps the tower loaded between searches."""
    global _encoder
    _encoder = _encoder or TextEncoder(DEFAULT_TRUNK, progress)
    return _encoder.embed([f"a photo of {text}", text]).mean(0)
