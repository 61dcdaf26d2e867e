"""Sorting, filtering and stacking: from a table to the rows on show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from wholeframe.culling.ranking import rank_within
from wholeframe.library.table import FLAG_CODES, LABEL_CODES, PhotoTable
from wholeframe.photos.marks import LABELS
from wholeframe.signals import EYES_CLOSED_FROM, SCENES, SOFT_BELOW

Test = Callable[[PhotoTable], np.ndarray]
# By the name in a score line: the title, the column, and whether high comes first.
SORTS = {
    "score": ("Score", "score", True),
    "aesthetic": ("Aesthetics", "aesthetic", True),
    "quality": ("Technical quality", "quality", True),
    "sharpness": ("Sharpness", "sharpness", True),
    "scene": ("Scene", "scene", False),
    "taken": ("Capture time", "time_rank", False),
    "name": ("Name", "name_rank", False),
    "stars": ("Stars", "stars", True),
    "flag": ("Flag", "flag", True),
    "label": ("Colour label", "label", True),
    "faces": ("Faces", "face_count", True),
    "eyes_closed": ("Eyes closed", "eyes_closed", True),
    "burst": ("Burst", "burst", False),
    "burst_rank": ("Rank in burst", "burst_rank", False),
}


def _equal(column: str, value: float) -> Test:
    return lambda table: table[column] == value


def _at_least(column: str, value: float) -> Test:
    return lambda table: table[column] >= value


def filters(table: PhotoTable) -> dict[str, dict[str, Test]]:
    """Groups of named tests. One may be chosen from each group."""
    return {
        "Flag": {
            "Picks": _equal("flag", FLAG_CODES["pick"]),
            "Unflagged": _equal("flag", FLAG_CODES[None]),
            "Not rejected": _at_least("flag", FLAG_CODES[None]),
            "Rejects": _equal("flag", FLAG_CODES["reject"]),
        },
        "Stars": {"No stars": _equal("stars", 0)}
        | {"★" * stars + (" or more" if stars < 5 else ""): _at_least("stars", stars) for stars in range(1, 6)},
        "Label": {label.title(): _equal("label", LABEL_CODES[label]) for label in LABELS},
        "Score": {f"Score {score} or more": _at_least("score", score) for score in range(90, 0, -10)},
        "Scene": {scene.title(): _equal("scene", code) for code, scene in enumerate(SCENES)},
        "Focus": {"Sharp": _at_least("sharpness", SOFT_BELOW), "Soft": lambda s: s["sharpness"] < SOFT_BELOW},
        "People": {
            "With faces": _at_least("face_count", 1),
            "No faces": _equal("face_count", 0),
            "Eyes open": lambda table: table["eyes_closed"] < EYES_CLOSED_FROM,
            "Eyes closed": _at_least("eyes_closed", EYES_CLOSED_FROM),
        },
        "Burst": {
            "Best of each burst": _equal("burst_rank", 1),
            "In a burst": _at_least("burst_size", 2),
            "Brackets": _equal("bracket", True),
            "Duplicates": lambda table: table["original"] != np.arange(len(table)),
        },
        "Camera": {name or "Unknown camera": _equal("camera", n) for n, name in enumerate(table.grouping.cameras)},
        "Chapter": {f"Chapter {n + 1}": _equal("chapter", n) for n in range(len(table["chapter_starts"]))},
        "State": {
            "Cropped": _equal("cropped", True),
            "Not yet in XMP": _equal("unsynced", True),
            "Not scored": lambda table: np.isnan(table["score"]),
            "Unreadable or offline": _equal("readable", False),
        },
    }


@dataclass
class View:
    sort: str = "score"
    reverse: bool = False
    chosen: dict[str, str] = field(default_factory=dict)  # a test's name by its group
    stacked: bool = True
    opened: set[int] = field(default_factory=set)  # ids of photos whose stacks are open
    only: list[int] | None = None  # ids, in the order to show them: search results or suggested picks


def _chosen_tests(table: PhotoTable, chosen: dict[str, str]) -> dict[str, Test]:
    groups = filters(table) if chosen else {}
    return {group: groups[group][name] for group, name in chosen.items() if name in groups.get(group, {})}


def still_offered(table: PhotoTable, chosen: dict[str, str]) -> dict[str, str]:
    """Without a camera or a chapter that this table does not have."""
    return {group: chosen[group] for group in _chosen_tests(table, chosen)}


def passing(table: PhotoTable, chosen: dict[str, str]) -> np.ndarray:
    mask = np.ones(len(table), bool)
    for test in _chosen_tests(table, chosen).values():
        mask &= test(table)
    return mask


def sorted_rows(table: PhotoTable, sort: str, reverse: bool = False) -> np.ndarray:
    """Unknown values come last either way. Ties go to the higher score, then the earlier frame."""
    _, column, high_first = SORTS[sort]
    key = table[column] * (-1 if high_first != reverse else 1)
    order = np.empty(len(table), int)
    order[table["time_rank"]] = np.arange(len(table))
    if column not in ("score", "time_rank", "name_rank"):
        order = order[np.argsort(-table["score"][order], kind="stable")]
    return order[np.argsort(key[order], kind="stable")]


def in_order(table: PhotoTable, rows: Sequence[int], sort: str = "score") -> list[int]:
    order = sorted_rows(table, sort)
    return order[np.isin(order, rows)].tolist()


def ordered_rows(table: PhotoTable, view: View) -> np.ndarray:
    return sorted_rows(table, view.sort, view.reverse)


def matching_rows(table: PhotoTable, view: View, order: np.ndarray) -> np.ndarray:
    """Every photo that the view lets through, whether or not a stack hides it. `view.only` brings its own order."""
    if view.only is not None:
        order = np.array([table.row_of[photo_id] for photo_id in view.only if photo_id in table.row_of], int)
    return order[passing(table, view.chosen)[order]]


def arrange(table: PhotoTable, view: View, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows to show, and for each the size of the closed stack it tops, 0 in an open stack, else 1."""
    rows = matching_rows(table, view, order)
    if not view.stacked or view.only is not None:
        return rows, np.ones(len(rows), int)
    burst = table["burst"][rows]
    # On top goes a photo that can be opened: the user's own favourite, before the model's.
    marks = table["readable"][rows] * 100 + table["flag"][rows] * 10 + table["stars"][rows]
    favour = marks * len(table) - table["burst_rank"][rows]
    on_top = rank_within(burst, favour) == 1
    sizes = np.bincount(burst)[burst]
    opened = [table.row_of[photo_id] for photo_id in view.opened if photo_id in table.row_of]
    is_open = np.isin(burst, table["burst"][opened]) & (sizes > 1)
    place = np.zeros(len(table), int)
    place[burst[::-1]] = np.arange(len(rows))[::-1]  # a stack stands where its first photo would
    shown = np.flatnonzero(on_top | is_open)
    within = np.where(is_open, table["time_rank" if view.sort in ("taken", "name") else "burst_rank"][rows], 0)
    shown = shown[np.argsort(place[burst[shown]] * (len(table) + 1) + within[shown], kind="stable")]
    return rows[shown], np.where(is_open, 0, sizes)[shown]
