"""Fetches pretrained models, which is all that the network is used for."""

import hashlib
import os
from pathlib import Path

from wholeframe import paths
from wholeframe.errors import ModelUnavailable
from wholeframe.inference.locks import waiting_for
from wholeframe.inference.spans import download, is_whole, was_whole
from wholeframe.nets.trunk_config import Span, TrunkConfig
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


def _download(trunk: TrunkConfig, folder: Path, missing: list[Span], progress: Progress) -> None:
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "yes", "true"):
        raise ValueError("HF_HUB_OFFLINE is set")
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    total, before = sum(span.end - span.start for span in missing) // 10**6, 0
    text = f"Downloading the model{' for search' * any(span.is_for_text for span in missing)} ({total} MB, once)"

    def report(count: int) -> None:
        progress.step(text, (before + count) // 10**6, total)

    for span in missing:
        report(0)
        length = max(other.end for other in trunk.spans if other.file == span.file)
        if not is_whole(folder / span.file, span):  # another program, or an earlier answer, may have brought it
            address = f"{hub}/{trunk.repository}/resolve/{trunk.revision}/{span.file}"
            download(address, folder / span.file, span, length, report)
        before += span.end - span.start


def folder_of(trunk: TrunkConfig) -> Path:
    return paths.downloads() / trunk.repository.split("/")[1]


def is_downloaded(trunk: TrunkConfig) -> bool:
    """Enough of it to score with."""
    return all(is_whole(folder_of(trunk) / span.file, span) for span in trunk.spans if not span.is_for_text)


def fetch(trunk: TrunkConfig, progress: Progress, with_text: bool = False, only: str | None = None) -> Path:
    """The folder that holds the trunk's files. While they are there and whole, nothing is asked of the network."""
    folder = folder_of(trunk)
    wanted = [span for span in trunk.spans if (span.file == only if only else with_text or not span.is_for_text)]
    if not (missing := [span for span in wanted if not is_whole(folder / span.file, span)]):
        return folder
    for name in {span.file for span in missing if was_whole(folder / span.file, span)}:
        progress.notice(f"{folder / name} is damaged, so it is downloaded again.")
    try:
        folder.mkdir(exist_ok=True)
        with waiting_for(folder.with_name(f"{folder.name}.lock"), progress, "Waiting for another download"):
            _download(trunk, folder, missing, progress)
    except (OSError, ValueError) as error:
        reason = "there is no connection" if "Connect" in type(error).__name__ else str(error).split(". ")[0]
        names = ", ".join(dict.fromkeys(span.file for span in missing))
        raise ModelUnavailable(
            f"The model could not be downloaded ({reason}). Connect to the internet and try again, "
            f"or copy {names} from huggingface.co/{trunk.repository} into {folder}."
        ) from error
    return folder
