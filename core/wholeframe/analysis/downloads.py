"""Fetches pretrained models. This is the only code that uses the network."""

import io
from pathlib import Path
from typing import Any, NamedTuple

from wholeframe import paths
from wholeframe.errors import Cancelled, ModelUnavailable
from wholeframe.progress import Progress


class HubModel(NamedTuple):
    repository: str
    revision: str
    files: tuple[str, ...]
    megabytes: int

    @property
    def folder(self) -> Path:
        return paths.downloads() / self.repository.split("/")[1]


SIGLIP = HubModel(
    "google/siglip-base-patch16-224",
    "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    ("config.json", "tokenizer.json", "model.safetensors"),
    815,
)
VGG16 = HubModel("timm/vgg16.tv_in1k", "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f", ("model.safetensors",), 553)


def fetch(model: HubModel, progress: Progress) -> Path:
    """The folder that holds the model's files. Once they are there, nothing is asked of the network."""
    missing = [name for name in model.files if not (model.folder / name).exists()]
    if not missing:
        return model.folder
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    text = f"Downloading the model ({model.megabytes} MB, once)"

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            progress.step(text, int(self.n / 1e6), model.megabytes)

    progress.step(text, 0, model.megabytes)
    try:
        for name in missing:
            hf_hub_download(
                model.repository, name, revision=model.revision, local_dir=model.folder, tqdm_class=Bar
            )
    except Cancelled:
        raise
    except Exception as error:  # the hub's client raises its own, httpx's and the system's errors
        raise ModelUnavailable(
            f"The model could not be downloaded ({str(error).split('.')[0]}). Connect to the internet and try "
            f"again, or copy {', '.join(missing)} from huggingface.co/{model.repository} into {model.folder}."
        ) from error
    return model.folder
