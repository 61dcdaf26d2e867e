"""Fetches pretrained models. This is the only code that uses the network."""

import hashlib
import io
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from wholeframe import paths
from wholeframe.errors import Cancelled, ModelUnavailable
from wholeframe.nets.trunk_config import TrunkConfig
from wholeframe.photos.finding import stamp
from wholeframe.progress import Progress

_MEDIAPIPE = "https://storage.googleapis.com/mediapipe-models/face_landmarker/face_landmarker/float16/1"
_REID = "face-reidentification-retail-0095"
_MODEL_ZOO = f"https://storage.openvinotoolkit.org/repositories/open_model_zoo/2023.0/models_bin/1/{_REID}/FP16"
_YUNET = "https://raw.githubusercontent.com/ShiqiYu/libfacedetection.train"
FACE_MODELS = {
    "yunet_n_dynamic.onnx": (
        f"{_YUNET}/0047ac24afb1a50a0c6105001c89d1b5b805dbf1/onnx/yunet_n_dynamic.onnx",
        "104ee26c71d5c270ce79a6b3dced91c91013260d29a6bf18f9296c5b8c4c2b12",
    ),
    "face_landmarker.task": (
        f"{_MEDIAPIPE}/face_landmarker.task",
        "64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff",
    ),
    f"{_REID}.xml": (f"{_MODEL_ZOO}/{_REID}.xml", "ce53d2c9c08c0bd1c1660fb8a5b6d0e3e4ec19eb92f1036d2d83a85e83082dce"),
    f"{_REID}.bin": (f"{_MODEL_ZOO}/{_REID}.bin", "241229ca3d206321868d46ce74a3c0b06c49cea58db7dc70b2e842ff287545d1"),
}


def face_models() -> Path | None:
    """Their folder, if all are there and whole."""
    folder = paths.downloads()
    for name, (_, digest) in FACE_MODELS.items():
        if not (folder / name).is_file() or hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest:
            return None
    return folder


def fetch_face_models(progress: Progress) -> Path:
    if folder := face_models():
        return folder
    import pooch

    progress.step("Downloading the face models (7 MB, once)")
    pooch.get_logger().setLevel("ERROR")
    try:
        for name, (address, digest) in FACE_MODELS.items():
            pooch.retrieve(address, digest, name, paths.downloads(), downloader=pooch.HTTPDownloader(timeout=5))
    except (OSError, ValueError) as error:
        raise ModelUnavailable(
            "Faces are not checked, because their models could not be downloaded. Connect to the "
            f"internet, or put these files into {paths.downloads()}; the photos are checked when they arrive.\n"
            + "\n".join(f"{name}: {address}" for name, (address, _) in FACE_MODELS.items())
        ) from error
    return paths.downloads()


def _record(file: Path, digest: str) -> tuple[Path, bytes]:
    return file.with_name(f".{file.name}.checked"), f"{digest} {stamp([str(file)])}".encode()


def note_whole(file: Path, digest: str) -> None:
    record, state = _record(file, digest)
    with suppress(OSError):  # the folder may be read-only
        record.write_bytes(state)


def _is_whole(file: Path, digest: str) -> bool:
    """Reading a trunk takes seconds, so it is read again only once its length or time has changed."""
    if not file.exists():
        return False
    record, state = _record(file, digest)
    if record.exists() and record.read_bytes() == state:
        return True
    with file.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() != digest:
            return False
    note_whole(file, digest)
    return True


def fetch(trunk: TrunkConfig, progress: Progress, only: str | None = None) -> Path:
    """The folder that holds the trunk's files. While they are there and whole, nothing is asked of the network."""
    folder = paths.downloads() / trunk.repository.split("/")[1]
    wanted = {name: digest for name, digest in trunk.files if only in (None, name)}
    missing = [name for name, digest in wanted.items() if not _is_whole(folder / name, digest)]
    if not missing:
        return folder
    for name in missing:
        if (folder / name).exists():
            progress.notice(f"{folder / name} is damaged, so it is downloaded again.")
            (folder / name).unlink()
    from huggingface_hub import constants, hf_hub_download
    from tqdm import tqdm

    # A huge value in the environment, meant as "wait for ever", overflows the hub's HTTP client.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed child process would leak
    text = f"Downloading the model ({trunk.megabytes} MB, once)"

    class Bar(tqdm):
        """Passes the hub's progress on, and prints nothing."""

        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            progress.step(text, int(self.n / 1e6), trunk.megabytes)

    progress.step(text, 0, trunk.megabytes)
    try:
        for name in missing:
            hf_hub_download(trunk.repository, name, revision=trunk.revision, local_dir=folder, tqdm_class=Bar)
            if not _is_whole(folder / name, wanted[name]):
                raise ValueError(f"what arrived as {name.partition('.')[0]} was damaged")
    except Cancelled:
        raise
    except Exception as error:  # the hub's client raises its own, httpx's and the system's errors
        raise ModelUnavailable(
            f"The model could not be downloaded ({str(error).split('.')[0]}). Connect to the internet and try "
            f"again, or copy {', '.join(missing)} from huggingface.co/{trunk.repository} into {folder}."
        ) from error
    return folder
