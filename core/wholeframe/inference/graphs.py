"""Networks as ONNX graphs, so that running them on a CPU needs no torch. Each is compiled once, and kept."""

import hashlib
import shutil
import zlib
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from wholeframe import paths
from wholeframe.inference.locks import waiting_for
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress
from wholeframe.workers import run_in_child

PREPARING = "Preparing the model for this computer (once)"
GRAPH_VERSION = 2  # raise it with any change to what a graph computes, so that compiled copies are made again


class Part(StrEnum):
    """What a graph computes."""

    TRUNK = "trunk"
    HEADS = "heads"
    WINDOWS = "windows"
    TEXT = "text"


def graph_path(trunk: VitConfig, part: Part) -> Path:
    """Named by all that it is made from. Patch budgets share a graph."""
    from onnxruntime import __version__ as runtime

    sources = {Part.TRUNK: [trunk.peaks], Part.TEXT: []}.get(part, [trunk.heads])
    contents = [zlib.crc32(source.read_bytes()) for source in sources]
    recipe = GRAPH_VERSION, runtime, trunk.revision, trunk.statistics_layers, trunk.map_layer, contents
    return paths.downloads() / "graphs" / f"{part}-{zlib.crc32(repr(recipe).encode()):08x}.onnx"


def checksum(graph: Path) -> bytes:
    with graph.open("rb") as stream:
        return hashlib.file_digest(stream, xxhash.xxh3_64).digest()


def _is_whole(graph: Path) -> bool:
    record = graph.with_suffix(".checksum")
    return graph.exists() and record.exists() and record.read_bytes() == checksum(graph)


def _compile(trunk: VitConfig, parts: list[Part], progress: Progress) -> None:
    from wholeframe.inference.compiling import compile_graph

    for part in parts:
        compile_graph(trunk, part, graph := graph_path(trunk, part), progress)
        graph.with_suffix(".checksum").write_bytes(checksum(graph))


def prepare(trunk: VitConfig, parts: list[Part], progress: Progress) -> None:
    """Compile those that are missing or damaged."""
    if all(_is_whole(graph_path(trunk, part)) for part in parts):
        return
    (folder := graph_path(trunk, parts[0]).parent).mkdir(exist_ok=True)
    progress.step(PREPARING)
    with waiting_for(folder / "compiling.lock", progress, PREPARING):
        for scratch in folder.glob("tmp*"):  # a compiler that was cancelled was killed
            shutil.rmtree(scratch, ignore_errors=True)
        if due := [part for part in parts if not _is_whole(graph_path(trunk, part))]:
            run_in_child(_compile, trunk, due, progress=progress)


class Graph:
    """A graph that has been prepared. A call runs on the calling thread, and several may at once."""

    def __init__(self, trunk: VitConfig, part: Part) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # Windows' own tracing, which the environment's switch leaves on
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # done when compiled
        options.log_severity_level = 3
        self._session: Any = onnxruntime.InferenceSession(graph_path(trunk, part), options, ["CPUExecutionProvider"])
        self._names = [given.name for given in self._session.get_inputs()]

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, dict(zip(self._names, inputs, strict=True)))
