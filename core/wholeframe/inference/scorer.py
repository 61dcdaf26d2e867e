"""A trunk and its shipped heads, together."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from wholeframe.inference.backends import Backend, open_backend
from wholeframe.inference.cards import Features
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.heads import Heads
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.nets.trunk_output import TrunkOutput
from wholeframe.progress import Progress


class Scorer:
    """From frames to the shipped model's predictions, and the features that trained models build on."""

    def __init__(self, trunk: VitConfig, backend: Backend) -> None:
        self.trunk = trunk
        self.backend = backend
        self.heads = Heads.load(trunk)

    @classmethod
    def open(cls, use_gpu: bool, progress: Progress, trunk: VitConfig = DEFAULT_TRUNK) -> "Scorer":
        return cls(trunk, open_backend(trunk, use_gpu, progress))

    def feature_map(self, output: TrunkOutput) -> Tensor:
        return self.heads.reducer(output.patches)[0]

    def read(self, frames: Sequence[np.ndarray], images: list[Image.Image] | None = None) -> Features:
        outputs = self.backend.run(frames)
        summaries = torch.cat([output.summary for output in outputs]).half()  # as the catalog will hold them
        # One by one, so that a photo's score does not depend on its batch even in the last digit.
        predictions = [
            self.heads.predict([self.feature_map(output)], summary[None].float())[0]
            for output, summary in zip(outputs, summaries, strict=True)
        ]
        return Features(predictions, summaries.numpy(), outputs, images)

    def look_at(self, images: list[Image.Image]) -> Features:
        return self.read([whole_frame(image, self.trunk) for image in images], images)
