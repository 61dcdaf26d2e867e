"""Makes each graph from its torch module. It runs in a process of its own, which gives the memory back."""

import tempfile
from pathlib import Path

import numpy as np
import onnxruntime
import torch

from wholeframe.inference.downloads import fetch
from wholeframe.inference.graphs import PREPARING, Part
from wholeframe.inference.quantising import export, level, measure_peaks, quantise
from wholeframe.inference.text import tokens_of
from wholeframe.inference.torch_backend import load_trunk
from wholeframe.nets.heads import Heads
from wholeframe.nets.reducer import MAP_CHANNELS
from wholeframe.nets.siglip import SiglipText
from wholeframe.nets.trunk_config import VitConfig
from wholeframe.progress import Progress

_ROWS, _COLUMNS = 7, 11  # of the examples; any other grid runs too
_TEXTS = (
    "a photo of a bride laughing with her friends at a wedding in a garden",
    "dog",
    "Mountains at sunset, in black and white.",
    "a photo of 3 children blowing out candles",
    "red car",
    "a photo of people dancing",
)


def _trunk(config: VitConfig, target: Path, progress: Progress) -> None:
    trunk = load_trunk(config, progress)
    progress.step(PREPARING)
    level(trunk.tower.encoder.layers, torch.from_numpy(np.load(config.peaks)))
    pixels = torch.zeros(1, _ROWS * config.patch_size, _COLUMNS * config.patch_size, 3, dtype=torch.uint8)
    export(trunk, {"pixels": (pixels, [1, 2])}, target)
    del trunk
    quantise(target)


def _text(config: VitConfig, target: Path, progress: Progress) -> None:
    text = SiglipText(fetch(config, progress, with_text=True))
    progress.step(PREPARING)
    tokens, layers = torch.from_numpy(tokens_of(config, _TEXTS, progress)), text.tower.encoder.layers
    level(layers, measure_peaks(layers, lambda: text(tokens)))
    export(text, {"tokens": (tokens[:1], [])}, target)
    quantise(target)


def _heads(config: VitConfig, target: Path, progress: Progress) -> None:
    summary, patches = torch.zeros(1, config.summary_width), torch.zeros(1, _ROWS, _COLUMNS, 2 * config.width)
    export(Heads.load(config), {"summary": (summary, []), "patches": (patches, [1, 2])}, target)


def _windows(config: VitConfig, target: Path, progress: Progress) -> None:
    feature_map, boxes = torch.zeros(MAP_CHANNELS, _ROWS, _COLUMNS), torch.tensor([[0.0, 0, 1, 1]] * 3)
    examples = {"map": (feature_map, [1, 2]), "aspect": (torch.ones(1), []), "boxes": (boxes, [0])}
    export(Heads.load(config).crop, examples, target)


def compile_graph(config: VitConfig, part: Part, target: Path, progress: Progress) -> None:
    build = {Part.TRUNK: _trunk, Part.TEXT: _text, Part.HEADS: _heads, Part.WINDOWS: _windows}[part]
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        build(config, plain := Path(scratch, "plain.onnx"), progress)
        options = onnxruntime.SessionOptions()
        # The last level would tie the graph to this processor, and the folder of models may be copied to another.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(optimised := Path(scratch, "optimised.onnx"))
        onnxruntime.InferenceSession(plain, options, ["CPUExecutionProvider"])
        optimised.replace(target)
