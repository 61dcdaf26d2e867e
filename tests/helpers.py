"""Photos made for the tests, from scikit-image's openly licensed samples."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
import skimage.data
from PIL import Image, ImageFilter
from PIL.ExifTags import IFD, Base

from wholeframe.catalog.records import Photo
from wholeframe.library.table import PhotoTable
from wholeframe.photos.decoding import decode
from wholeframe.photos.facts import Source

pillow_heif.register_heif_opener()
SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not (SHARED / "photos").is_dir(), reason="the ../shared test photos are absent")
needs_exiftool = pytest.mark.skipif(not shutil.which("exiftool"), reason="exiftool is not installed")
UNDER_WINE = sys.platform == "win32" and "WINEPREFIX" in os.environ
SAMPLES = (
    "astronaut.png coffee.png chelsea.png rocket.jpg motorcycle_left.png camera.png hubble_deep_field.jpg "
    "brick.png coins.png grass.png ihc.png moon.png"
).split()
STARS = {f"photo{number}.jpg": number for number in range(6)}  # of a shoot that has been culled
START = datetime(2024, 6, 1, 12)
# What to do to an upright picture so that the orientation tag turns it back.
STORING = dict(zip(range(1, 9), (None, 0, 3, 1, 5, 2, 6, 4), strict=True))


@cache
def sample(index=1):
    return Image.open(Path(skimage.data.__file__).parent / SAMPLES[index % len(SAMPLES)]).convert("RGB")


def save(path, image=None, seconds=None, orientation=1, camera="One", bias=None, tags=None, **options):
    image, exif = image or sample(), Image.Exif()
    exif.update({Base.Orientation: orientation, Base.Make: "Test", Base.Model: camera})
    if seconds is not None:
        moment = START + timedelta(seconds=seconds)
        exif.get_ifd(IFD.Exif)[Base.DateTimeOriginal] = f"{moment:%Y:%m:%d %H:%M:%S}"
        exif.get_ifd(IFD.Exif)[Base.SubsecTimeOriginal] = f"{moment:%f}"[:2]
    if bias is not None:
        exif.get_ifd(IFD.Exif)[Base.ExposureBiasValue] = Fraction(bias)
    for group, values in (tags or {}).items():
        exif.get_ifd(group).update(values)
    if STORING[orientation] is not None:
        image = image.transpose(STORING[orientation])
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, exif=exif.tobytes(), **({} if path.suffix in (".png", ".tif") else {"quality": 92}) | options)
    return path


def load(path, long_side):
    return decode(Source([str(path)]), long_side).render(long_side)


def save_pair(folder, stem, image=None, seconds=0):
    """The RAW is a stand-in with JPEG bytes, which is enough for pairing, sidecars and export."""
    return save(folder / f"{stem}.CR2", image, seconds, format="JPEG", quality=95), save(
        folder / f"{stem}.JPG", image, seconds
    )


def make_shoot(folder, count=6):
    for index in range(count):
        image = sample(index).rotate(90 * (index // len(SAMPLES)), expand=True)
        save(folder / f"photo{index}.jpg", image, seconds=60 * index)
    return folder


def stars(photos):
    return {name: photo.stars for name, photo in photos.items()}


def hashes(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def sidecar(**properties):
    attributes = " ".join(f'{name.replace("_", ":")}="{value}"' for name, value in properties.items())
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:other="urn:other/"
 xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" {attributes}/></rdf:RDF></x:xmpmeta>"""


def exiftool(*paths):
    done = subprocess.run(["exiftool", "-j", "-n", "-G1", "-struct", *paths], capture_output=True, check=True)
    found = json.loads(done.stdout)
    return [
        {key: value for key, value in tags.items() if ":" in key and not key.startswith("System")} for tags in found
    ]


def tag(path, *assignments):
    subprocess.run(["exiftool", "-q", "-overwrite_original", *assignments, path], check=True)
    return path


def inspect_or_crash(source, *arguments):
    from wholeframe.analysis.inspection import inspect

    if "crash" in os.path.basename(source.files[0]):
        os._exit(139)
    return inspect(source, *arguments)


def resize_or_fail(source, *arguments):
    from wholeframe.photos.resizing import write_resized

    if "fail" in os.path.basename(source.files[0]):
        raise ZeroDivisionError
    write_resized(source, *arguments)


def marks_of(photo):
    return photo.stars, photo.flag, photo.label


@cache
def _looks():
    return np.linalg.qr(np.random.default_rng(0).normal(size=(768, 100)))[0].T


def table_of(*frames, shifts=None, people=()):
    """Each frame is a time, which of some unrelated looks it has, and any other fields."""
    photos = [
        Photo(n + 1, f"{os.sep}{n}.jpg", taken=time, **{"score": 50.0} | (fields[0] if fields else {}))
        for n, (time, _, *fields) in enumerate(frames)
    ]
    return PhotoTable(photos, _looks()[[frame[1] for frame in frames]], shifts, people={one.id: one for one in people})


def posed(*people, blurred=None):
    """Portraits side by side, each given as "001_smiling". `blurred` is the place of one whose face is out of focus."""
    image = Image.new("RGB", (360 * len(people), 480))
    for place, name in enumerate(people):
        portrait = Image.open(SHARED / f"photos/portraits/{name}.jpg").resize((480, 480))
        if place == blurred:
            portrait.paste(portrait.filter(ImageFilter.GaussianBlur(3.5)).crop((140, 110, 340, 380)), (140, 110))
        image.paste(portrait.crop((60, 0, 420, 480)), (360 * place, 0))
    return image


def symlink(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("symbolic links cannot be made here")
