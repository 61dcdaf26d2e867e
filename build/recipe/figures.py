"""Model-labels the animals and people in photos with DETR, which is not shipped."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from PIL import Image

from wholeframe.geometry import Box
from wholeframe.progress import Progress

DETECTOR, REVISION = "facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
KINDS = "person bird cat dog horse sheep cow elephant bear zebra giraffe".split()
SIZE = {"shortest_edge": 352, "longest_edge": 640}
SURE = 0.9


class Figure(NamedTuple):
    """An animal or a person."""

    kind: str
    box: Box


def figures_in(files: Sequence[str], photos: Path, cache: Path, progress: Progress) -> dict[str, list[Figure]]:
    store = cache / "figures.json"
    found = json.loads(store.read_text()) if store.exists() else {}
    if due := [file for file in files if file not in found]:
        from transformers import DetrForObjectDetection, DetrImageProcessor

        processor = DetrImageProcessor(size=SIZE)
        model = DetrForObjectDetection.from_pretrained(DETECTOR, revision=REVISION)
        for file in progress.over("Finding animals and people", due):
            with torch.inference_mode():
                output = model(**processor(Image.open(photos / file).convert("RGB"), return_tensors="pt"))
            seen = processor.post_process_object_detection(output, SURE)[0]
            kinds = (model.config.id2label[label] for label in seen["labels"].tolist())
            found[file] = list(zip(kinds, seen["boxes"].clamp(0, 1).tolist(), strict=True))
        store.write_text(json.dumps(found))
    return {file: [Figure(kind, Box(*box)) for kind, box in found[file] if kind in KINDS] for file in files}
