"""Feeds the readers damaged files: python -m fuzzing SECONDS [FOLDER…]. The tests run a few seeded rounds of it."""

import random
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from odd_files import LIKE_THE_SAMPLE
from wholeframe.errors import WholeframeError
from wholeframe.photos.decoding import decode
from wholeframe.photos.editors import EDITORS, Placement
from wholeframe.photos.embedding import write_embedded
from wholeframe.photos.facts import Rendition, Resolved, Source
from wholeframe.photos.finding import Family
from wholeframe.photos.marks import Marks
from wholeframe.photos.resizing import write_resized
from wholeframe.photos.scanning import scan


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 2, 8])):
        near = min(int(chance.expovariate(1 / 500)), len(data))
        at = chance.choice([near, near, len(data) - near // 8, chance.randint(0, len(data))])
        new = chance.choice([chance.randbytes(1), chance.randbytes(4), b"\xff" * 4, bytes(4), b"\0\0\0\1", b""])
        data[at : at + (len(new) or chance.choice([1, 100, len(data)]))] = new
    return bytes(data)


def read_every_way(path):
    """Raises only what is a fault of ours."""
    files, facts, draft = [str(path)], Resolved(Marks(stars=2, caption="é"), 1e9), path.with_name("draft")
    scan([Family(files)])
    with suppress(WholeframeError):
        write_embedded(files[0], [], draft, facts, EDITORS["lightroom"], Placement(), 1)
    with suppress(WholeframeError):
        decode(Source(files), 64).render(64)
        write_resized(Source(files), [], draft, Rendition(32, 80, keep_location=True), facts, EDITORS["lightroom"])


if __name__ == "__main__":
    folder, end, rounds, slowest, faults = (
        Path(tempfile.mkdtemp()),
        time.monotonic() + float(sys.argv[1]),
        0,
        0.0,
        set(),
    )
    seeds = [make(folder / name) for name, make in LIKE_THE_SAMPLE.items()]
    seeds += [
        path for more in sys.argv[2:] for path in sorted(Path(more).rglob("*.*")) if path.stat().st_size < 200_000
    ]
    while (start := time.monotonic()) < end:
        seed = (chance := random.Random(rounds := rounds + 1)).choice(seeds)
        (path := folder / f"case{seed.suffix}").write_bytes(mutated(seed.read_bytes(), chance))
        try:
            read_every_way(path)
        except Exception as error:
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "wholeframe" in frame.filename][-1]
            if (fault := f"{type(error).__name__} at {Path(ours.filename).name}:{ours.lineno}") not in faults:
                faults.add(fault)
                print(f"Round {rounds}, from {seed.name}: {fault}: {error}"[:250])
        slowest = max(slowest, time.monotonic() - start)
    print(f"{rounds:,} files, {len(faults)} faults, the slowest in {slowest:.1f} s")
