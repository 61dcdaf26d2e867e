"""Preferences, shared by the window and the command line."""

import json
import logging
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from wholeframe.files import replace_with
from wholeframe.photos.editors import EDITORS, Editor
from wholeframe.photos.labels import LABEL_SETS
from wholeframe.validation import one_of, validated


@dataclass(frozen=True)
class Settings:
    """The user's preferences, with their defaults."""

    use_gpu: bool = True
    cache_megabytes: int = 4000
    cache_folder: str = ""  # empty for the home folder
    editor: str = field(default="lightroom", metadata=one_of(EDITORS))
    label_set: str = field(default="", metadata=one_of(["", *LABEL_SETS]))  # empty for the editor's English words
    faces: bool = True  # whether they are looked for
    auto_advance: bool = False
    auto_sync: bool = False  # whether sidecars are written as marks are given
    editor_program: str = ""  # empty to look for it where it is usually installed
    export_presets: dict[str, Any] = field(default_factory=dict)  # the user's own, by name
    model: str = "default"  # the id of the active one

    def spelling(self, editor: str) -> Editor:
        """How that editor, as it is set up here, wants its marks."""
        plain = EDITORS[editor]
        return plain._replace(label_words=LABEL_SETS[self.label_set]) if self.label_set and plain.is_adobes else plain


def load_settings(path: Path) -> Settings:
    """A setting that is not valid takes its default, and leaves the others as they are."""
    try:
        return validated(Settings, json.loads(path.read_bytes()), forgiving=True)
    except FileNotFoundError:
        return Settings()
    except ValueError:
        logging.getLogger(__name__).exception("The preferences in %s are damaged; using the defaults", path)
        return Settings()


def change_settings(path: Path, **values: Any) -> Settings:
    settings = replace(load_settings(path), **values)
    replace_with(path, json.dumps(asdict(settings), indent=1).encode())
    return settings
