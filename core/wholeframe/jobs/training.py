"""Runs training in a child process, in a folder from which it can resume."""

import hashlib
import logging
import os
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wholeframe.errors import WholeframeError
from wholeframe.files import replace_with
from wholeframe.inference.cards import ModelCard
from wholeframe.jobs import remote
from wholeframe.jobs.labelling import LabelledPhotos
from wholeframe.library.library import Library
from wholeframe.library.models import LEARNT_FILE
from wholeframe.nets.presets import EXPERIMENT, PRESETS
from wholeframe.progress import Progress
from wholeframe.training.estimates import Estimate, estimate
from wholeframe.training.metrics import Metrics
from wholeframe.training.processes import is_main_process, under_torchrun
from wholeframe.training.request import Request
from wholeframe.training.runner import measure
from wholeframe.workers import WorkerCrashed, run_in_child

_REQUEST_FILE = "request.json"


def cost(library: Library, request: Request, gathered: LabelledPhotos) -> Estimate:
    return estimate(request, len(gathered.photos), library.home, library.settings.use_gpu)


def _folder(library: Library, request: Request, gathered: LabelledPhotos, kind: str) -> Path:
    """The same request on the same labels finds its checkpoints again."""
    labels = [(photo.path, photo.stamp) for photo in gathered.photos], gathered.data.values.tolist()
    run = f"({request.key}, {labels}, {gathered.data.held_back.tolist()})"
    folder = library.home / kind / hashlib.sha256(run.encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    request.save(folder / _REQUEST_FILE)
    return folder


def _run(
    library: Library, job: remote.Remote, request: Request, gathered: LabelledPhotos, folder: Path, progress: Progress
) -> Any:
    arguments = request, gathered.data, folder, library.settings.use_gpu
    if under_torchrun():  # which has made the processes already
        return job(*arguments, progress)
    try:
        return run_in_child(job, *arguments, progress=progress)
    except WorkerCrashed as error:
        raise WholeframeError(
            "Training stopped without warning, perhaps for lack of memory. Start it again, and it goes on from its "
            "last finished epoch."
        ) from error


def train(library: Library, request: Request, gathered: LabelledPhotos, progress: Progress) -> tuple[ModelCard, Path]:
    """The model stays in its run's folder until keep() names it."""
    if refusal := cost(library, request, gathered).refusal:
        raise WholeframeError(refusal)
    folder = _folder(library, request, gathered, "training")
    learnt = (gathered.photos[row].fingerprint for row in gathered.data.learnt_by(request.preset))
    replace_with(folder / LEARNT_FILE, "\n".join(filter(None, learnt)).encode())
    return _run(library, remote.run_training, request, gathered, folder, progress), folder


def keep(library: Library, folder: Path, name: str) -> ModelCard:
    card = library.add_model(folder, name, move=True)
    discard(folder)
    return card


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def unfinished(library: Library) -> list[tuple[Request, Path]]:
    """Runs that were cancelled or crashed, the latest first."""
    files = sorted(library.home.glob(f"training/*/{_REQUEST_FILE}"), key=os.path.getmtime, reverse=True)
    runs = []
    for file in files:
        try:
            runs.append((Request.load(file), file.parent))
        except ValueError as error:
            logging.getLogger(__name__).warning("%s cannot be resumed: %s", file, error)
    return runs


def evaluate(request: Request, gathered: LabelledPhotos) -> Metrics:
    rows = np.flatnonzero(gathered.data.held_back)
    return measure(request, gathered.data, rows, [gathered.data.current[row] for row in rows])


def experiment(library: Library, request: Request, gathered: LabelledPhotos, progress: Progress) -> list[Metrics]:
    for preset in EXPERIMENT:
        needs = cost(library, replace(request, preset=preset), gathered)
        if needs.refusal:
            raise WholeframeError(needs.refusal)
        progress.notice(f"{PRESETS[preset].title}: {needs.text}")
    folder = _folder(library, request, gathered, "experiments")
    table = _run(library, remote.run_experiment, request, gathered, folder, progress)
    if is_main_process():
        discard(folder)
    return table
