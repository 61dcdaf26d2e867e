"""Preferences, shared by the window and the command line."""

import json
import logging
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from wholeframe.files import replace_with


@dataclass(frozen=True)
class Settings:
    use_gpu: bool = True
    cache_megabytes: int = 4000
    cache_folder: str = ""  # empty for the home folder
    editor: str = "lightroom"
    auto_advance: bool = False
    model: str = "default"


def load_settings(path: Path) -> Settings:
    try:
        stored, defaults = json.loads(path.read_bytes()), asdict(Settings())
        return Settings(**{name: stored[name] for name in defaults if type(stored.get(name)) is type(defaults[name])})
    except FileNotFoundError:
        return Settings()
    except (ValueError, AttributeError):
        logging.getLogger(__name__).exception("The preferences in %s are damaged; using the defaults", path)
        return Settings()


def change_settings(path: Path, **values: Any) -> Settings:
    settings = replace(load_settings(path), **values)
    replace_with(path, json.dumps(asdict(settings), indent=1).encode())
    return settings
