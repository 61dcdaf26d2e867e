"""SigLIP's text tower, which puts words in the same space as photo embeddings."""

from collections.abc import Sequence

import numpy as np
import torch

from wholeframe.inference.downloads import SIGLIP, fetch
from wholeframe.progress import Progress

LENGTH = 64


class TextEncoder:
    def __init__(self, progress: Progress) -> None:
        from tokenizers import Tokenizer
        from transformers import SiglipTextModel

        folder = fetch(SIGLIP, progress)
        self._tower = SiglipTextModel.from_pretrained(folder).eval()
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # The tower reads its last position, so it must be padded exactly as in training.
        self._tokenizer.enable_padding(length=LENGTH, pad_id=self._tokenizer.token_to_id("</s>"))
        self._tokenizer.enable_truncation(LENGTH)

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        tokens = torch.tensor([encoding.ids for encoding in self._tokenizer.encode_batch(list(texts))])
        return torch.nn.functional.normalize(self._tower(tokens).pooler_output, dim=1).numpy()


_encoder: TextEncoder | None = None


def embed_text(text: str, progress: Progress) -> np.ndarray:
    """For a worker process, which keeps the tower loaded between searches."""
    global _encoder
    _encoder = _encoder or TextEncoder(progress)
    return _encoder.embed([f"a photo of {text}", text]).mean(0)
