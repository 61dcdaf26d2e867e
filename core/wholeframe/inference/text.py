"""A trunk's text tower, which puts words in the same space as photo embeddings."""

from collections.abc import Sequence

import numpy as np
import torch

from wholeframe.inference.downloads import fetch
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.siglip import load_text_tower
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress


class TextEncoder:
    """Turns texts into unit embeddings."""

    def __init__(self, trunk: VitConfig, progress: Progress) -> None:
        from tokenizers import Tokenizer

        folder = fetch(trunk, progress)
        self._tower = load_text_tower(folder)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # The tower reads its last position, so it must be padded exactly as in training.
        self._tokenizer.enable_padding(length=trunk.text_length, pad_id=self._tokenizer.token_to_id("</s>"))
        self._tokenizer.enable_truncation(trunk.text_length)

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        tokens = torch.tensor([encoding.ids for encoding in self._tokenizer.encode_batch(list(texts))])
        return torch.nn.functional.normalize(self._tower(tokens).pooler_output, dim=1).numpy()


_encoder: TextEncoder | None = None


def embed_text(text: str, progress: Progress) -> np.ndarray:
    """For a worker process, which keeps the tower loaded between searches."""
    global _encoder
    _encoder = _encoder or TextEncoder(DEFAULT_TRUNK, progress)
    return _encoder.embed([f"a photo of {text}", text]).mean(0)
