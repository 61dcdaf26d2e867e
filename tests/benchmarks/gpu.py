"""Checks and times the GPU's paths: python -m benchmarks.gpu SCRATCH [PART…].

Without the pretrained trunks, name `stand_ins` first: random weights take as long, and show the same faults.
"""

import csv
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageEnhance, ImageOps

from benchmarks import inputs
from benchmarks.commands import run, show, timed
from helpers import load, sample
from wholeframe import paths
from wholeframe.inference.backends import best_device
from wholeframe.inference.downloads import folder_of
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.spans import note_whole
from wholeframe.inference.torch_backend import TorchBackend, load_trunk
from wholeframe.inference.trunks import DEFAULT_TRUNK, VGG16
from wholeframe.nets.presets import PRESETS
from wholeframe.progress import Progress

DEVICE = best_device(True)
LOADERS = 16


def stand_ins(scratch):
    from safetensors.torch import save_file
    from torchvision.models import vgg16
    from transformers import SiglipConfig, SiglipModel

    assert paths.downloads().is_relative_to(scratch), "Set WHOLEFRAME_MODELS to a folder inside SCRATCH."
    torch.manual_seed(0)
    siglip, vgg = folder_of(DEFAULT_TRUNK), folder_of(VGG16)
    SiglipModel(SiglipConfig()).save_pretrained(siglip)
    (siglip / "tokenizer.json").touch()
    weights = vgg16().state_dict()
    for name, layer, shape in (("fc1", 0, (4096, 512, 7, 7)), ("fc2", 3, (4096, 4096, 1, 1))):
        weights[f"pre_logits.{name}.weight"] = weights.pop(f"classifier.{layer}.weight").view(shape)
        weights[f"pre_logits.{name}.bias"] = weights.pop(f"classifier.{layer}.bias")
    vgg.mkdir(exist_ok=True)
    save_file(weights, vgg / "model.safetensors")
    for folder, trunk in ((siglip, DEFAULT_TRUNK), (vgg, VGG16)):
        for span in trunk.spans:
            note_whole(folder / span.file, span)


def parity(scratch):
    frames = [whole_frame(load(file, 640)) for file in inputs.CAMERA_JPEGS] + [
        whole_frame(sample(n)) for n in range(12)
    ]
    exact, fast = (TorchBackend(load_trunk(DEFAULT_TRUNK, Progress()), device) for device in ("cpu", DEVICE))
    expected, found = (backend.read(frames, True) for backend in (exact, fast))
    for name, pick in (("summary", lambda one: one.summary), ("map", lambda one: one.feature_map)):
        pairs = [(pick(a).astype(float), pick(b)) for a, b in zip(expected, found, strict=True)]
        error = max(np.linalg.norm(a - b) / np.linalg.norm(a) for a, b in pairs)
        show(f"{fast.name} against fp32, largest relative error of the {name}", f"{error:.4f}")
    for size in (1, 8, 32):
        rate = 20 * size / timed(lambda: [fast.read(frames[:1] * size, False) for _ in range(20)])  # noqa: B023
        show(f"Trunk and heads alone, batches of {size}", f"{rate:.0f} frames/s")


class NimaInputs(torch.utils.data.Dataset):
    """A whole Pillow decode, squashed to 224 px."""

    def __init__(self, files):
        self.files = files

    def __len__(self):
        return len(self.files)

    def __getitem__(self, index):
        image = Image.open(self.files[index]).convert("RGB").resize((224, 224), Image.Resampling.BILINEAR)
        return torch.tensor(np.asarray(image)).permute(2, 0, 1)


def nima_rate(files, batch_size=8):
    from torchvision.models import vgg16

    network, times = vgg16().eval().to(DEVICE), []
    with torch.inference_mode():
        network(torch.zeros(batch_size, 3, 224, 224, device=DEVICE))
        for batch in torch.utils.data.DataLoader(NimaInputs(files), batch_size, num_workers=LOADERS):
            network(batch.to(DEVICE) / 255).cpu()
            times.append(time.perf_counter())
    return (len(times) - LOADERS) * batch_size / (times[-1] - times[LOADERS - 1])  # the first round starts the loaders


def scoring(scratch):
    for name, sources, count in (
        ("camera JPEGs", inputs.CAMERA_JPEGS, 3000),
        ("JPEGs with faces", inputs.made(scratch / "faces", inputs.with_faces), 1500),
    ):
        folder = inputs.linked(scratch / f"{name}-{count}", sources, count, copies=count)
        files = sorted(folder.iterdir())
        with tempfile.TemporaryDirectory(dir=scratch) as home:
            startup = min(run(Path(home, f"{attempt}"), "score", *files[:2])[0] for attempt in range(2))
            seconds, memory = run(Path(home, "all"), "score", folder)
        rate, theirs = count / (seconds - startup), nima_rate(files[:896])
        show(f"`score`, {count} {name}", f"{rate:.0f} photos/s after {startup:.1f} s of start-up; {memory:.1f} GB")
        show(f"NIMA's pipeline with {LOADERS} loaders", f"{theirs:.0f} photos/s; we are {rate / theirs:.2f}×")


def nvjpeg(scratch):
    """What decoding on the GPU would give: the pixels at half size, back where the analysers read them."""
    from torchvision.io import decode_jpeg, read_file

    encoded = [read_file(str(file)) for file in inputs.CAMERA_JPEGS]

    def decode():
        for pixels in decode_jpeg(encoded, device=DEVICE):
            torch.nn.functional.avg_pool2d(pixels.half(), 2).byte().cpu()

    decode()
    processor = time.process_time()
    seconds = timed(lambda: [decode() for _ in range(10)])
    each = (time.process_time() - processor) / len(encoded) / 10
    show("nvJPEG, one thread", f"{10 * len(encoded) / seconds:.0f} photos/s; {1000 * each:.0f} ms of CPU each")


def _dull_and_bright(folder):
    random, rows = np.random.default_rng(0), [("file", "score")]
    for number in range(200):
        size = [(640, 427), (427, 640), (640, 480)][number % 3]
        image = ImageOps.fit(sample(number // 2), size, bleed=random.uniform(0, 0.2), centering=random.random(2))
        ImageEnhance.Contrast(image).enhance(1 if number % 2 else 0.3).save(folder / f"{number}.jpg")
        rows.append((f"{number}.jpg", number % 2))
    with (folder / "labels.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows(rows)


def training(scratch):
    """Every preset that uses the device, on 200 photos for two epochs. PRESETS in the environment names fewer."""
    inputs.made(scratch / "labelled", _dull_and_bright)
    labels, home = scratch / "labelled/labels.csv", scratch / "home-training"
    runs = [[preset] for preset, config in PRESETS.items() if config.has_subnetworks]
    runs += [["mna-cnn-scene", "--frozen"], ["mna-cnn", "--frozen", "--trunk", "default"]]
    for number, options in enumerate(runs):
        if str(number) in os.environ.get("PRESETS", str(number)).split():
            arguments = "--name", f"run{number}", "--labels", labels, "--epochs", 2, "--preset", *options
            show(f"`train --preset {' '.join(options)}`", f"{run(home, 'train', *arguments, quiet=False)[0]:.0f} s")


if __name__ == "__main__":
    for part in sys.argv[2:] or ["parity", "scoring", "nvjpeg", "training"]:
        globals()[part](Path(sys.argv[1]).absolute())
