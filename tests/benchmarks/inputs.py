"""Large inputs for the benchmarks, made once in a scratch folder."""

import os
import shutil
from datetime import datetime, timedelta

import exiv2
import numpy as np
from PIL import Image, ImageOps
from sqlalchemy import insert

from helpers import SHARED, load, sample
from wholeframe.catalog import schema
from wholeframe.catalog.analyses import Analysis
from wholeframe.catalog.records import Photo
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.signals import DETAIL, FACES, TONES, Prediction

CAMERA_JPEGS = sorted(SHARED.glob("camera/jpeg/*"))


def linked(folder, sources, count, copies=400):
    """`count` photos that cost no disk, each with a row, a decode and a thumbnail of its own."""
    if not folder.exists():
        seeds = folder.with_name(f"{folder.name}-seeds")
        seeds.mkdir(parents=True)
        folder.mkdir()
        originals = [shutil.copyfile(source, seeds / source.name) for source in sources]
        for number in range(count):
            seed = originals[number % len(originals)]
            if number < copies:  # true copies with their own times, so that they share no thumbnail or burst
                restamp(shutil.copyfile(seed, folder / f"{number:05}{seed.suffix}"), number)
            else:
                os.link(seed, folder / f"{number:05}{seed.suffix}")
    return folder


def restamp(path, number):
    if path.suffix == ".jpg":
        image = exiv2.ImageFactory.open(str(path))
        image.readMetadata()
        moment = datetime(2000, 1, 1) + timedelta(seconds=30 * number)
        image.exifData()["Exif.Photo.DateTimeOriginal"] = f"{moment:%Y:%m:%d %H:%M:%S}"
        image.writeMetadata()
    os.utime(path, (number, number))


def made(folder, make):
    if not folder.exists():
        folder.mkdir(parents=True)
        make(folder)
    return sorted(folder.iterdir())


def with_faces(folder):
    """The camera JPEGs, each with one to three people set into it."""
    for number, source in enumerate(CAMERA_JPEGS):
        image = Image.open(source)
        side = image.width // 3
        for place in range(1 + number % 3):
            image.paste(sample(0).resize((side, side)), (place * side, image.height // 4))
        image.save(folder / source.name, quality=95)


def other_kinds(folder):
    """Sizes, shapes and formats that nothing was tuned to."""
    source = load(CAMERA_JPEGS[4], 4032)
    for name, size in {"50mp.jpg": (8688, 5792), "panorama.jpg": (14000, 2500), "web.webp": (1600, 1067)}.items():
        ImageOps.fit(source, size).save(folder / name, quality=92)
    source.save(folder / "print.tif")
    for name in ("other/iphone_15_pro.heic", "raw_cut_short/nikon_head.NEF"):
        shutil.copyfile(SHARED / "camera" / name, folder / name.split("/")[1])


def invented_album(library, count):
    """Rows without files: bursts of five, with random scores."""
    random, album = np.random.default_rng(count), library.albums.create(f"{count}", [])
    with library.database.write(precious=False) as connection:
        first = connection.exec_driver_sql("SELECT coalesce(max(id), 0) + 1 FROM photos").scalar()
        ids = range(first, first + count)
        fixed = {"stamp": 1, "family_stamp": 1, "orientation": 1, "camera": "", "seen": {}, "exif_json": "{}"}
        photos = [fixed | {"id": n, "taken": n // 5 * 20 + n // 900 * 2000 + n % 5 / 10} for n in ids]
        connection.execute(insert(schema.photos), photos)
        fixed = {"role": 1, "current": True, "whole": True}
        connection.execute(
            insert(schema.files), [fixed | {"photo_id": n, "path": f"/invented/IMG_{n}.jpg"} for n in ids]
        )
    looks = random.normal(size=(997, DEFAULT_TRUNK.summary_width)).astype(np.float32) + 1
    looks /= np.linalg.norm(looks[:, :768], axis=1, keepdims=True)
    scenes = random.dirichlet([0.3] * 7, 50).tolist()
    signals = {DETAIL: {"sharpness": 0.7, "noise": 1}, FACES: {"face_count": 0}, TONES: {"tone": 0.4, "blown": 0}}

    def analysis(n):
        prediction = Prediction(random.uniform(), random.uniform(0.5, 0.9), [0.5] * 5, scenes[n % 50])
        return Analysis(Photo(n, "", stamp=1), {}, signals, [], looks[n // 5 % 997], {"default": prediction})

    library.catalog.analyses.store(list(map(analysis, ids)))
    library.albums.add_photos(album, ids)
    return album
