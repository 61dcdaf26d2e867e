"""Model-labels photos for appeal, with a published ridge head over SigLIP 2. Neither is shipped."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from recipe.cache import in_parallel, write_peaks
from wholeframe.inference.graphs import Graph, Part, prepare
from wholeframe.inference.trunks import SIGLIP_196
from wholeframe.nets.trunk_config import Span
from wholeframe.progress import Progress

TEACHER = replace(
    SIGLIP_196,
    name="siglip2-base",
    repository="google/siglip2-base-patch16-224",
    revision="75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    spans=(
        Span("config.json", 0, 253, "fe8b5fe6d5734360678fd71c11c21e1ea3364bd8598d34295d9206335973ffd7"),
        Span("model.safetensors", 0, 1_500_800_904, "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"),
    ),
)


def teachers_scores(files: Sequence[str], photos: Path, cache: Path, progress: Progress) -> dict[str, float]:
    store = cache / "teacher.json"
    scores = json.loads(store.read_text()) if store.exists() else {}
    if due := [file for file in files if file not in scores]:
        head = json.loads((photos.parent / "teacher/eva_head.json").read_text())
        config = replace(TEACHER, peaks=cache / "teacher-peaks.npy")

        def squashed(file: str) -> np.ndarray:
            return np.array(Image.open(photos / file).convert("RGB").resize((224, 224), Image.Resampling.BILINEAR))

        if not config.peaks.exists():
            write_peaks(config, [squashed(file) for file in files[:: len(files) // 12]], progress)
        prepare(config, [Part.TRUNK], progress)
        trunk = Graph(config, Part.TRUNK)
        embeddings = in_parallel(lambda file: trunk(squashed(file)[None])[0][0, : config.width], due)
        scores |= dict(zip(due, (np.array(embeddings) @ head["weights"] / head["std"]).tolist(), strict=True))
        store.write_text(json.dumps(scores))
    return {file: scores[file] for file in files}
