"""Finds each exported photo a stem that no other photo or sidecar in the folder has."""

import filecmp
import os
from collections import defaultdict
from pathlib import Path

from wholeframe.photos import formats
from wholeframe.photos.companions import by_stem
from wholeframe.photos.finding import family_stem


class FreeNames:
    """The stems that are taken in an export's folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._claimed: set[str] = set()
        self._first_to_try: dict[str, int] = defaultdict(lambda: 1)  # so that many of one name take linear time
        self._present: dict[str, set[str]] = defaultdict(set)
        belongs = formats.PHOTO | formats.SIDECAR | formats.CLIP | {".unread"}
        for stem, names in by_stem(name for name in os.listdir(folder) if formats.suffix(name) in belongs).items():
            self._present[family_stem(stem) if stem.lower().endswith(".xmp") else stem.casefold()].update(names)

    def was_there(self, stem: str, ending: str) -> bool:
        """From before this export."""
        return stem + ending in self._present[stem.casefold()] and (self._folder / (stem + ending)).exists()

    def _is_free(self, stem: str, sources: dict[str, Path]) -> bool:
        """What an earlier run left of this same photo is no obstacle."""
        ours = {stem + ending: source for ending, source in sources.items()}
        key = stem.casefold()
        return key not in self._claimed and all(
            name in ours and (there := self._folder / name).is_file() and filecmp.cmp(ours[name], there, shallow=False)
            for name in self._present[key]
        )

    def claim(self, wanted: str, sources: dict[str, Path]) -> str:
        """`sources` holds the file to copy for each ending that will follow the stem."""
        number = self._first_to_try[wanted]
        while not self._is_free(stem := wanted if number == 1 else f"{wanted}-{number}", sources):
            number += 1
        self._claimed.add(stem.casefold())
        while f"{wanted}-{self._first_to_try[wanted] + 1}".casefold() in self._claimed:
            self._first_to_try[wanted] += 1
        return stem
