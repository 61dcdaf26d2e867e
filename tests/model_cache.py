"""The tests' own folder of pretrained models, which is kept between runs."""

import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

from helpers import SHARED

FOLDER = Path(__file__).resolve().parents[1] / ".test-models"


def seed(folder, sources):
    """Copies whatever `folder` lacks. A link would let a test that damages a model damage the user's."""
    folder.mkdir(exist_ok=True)
    for source in sources:
        for model in source.glob("[!.]*"):
            if model.suffix == ".lock" or (folder / model.name).exists():
                continue
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                draft = Path(scratch, model.name)
                (shutil.copytree if model.is_dir() else shutil.copyfile)(model, draft)
                draft.rename(folder / model.name)


def use_own_models():
    users = os.environ.get("WHOLEFRAME_MODELS") or platformdirs.user_cache_path("wholeframe", appauthor=False)
    seed(FOLDER, [SHARED / "models", Path(users)])
    os.environ["WHOLEFRAME_MODELS"] = str(FOLDER)
