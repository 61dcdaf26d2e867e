"""Sorting, filtering and stacking: from a sheet to the rows on show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from wholeframe.culling.ranking import rank_within
from wholeframe.library.sheet import FLAG_CODES, LABEL_CODES, Sheet
from wholeframe.photos.marks import LABELS
from wholeframe.signals import EYES_CLOSED_FROM, SCENES, SOFT_BELOW

Test = Callable[[Sheet], np.ndarray]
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
    return lambda sheet: sheet[column] == value


def _at_least(column: str, value: float) -> Test:
    return lambda sheet: sheet[column] >= value


def filters(sheet: Sheet) -> dict[str, dict[str, Test]]:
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
            "Eyes open": lambda sheet: sheet["eyes_closed"] < EYES_CLOSED_FROM,
            "Eyes closed": _at_least("eyes_closed", EYES_CLOSED_FROM),
        },
        "Burst": {
            "Best of each burst": _equal("burst_rank", 1),
            "In a burst": _at_least("burst_size", 2),
            "Brackets": _equal("bracket", True),
            "Duplicates": lambda sheet: sheet["original"] != np.arange(len(sheet)),
        },
        "Camera": {name or "Unknown camera": _equal("camera", n) for n, name in enumerate(sheet.grouping.cameras)},
        "Chapter": {f"Chapter {n + 1}": _equal("chapter", n) for n in range(len(sheet["chapter_starts"]))},
        "State": {
            "Cropped": _equal("cropped", True),
            "Not yet in XMP": _equal("unsynced", True),
            "Not scored": lambda sheet: np.isnan(sheet["score"]),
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


def _chosen_tests(sheet: Sheet, chosen: dict[str, str]) -> dict[str, Test]:
    groups = filters(sheet) if chosen else {}
    return {group: groups[group][name] for group, name in chosen.items() if name in groups.get(group, {})}


def still_offered(sheet: Sheet, chosen: dict[str, str]) -> dict[str, str]:
    """Without a camera or a chapter that this sheet does not have."""
    return {group: chosen[group] for group in _chosen_tests(sheet, chosen)}


def passing(sheet: Sheet, chosen: dict[str, str]) -> np.ndarray:
    mask = np.ones(len(sheet), bool)
    for test in _chosen_tests(sheet, chosen).values():
        mask &= test(sheet)
    return mask


def sorted_rows(sheet: Sheet, sort: str, reverse: bool = False) -> np.ndarray:
    """Unknown values come last either way. Ties go to the higher score, then the earlier frame."""
    _, column, high_first = SORTS[sort]
    key = sheet[column] * (-1 if high_first != reverse else 1)
    order = np.empty(len(sheet), int)
    order[sheet["time_rank"]] = np.arange(len(sheet))
    if column not in ("score", "time_rank", "name_rank"):
        order = order[np.argsort(-sheet["score"][order], kind="stable")]
    return order[np.argsort(key[order], kind="stable")]


def in_order(sheet: Sheet, rows: Sequence[int], sort: str = "score") -> list[int]:
    order = sorted_rows(sheet, sort)
    return order[np.isin(order, rows)].tolist()


def ordered_rows(sheet: Sheet, view: View) -> np.ndarray:
    return sorted_rows(sheet, view.sort, view.reverse)


def matching_rows(sheet: Sheet, view: View, order: np.ndarray) -> np.ndarray:
    """Every photo that the view lets through, whether or not a stack hides it. `view.only` brings its own order."""
    if view.only is not None:
        order = np.array([sheet.row_of[photo_id] for photo_id in view.only if photo_id in sheet.row_of], int)
    return order[passing(sheet, view.chosen)[order]]


def arrange(sheet: Sheet, view: View, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows to show, and for each the size of the closed stack it tops, 0 in an open stack, else 1."""
    rows = matching_rows(sheet, view, order)
    if not view.stacked or view.only is not None:
        return rows, np.ones(len(rows), int)
    burst = sheet["burst"][rows]
    # On top goes a photo that can be opened: the user's own favourite, before the model's.
    marks = sheet["readable"][rows] * 100 + sheet["flag"][rows] * 10 + sheet["stars"][rows]
    favour = marks * len(sheet) - sheet["burst_rank"][rows]
    on_top = rank_within(burst, favour) == 1
    sizes = np.bincount(burst)[burst]
    opened = [sheet.row_of[photo_id] for photo_id in view.opened if photo_id in sheet.row_of]
    is_open = np.isin(burst, sheet["burst"][opened]) & (sizes > 1)
    place = np.zeros(len(sheet), int)
    place[burst[::-1]] = np.arange(len(rows))[::-1]  # a stack stands where its first photo would
    shown = np.flatnonzero(on_top | is_open)
    within = np.where(is_open, sheet["time_rank" if view.sort in ("taken", "name") else "burst_rank"][rows], 0)
    shown = shown[np.argsort(place[burst[shown]] * (len(sheet) + 1) + within[shown], kind="stable")]
    return rows[shown], np.where(is_open, 0, sizes)[shown]
