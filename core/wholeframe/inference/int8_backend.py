"""A vision transformer on a CPU: converted once to int8, and run by OpenVINO."""

import queue
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from filelock import FileLock

from wholeframe import paths
from wholeframe.inference.downloads import fetch
from wholeframe.inference.torch_backend import load_trunk
from wholeframe.inference.trunks import FIRST_DEFAULT
from wholeframe.nets.siglip import GRAPH_VERSION
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.nets.trunk_output import TrunkOutput
from wholeframe.progress import Progress
from wholeframe.workers import core_count, run_in_child


def _probe(config: VitConfig) -> np.ndarray:
    rows, columns = np.mgrid[: 11 * config.patch_size, : 17 * config.patch_size]
    return np.stack([rows, columns // 2, (rows // 32 + columns // 32) % 2 * 200], 2).astype(np.uint8)


def _convert(config: VitConfig, target: Path, progress: Progress) -> None:
    import nncf
    import openvino

    trunk = load_trunk(config, progress)
    example = torch.from_numpy(_probe(config)[None])
    with torch.no_grad():
        graph = openvino.convert_model(trunk, example_input=example, input=[([1, -1, -1, 3], openvino.Type.u8)])
    graph = nncf.compress_weights(graph, mode=nncf.CompressWeightsMode.INT8_SYM)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        openvino.save_model(graph, Path(scratch, "graph", "trunk.xml"), compress_to_fp16=False)
        np.save(Path(scratch, "graph", "probe.npy"), trunk(example).summary[0, : config.width].numpy())
        Path(scratch, "graph").rename(target)


class Int8Backend:
    """Runs one frame on each of several streams. Raises RuntimeError if its results are not torch's."""

    name = "CPU (int8)"

    def __init__(self, config: VitConfig, progress: Progress) -> None:
        import openvino

        stem = "trunk" if config == FIRST_DEFAULT else config.name  # users have that one compiled under this name
        folder = paths.downloads() / f"{stem}-int8-v{GRAPH_VERSION}-{openvino.__version__.split('-')[0]}"
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                fetch(config, progress)
                progress.step("Preparing the model for this computer (once)")
                run_in_child(_convert, config, folder, progress=progress)
        # One photo a thread wastes less than several threads on one photo, and shares well with decoders.
        streams = max(min(2, core_count()), round(core_count() * 0.6))
        settings = {
            "INFERENCE_PRECISION_HINT": "f32",
            "DYNAMIC_QUANTIZATION_GROUP_SIZE": 128,
            "NUM_STREAMS": streams,
            "INFERENCE_NUM_THREADS": streams,
            "ENABLE_CPU_PINNING": False,
        }
        compiled = openvino.Core().compile_model(folder / "trunk.xml", "CPU", settings)
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for _ in range(streams):
            self._requests.put(compiled.create_infer_request())
        self._threads = ThreadPoolExecutor(streams, "trunk")
        self.batch_size = 2 * streams
        torch.set_num_threads(1)  # the heads are tiny, and idle threads would spin on the trunk's cores
        # An unsupported processor fails here, not on a photo. The frame must be of a real size, since a stream whose
        # first input is one patch gives nonsense ever after; and the streams must go in turn, since OpenVINO's
        # bindings deadlock if two threads are the first to hand them an array.
        expected = torch.from_numpy(np.load(folder / "probe.npy"))
        for _ in range(streams):
            embedding = self._infer(_probe(config)).summary[0, : config.width]
            agrees = embedding @ expected > 0.97
            if not agrees:
                raise RuntimeError("The int8 trunk disagrees with torch.")

    def _infer(self, frame: np.ndarray) -> TrunkOutput:
        request = self._requests.get()
        try:
            request.start_async(frame[None])
            request.wait()
            return TrunkOutput(*(torch.from_numpy(tensor.data.copy()) for tensor in request.output_tensors))
        finally:
            self._requests.put(request)

    def run(self, frames: Sequence[np.ndarray]) -> list[TrunkOutput]:
        return list(self._threads.map(self._infer, frames))
