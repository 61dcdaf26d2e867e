"""Where Wholeframe keeps its own files."""

import os
from pathlib import Path

import platformdirs


def _folder(variable: str, default: Path) -> Path:
    folder = Path(os.environ.get(variable) or default).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def home() -> Path:
    """The catalog, thumbnails, trained models, settings and logs."""
    return _folder("WHOLEFRAME_HOME", platformdirs.user_data_path("wholeframe", appauthor=False))


def downloads() -> Path:
    """Downloaded and compiled models, all of which can be fetched or built again."""
    return _folder("WHOLEFRAME_MODELS", platformdirs.user_cache_path("wholeframe", appauthor=False))
