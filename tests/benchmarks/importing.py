"""Times scans of many small files beside a bare walk: python -m benchmarks.importing SCRATCH [COUNT]."""

import io
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from helpers import save
from wholeframe.jobs.albums import create_album, rescan
from wholeframe.library.library import Library
from wholeframe.progress import Progress


def small_photos(folder, count, identical=False):
    if not folder.exists():
        for number in range(count):
            seed = 0 if identical else number
            image = Image.fromarray(np.random.default_rng(seed).integers(256, size=(32, 48, 3), dtype=np.uint8))
            save(folder / f"{number // 1000:03}/IMG_{number:06}.jpg", image, seconds=seed / 4)
    return folder


def walk_and_read(folder):
    for parent, _, names in os.walk(folder):
        for name in names:
            Image.open(io.BytesIO(Path(parent, name).read_bytes())).getexif()


def show(measure, work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    print(f"| {measure} | {time.perf_counter() - start:.1f} s |", flush=True)


def open_album(home, folder):
    with Library(Path(home)) as library:
        rescan(library, create_album(library, [folder]), Progress())


def main(scratch, count):
    folder = small_photos(scratch / f"small-{count}", count)
    show(f"Baseline: Pillow reads the EXIF of {count:,} files", walk_and_read, folder)
    with tempfile.TemporaryDirectory(dir=scratch) as home:
        show("Import", open_album, home, folder)
        show("Rescan", open_album, home, folder)
        renamed = folder.rename(scratch / "renamed")
        try:
            show("Import after their folder was renamed", open_album, home, renamed)
        finally:
            renamed.rename(folder)
    for copies in (count // 50, count * 2 // 25):
        folder = small_photos(scratch / f"identical-{copies}", copies, identical=True)
        with tempfile.TemporaryDirectory(dir=scratch) as home:
            show(f"Import of {copies:,} identical files", open_album, home, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), int(sys.argv[2]) if sys.argv[2:] else 100_000)
