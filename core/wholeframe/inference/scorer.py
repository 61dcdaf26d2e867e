"""The default trunk and the shipped heads, together."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from wholeframe.inference.backends import Backend, open_backend
from wholeframe.inference.cards import Evidence
from wholeframe.inference.framing import whole_frame
from wholeframe.nets.heads import Heads
from wholeframe.nets.siglip import TrunkOutput
from wholeframe.progress import Progress
from wholeframe_resources import HEADS


class Judge:
    def __init__(self, backend: Backend, heads: Heads) -> None:
        self.backend, self.heads = backend, heads

    @classmethod
    def open(cls, use_gpu: bool, progress: Progress) -> "Judge":
        return cls(open_backend(use_gpu, progress), Heads.load(HEADS))

    def feature_map(self, output: TrunkOutput) -> Tensor:
        return self.heads.reducer(output.patches)[0]

    def read(self, frames: Sequence[np.ndarray], images: list[Image.Image] | None = None) -> Evidence:
        outputs = self.backend.run(frames)
        summaries = torch.cat([output.summary for output in outputs]).half()  # as the catalog will hold them
        # One by one, so that a photo's score does not depend on its batch even in the last digit.
        verdicts = [
            self.heads.judge([self.feature_map(output)], summary[None].float())[0]
            for output, summary in zip(outputs, summaries, strict=True)
        ]
        return Evidence(verdicts, summaries.numpy(), outputs, images)

    def look_at(self, images: list[Image.Image]) -> Evidence:
        return self.read([whole_frame(image) for image in images], images)
