"""Measures what is made of people, through the command line: python -m benchmarks.people SCRATCH [PART…].

Thresholds were set on every other photo or person of each set, and on the training split of smiles. These read the
rest. With SEEN=1 in the environment they read those, for tuning.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import tracemalloc
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from sklearn.metrics import roc_auc_score

from benchmarks.commands import show, timed
from helpers import SHARED, save
from wholeframe.culling.identities import group_faces

PHOTOS = SHARED / "photos"
SEEN = bool(os.environ.get("SEEN"))
HALF = slice(0 if SEEN else 1, None, 2)


def rows_of(name):
    with (PHOTOS / name).open(newline="") as stream:
        return list(csv.DictReader(stream))


def scored(scratch, name, images, times=None):
    """A line for each image, which stays in `scratch` to be looked at."""
    folder = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=scratch))
    for number, image in enumerate(images):
        save(folder / f"{number:04}.jpg", image, times[number] if times else 600 * number)
    call = [sys.executable, "-m", "wholeframe_app", "score", folder, "--sort", "name", "--format", "jsonl"]
    home = os.environ | {"WHOLEFRAME_HOME": str(scratch / "home-people")}
    printed = subprocess.run(call, env=home, check=True, capture_output=True).stdout
    (folder / "lines.jsonl").write_bytes(printed)
    return [json.loads(line) for line in printed.splitlines()]


def first_wins(scratch, name, bursts):
    """The share of bursts of three whose first image is ranked first, wherever it falls in time."""
    times = [600 * burst + 0.2 * ((place + burst) % 3) for burst in range(len(bursts)) for place in range(3)]
    lines = scored(scratch, name, [image for burst in bursts for image in burst], times)
    together = [len({line["burst"] for line in lines[at : at + 3]}) == 1 for at in range(0, len(lines), 3)]
    return np.mean([line["burst_rank"] == 1 and whole for line, whole in zip(lines[::3], together, strict=True)])


def moved(image, random):
    left, top = (random.uniform(0, 0.02, 2) * image.size).tolist()
    return image.resize(image.size, box=(left, top, left + 0.98 * image.width, top + 0.98 * image.height))


def groups(scratch):
    """A subject is a clear face at least 0.6 of the largest's width and 30 px, by the set's own boxes."""
    random, boxes, bursts = np.random.default_rng(0), defaultdict(list), []
    for row in rows_of("groups/faces.csv"):
        boxes[row["file"]].append({name: int(value) for name, value in row.items() if name != "file"})
    for file in sorted(boxes)[HALF]:
        image, widest = Image.open(PHOTOS / "groups" / file).convert("RGB"), max(face["w"] for face in boxes[file])
        clear = [face for face in boxes[file] if not (face["blur"] or face["occlusion"] or face["pose"])]
        if subjects := [face for face in clear if face["w"] >= max(30, 0.6 * widest)]:
            frames = [image]
            for face in random.choice(subjects, 2, replace=len(subjects) < 2):
                box = face["x"], face["y"], face["x"] + face["w"], face["y"] + face["h"]
                frames.append(image.copy())
                frames[-1].paste(image.filter(ImageFilter.GaussianBlur(face["w"] / 50)).crop(box), box)
            bursts.append([moved(frame, random) for frame in frames])
    show(f"The clean frame of {len(bursts)} groups", f"{first_wins(scratch, 'groups', bursts):.0%}")


def portrait(person, expression):
    return Image.open(PHOTOS / f"portraits/{person}_{expression}.jpg").convert("RGB")


def posed(scratch):
    random, bursts = np.random.default_rng(0), []
    people = sorted({row["person"] for row in rows_of("portraits/labels.csv")})[HALF]
    for _ in range(50):
        three, frames = random.choice(people, 3, replace=False), []
        for neutral in (None, *random.choice(3, 2, replace=False)):
            frames.append(frame := Image.new("RGB", (1800, 800)))
            for place, person in enumerate(three):
                face = portrait(person, "neutral" if place == neutral else "smiling")
                frame.paste(face.crop((100, 0, 700, 800)), (600 * place, 0))
        bursts.append([moved(frame, random) for frame in frames])
    show(f"The frame with all smiling, of {len(bursts)} threes", f"{first_wins(scratch, 'posed', bursts):.0%}")


def middle_face(line, field):
    faces = sorted(line["people"], key=lambda face: np.hypot(*(np.reshape(face["box"], (2, 2)).mean(0) - 0.5)))
    return faces[0][field] if faces else None


def identities(scratch):
    files = [
        (f"{name}/{row['file']}", row["person"])
        for name in ("identities", "portraits")
        for row in rows_of(f"{name}/labels.csv")
    ]
    files = [files[index] for index in np.random.default_rng(0).permutation(len(files))]
    lines = scored(scratch, "identities", [Image.open(PHOTOS / file).convert("RGB") for file, _ in files])
    found = np.array([middle_face(line, "person") or -number for number, line in enumerate(lines)])
    pairs = np.triu_indices(len(files), 1)
    same, joined = ((labels[:, None] == labels)[pairs] for labels in (np.array([one for _, one in files]), found))
    figures = f"precision {same[joined].mean():.3f}; recall {joined[same].mean():.3f}"
    show(f"Same person, pairs of {len(files)} photos", figures)


def padded(file):
    face = Image.open(file).convert("RGB")
    return ImageOps.expand(face, face.width // 2, "grey")


def smiles(scratch):
    rows = [row for row in rows_of("smiles/labels.csv") if (row["split"] == "train") == SEEN]
    lines = scored(scratch, "smiles", [padded(PHOTOS / "smiles" / row["file"]) for row in rows])
    smiling = np.array([row["smile"] == "1" for row in rows])
    found, closed = (np.array([middle_face(line, name) or 0 for line in lines]) for name in ("smile", "eyes_closed"))
    show(f"Smiles, {len(rows)} faces", f"AUC {roc_auc_score(smiling, found):.3f}")
    show("Smiling faces flagged as blinks", f"{(closed[smiling] >= 0.5).sum()} of {smiling.sum()}")


def eyes(scratch):
    files = [file for kind in ("closed", "open") for file in sorted(PHOTOS.glob(f"eyes/{kind}/*"))[HALF]]
    closed = np.array([file.parent.name == "closed" for file in files])
    found = np.array([line["eyes_closed"] or 0 for line in scored(scratch, "eyes", map(padded, files))])
    flagged = f"{(found[closed] >= 0.5).mean():.0%} of closed and {(found[~closed] >= 0.5).mean():.0%} of open flagged"
    show(f"Eyes, {len(files)} faces, unread as open", f"AUC {roc_auc_score(closed, found):.3f}; {flagged}")


def grouping(scratch):
    """Invented embeddings, as alike as real ones, in random order. A fifth of them are strangers seen once."""
    for count, people in ((10_000, 300), (100_000, 3000)):
        random = np.random.default_rng(count)
        often = 1 / np.arange(1, people + 1)
        truth = np.where(
            random.random(count) < 0.2, people + np.arange(count), random.choice(people, count, p=often / often.sum())
        )
        faces = random.standard_normal((people + count, 256), np.float32)[truth]
        faces += 0.73 * random.standard_normal(faces.shape, np.float32)
        faces, found = (faces / np.linalg.norm(faces, axis=1, keepdims=True)).astype(np.float16), []
        tracemalloc.start()
        group_faces(faces, np.zeros(count, int), np.zeros(0, int))
        memory = tracemalloc.get_traced_memory()[1] / 1e9
        tracemalloc.stop()
        seconds = timed(lambda: found.extend(group_faces(faces, np.zeros(count, int), np.zeros(0, int))))  # noqa: B023
        show(
            f"Grouping {count:,} faces",
            f"{seconds:.1f} s; {memory:.2f} GB; {len(set(found))} people of {len(set(truth))}",
        )


if __name__ == "__main__":
    for part in sys.argv[2:] or ["groups", "posed", "identities", "smiles", "eyes", "grouping"]:
        globals()[part](Path(sys.argv[1]).absolute())
