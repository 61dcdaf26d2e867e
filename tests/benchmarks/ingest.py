"""Times `ingest` beside cp and sha256sum: python -m benchmarks.ingest SCRATCH."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import inputs
from benchmarks.commands import run, show, timed
from helpers import sample, save


def large(folder):
    photo = inputs.CAMERA_JPEGS[0].read_bytes()
    for number in range(200):
        (folder / f"IMG_{number:04}.JPG").write_bytes(photo + os.urandom(25_000_000 - len(photo)))


def small(folder):
    for number in range(5000):
        save(folder / f"IMG_{number:04}.JPG", sample(number).resize((300 + number % 97, 250)), seconds=number)


def forget(card, target):
    """So that every run reads the card, and starts with nothing waiting to be written."""
    shutil.rmtree(target, ignore_errors=True)
    os.sync()
    for file in card.iterdir():
        with file.open("rb") as stream:
            os.posix_fadvise(stream.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


if __name__ == "__main__":
    scratch = Path(sys.argv[1]).absolute()
    for name, make in (("5 GB in 200 files", large), ("5,000 small files", small)):
        inputs.made(card := scratch / f"card-{make.__name__}", make)
        target, ours = scratch / "ingested", partial(run, scratch / "home-ingest", "ingest", card, "--to")
        theirs = ["sh", "-c", 'cp -r "$0" "$1" && sha256sum "$1"/* >/dev/null', card, target]
        works = {
            "cp, sha256sum": partial(subprocess.run, theirs, check=True),
            "ingest": partial(ours, target),
            "renaming by time": partial(ours, target, "--name", "{date:%Y%m%d}-{sequence:04}"),
        }
        times = {title: median(forget(card, target) or timed(work) for _ in range(3)) for title, work in works.items()}
        show(name, "; ".join(f"{title} {seconds:.1f} s" for title, seconds in times.items()))
        shutil.rmtree(target)
