"""Sorting, filtering and stacking: from a table to the rows on show."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from wholeframe.culling.ranks import rank_within
from wholeframe.fields import Between, Field, OneOf, Order
from wholeframe.library.columns import FIELDS
from wholeframe.library.table import PhotoTable
from wholeframe.photos.marks import MARKS
from wholeframe.signals import SIGNALS

Test = Callable[[PhotoTable], np.ndarray]


class Sort(NamedTuple):
    """An order that the photos can be put in."""

    title: str
    column: str
    order: Order = Order.LOW_FIRST


def _declared_sorts(fields: dict[str, Field]) -> dict[str, Sort]:
    return {field.alias or name: Sort(field.title, name, field.sort) for name, field in fields.items() if field.sort}


# By the name in a score line.
SORTS = {
    **_declared_sorts(SIGNALS),
    "taken": Sort("Capture time", "time_rank"),
    "name": Sort("Name", "name_rank"),
    **_declared_sorts(MARKS),
    "burst": Sort("Burst", "burst"),
    "burst_rank": Sort("Rank in burst", "burst_rank"),
}


def _equal(column: str, value: float) -> Test:
    return lambda table: table[column] == value


def _passes(name: str, rule: Between | OneOf, table: PhotoTable) -> np.ndarray:
    if isinstance(rule, OneOf):
        return np.logical_or.reduce([table[name] == number for number in FIELDS[name].numbers(list(rule.values))])
    return (table[name] >= rule.low) & (table[name] < rule.below)


def filters(table: PhotoTable) -> dict[str, dict[str, Test]]:
    """Groups of named tests. One may be chosen from each group."""
    groups: dict[str, dict[str, Test]] = defaultdict(dict, {"Flag": {}})
    for name, declared in (MARKS | SIGNALS).items():
        for title, rule in declared.filters.items():
            groups[declared.group or declared.title][title] = partial(_passes, name, rule)
    state, faces = groups.pop("State"), groups.pop("Faces")
    return {
        **groups,
        "Focus": {"Sharp": lambda table: ~table["soft"] & ~np.isnan(table["sharpness"]), "Soft": _equal("soft", True)},
        "People": {
            **faces,
            "Eyes open": lambda table: (table["blinks"] == 0) & ~np.isnan(table["eyes_closed"]),
            "Eyes closed": lambda table: table["blinks"] > 0,
        },
        "Burst": {
            "Best of each burst": lambda table: (table["burst_rank"] == 1) & ~table["rejected"],
            "In a burst": lambda table: table["burst_size"] > 1,
            "Brackets": _equal("bracket", True),
            "Duplicates": lambda table: table["original"] != np.arange(len(table)),
        },
        "Camera": {name or "Unknown camera": _equal("camera", n) for n, name in enumerate(table.grouping.cameras)},
        "Chapter": {f"Chapter {n + 1}": _equal("chapter", n) for n in range(len(table["chapter_starts"]))},
        "State": {
            **state,
            "Not yet in XMP": _equal("unsynced", True),
            "Not scored": lambda table: np.isnan(table["score"]),
            "Unreadable or offline": _equal("readable", False),
        },
    }


@dataclass
class View:
    """How the user wants to see a table."""

    sort: str = "score"
    reverse: bool = False
    chosen: dict[str, str] = field(default_factory=dict)  # a test's name by its group
    people: tuple[int, ...] = ()  # only photos with them
    together: bool = False  # all of them, rather than any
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


def filter_counts(
    table: PhotoTable, view: View, only: Container[tuple[str, str]] | None = None
) -> dict[str, dict[str, int]]:
    """By group and name: how many photos that filter would leave, given the view's choices in the other groups."""
    counts: dict[str, dict[str, int]] = {}
    people, chosen = (
        with_people(table, view),
        {group: test(table) for group, test in _chosen_tests(table, view.chosen).items()},
    )
    for group, tests in filters(table).items():
        others = np.logical_and.reduce([people, *(mask for other, mask in chosen.items() if other != group)])
        wanted = {name: test for name, test in tests.items() if only is None or (group, name) in only}
        counts[group] = {name: int((test(table) & others).sum()) for name, test in wanted.items()}
    return counts


def with_people(table: PhotoTable, view: View) -> np.ndarray:
    return table.cast.showing(view.people, view.together) if view.people else np.ones(len(table), bool)


def sorted_rows(table: PhotoTable, sort: str, reverse: bool = False) -> np.ndarray:
    """Unknown values come last either way. Ties go to the higher score, then the earlier frame."""
    column, high_first = SORTS[sort].column, SORTS[sort].order is Order.HIGH_FIRST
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
    return order[(passing(table, view.chosen) & with_people(table, view))[order]]


def arrange(table: PhotoTable, view: View, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows to show, and for each the size of the closed stack it tops, 0 in an open stack, else 1."""
    rows = matching_rows(table, view, order)
    if not view.stacked or view.only is not None:
        return rows, np.ones(len(rows), int)
    burst = table["burst"][rows]
    on_top = rank_within(burst, table["burst_rank"][rows]) == 1
    sizes = np.bincount(burst)[burst]
    opened = [table.row_of[photo_id] for photo_id in view.opened if photo_id in table.row_of]
    is_open = np.isin(burst, table["burst"][opened]) & (sizes > 1)
    place = np.zeros(len(table), int)
    place[burst[::-1]] = np.arange(len(rows))[::-1]  # a stack stands where its first photo would
    shown = np.flatnonzero(on_top | is_open)
    # An open stack is in the model's order, not the ranker's, so that a mark moves nothing.
    within, inside = np.zeros(len(rows), int), rows[is_open]
    keys = [] if view.sort in ("taken", "name") else [-table["merit"][inside]]
    within[is_open] = rank_within(burst[is_open], *keys, table["time_rank"][inside])
    shown = shown[np.argsort(place[burst[shown]] * (len(table) + 1) + within[shown], kind="stable")]
    return rows[shown], np.where(is_open, 0, sizes)[shown]
