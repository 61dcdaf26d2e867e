"""Names of functions that run in worker processes, whose imports the calling process is spared."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Remote:
    """A function by name, imported only where it is called."""

    module: str
    function: str

    def __call__(self, *arguments: Any) -> Any:
        return getattr(import_module(f"wholeframe.{self.module}"), self.function)(*arguments)


scan = Remote("photos.scanning", "scan")
read_files = Remote("photos.scanning", "read_files")
read_cameras = Remote("photos.scanning", "read_cameras")
read_digests = Remote("photos.scanning", "read_digests")
looks_alike = Remote("photos.likeness", "looks_alike")
inspect = Remote("analysis.inspection", "inspect")
working_copy = Remote("analysis.inspection", "working_copy")
warm_up_analysers = Remote("analysis.inspection", "warm_up")
warm_up = Remote("viewing.rendering", "warm_up")
thumbnail = Remote("viewing.rendering", "thumbnail")
picture = Remote("viewing.rendering", "picture")
web_copy = Remote("photos.resizing", "web_copy")
check = Remote("photos.decoding", "check")
close_ups = Remote("viewing.rendering", "close_ups")
write_resized = Remote("photos.resizing", "write_resized")
write_embedded = Remote("photos.embedding", "write_embedded")
embed_text = Remote("inference.text", "embed_text")
run_training = Remote("training.runner", "run_training")
run_experiment = Remote("training.experiment", "run_experiment")
