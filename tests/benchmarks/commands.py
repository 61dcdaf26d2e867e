"""Times the command line beside its baselines: python -m benchmarks.commands SCRATCH [PART…]."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from PIL import Image

from benchmarks import inputs
from helpers import load
from wholeframe.inference.framing import whole_frame
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.progress import Progress
from wholeframe.workers import WorkerPool, core_count


def show(measure, result):
    print(f"| {measure} | {result} |", flush=True)


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(home, *arguments, quiet=True):
    """Seconds from start to exit, and the peak memory of all processes in GB."""
    start, peak = time.perf_counter(), 0
    command, environment = (
        [sys.executable, "-m", "wholeframe_app", *map(str, arguments)],
        os.environ | {"WHOLEFRAME_HOME": str(home)},
    )
    output = subprocess.DEVNULL if quiet else None
    process = psutil.Popen(command, env=environment, stdout=output, stderr=output)
    while True:
        with suppress(psutil.TimeoutExpired):
            assert process.wait(0.25) == 0, arguments
            return time.perf_counter() - start, peak / 1e9
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(True)]))


def baseline_rate(network, files):
    """A whole Pillow decode, then the network at 224 px in fp32, with its start-up left out."""
    import torch

    def score(file):
        pixels = np.asarray(Image.open(file).convert("RGB").resize((224, 224), Image.Resampling.BILINEAR))
        with torch.inference_mode():
            network(torch.tensor(pixels).permute(2, 0, 1)[None].contiguous() / 255)

    torch.set_num_threads(core_count())
    network.eval()
    score(files[0])
    return len(files) / timed(lambda: [score(file) for file in files])


def smallest_decode(file):
    return whole_frame(load(file, 448))


def floor_rate(files):
    from wholeframe.inference.int8_backend import Int8Backend

    backend, pool = Int8Backend(DEFAULT_TRUNK, Progress()), WorkerPool(core_count())
    [future.result() for future in [pool.submit(smallest_decode, file) for file in files[:4]]]

    def work():
        futures = [pool.submit(smallest_decode, file) for file in files]
        for start in range(0, len(files), 4):
            backend.read([future.result() for future in futures[start : start + 4]], False)

    seconds = timed(work)
    pool.close()
    return len(files) / seconds


def scoring(scratch):
    from torchvision.models import vgg16
    from transformers import CLIPVisionConfig, CLIPVisionModel

    shape = {"hidden_size": 1024, "intermediate_size": 4096, "num_hidden_layers": 24, "num_attention_heads": 16}
    clip, nima = CLIPVisionModel(CLIPVisionConfig(patch_size=14, **shape)), vgg16()
    for name, sources, count in (
        ("camera JPEGs", inputs.CAMERA_JPEGS, 297),
        ("JPEGs with faces", inputs.made(scratch / "faces", inputs.with_faces), 153),
        ("other sizes and formats", inputs.made(scratch / "others", inputs.other_kinds), 36),
    ):
        folder = inputs.linked(scratch / f"{name}-{count}", sources, count)
        files = sorted(file for file in folder.iterdir() if file.suffix != ".NEF")
        with tempfile.TemporaryDirectory(dir=scratch) as home:
            startup = run(Path(home, "one"), "score", files[0])[0]
            seconds, memory = run(Path(home, "all"), "score", folder)
            stored = sum(file.stat().st_size for file in Path(home, "all").rglob("*") if file.is_file()) / count / 1000
        rate, theirs = (count - 1) / (seconds - startup), baseline_rate(nima, files[:18])
        show(
            f"`score`, {count} {name}",
            f"{rate:.1f} photos/s after {startup:.1f} s of start-up; {memory:.2f} GB; {stored:.0f} KB a photo",
        )
        show("NIMA's pipeline on the same", f"{theirs:.1f} photos/s; we are {rate / theirs:.2f}×")
        if name == "camera JPEGs":
            theirs = baseline_rate(clip, files[:9])
            show("CLIP ViT-L/14's pipeline on the same", f"{theirs:.2f} photos/s; we are {rate / theirs:.1f}×")
            show("Our floor: the smallest decode and the trunk", f"{floor_rate(files[:72]):.1f} photos/s")


def large_album(scratch):
    """Leaves a scored catalog of 3,000 photos for the window's benchmark."""
    folder, home = inputs.linked(scratch / "3000", inputs.CAMERA_JPEGS, 3000), scratch / "home-3000"
    shutil.rmtree(home, ignore_errors=True)  # an older pipeline's scores would count as none
    seconds, memory = run(home, "score", folder)
    show("`score`, 3,000 camera JPEGs, start-up included", f"{3000 / seconds:.1f} photos/s; {memory:.2f} GB")
    calls = {
        "`--help`": ["--help"],
        "`score`, 3,000 unchanged": ["score", folder],
        "`score --best 10%`, 3,000": ["score", folder, "--best", "10%"],
        "`search`, 3,000, loading the text model": ["search", "a cat", folder],
        "`crop`, one photo": ["crop", folder / "00001.jpg"],
        "`compare`, one photo": ["compare", folder / "00001.jpg"],
        "`mark`, 3,000": ["mark", folder, "--flag", "pick"],
        "`sync`, 3,000": ["sync", folder, "--editor", "darktable"],
        "`train` (taste), 3,000": ["train", "--name", "timed", "--labels", scratch / "labels.csv"],
        "`score`, 3,000, with that taste": ["score", folder, "--model", "timed"],
    }
    (scratch / "labels.csv").write_text("file,score\n" + "".join(f"3000/{n:05}.jpg,{n % 9}\n" for n in range(3000)))
    for name, call in calls.items():
        show(name, f"{run(home, *call)[0]:.2f} s")
    for sidecar in folder.glob("*.xmp"):
        sidecar.unlink()
    run(home, "mark", folder, "--flag", "none")


def exports(scratch):
    folder = inputs.linked(scratch / "camera JPEGs-297", inputs.CAMERA_JPEGS, 297)
    files = sorted(folder.iterdir())

    def with_pillow(out):
        for file in files:
            (image := Image.open(file)).thumbnail((2048, 2048), Image.Resampling.LANCZOS)
            image.save(Path(out, file.name), quality=90)

    with tempfile.TemporaryDirectory(dir=scratch) as home:
        run(home, "score", folder)
        forms = {"originals": [], "with marks": ["--embed"], "2048 px": ["--jpeg", 2048]}
        for name, options in (forms | {"2048 px and a gallery": ["--jpeg", 2048, "--html"]}).items():
            seconds = run(home, "export", folder, "--to", Path(home, name), *options)[0]
            show(f"`export`, {len(files)} camera JPEGs, {name}", f"{seconds:.1f} s")
        show("`cp -r` and `sync`", f"{timed(lambda: (shutil.copytree(folder, Path(home, 'cp')), os.sync())):.1f} s")
        show("A Pillow loop to 2048 px", f"{timed(lambda: with_pillow(home)):.1f} s")


if __name__ == "__main__":
    for part in sys.argv[2:] or ["scoring", "large_album", "exports"]:
        globals()[part](Path(sys.argv[1]).absolute())
