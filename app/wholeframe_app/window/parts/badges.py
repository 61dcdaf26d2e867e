"""A photo's marks and warnings as small icons, which stand beside it and never over it."""

from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from wholeframe.catalog.records import Photo
from wholeframe.library.table import PhotoTable
from wholeframe.photos.marks import BLANK, Flag, Label
from wholeframe.wording import counted
from wholeframe_app.window import theme
from wholeframe_app.window.parts.icons import paint_icon

_LABELS = list(Label)


class Target(NamedTuple):
    """A place to click, which gives a mark or takes it off."""

    mark: str
    value: Any
    slot: QRectF

    @property
    def title(self) -> str:
        return counted(self.value, "star") if self.mark == "stars" else self.value.title()

    def toggled(self, photo: Photo) -> Any:
        return BLANK[self.mark] if getattr(photo, self.mark) == self.value else self.value


def mark_targets(photo: Photo, line: QRectF, every_label: bool) -> list[Target]:
    """From the left of `line`. With room for one colour only, a click on it gives the next."""
    following = _LABELS[min(_LABELS.index(photo.label) + 1, len(_LABELS) - 1)] if photo.label else _LABELS[0]
    groups: dict[str, Any] = {"flag": Flag, "stars": range(1, 6), "label": _LABELS if every_label else [following]}
    width, left, targets = min(line.height(), line.width() / (13 if every_label else 9)), line.left(), []
    for mark, values in groups.items():
        for value in values:
            targets.append(Target(mark, value, QRectF(left, line.top(), width, line.height())))
            left += width
        left += width / 2
    return targets


def target_at(targets: list[Target], point: QPointF) -> Target | None:
    return next((target for target in targets if target.slot.contains(point)), None)


def _look(photo: Photo, target: Target, every_label: bool) -> tuple[bool, str, QColor]:
    """Whether it is set, its icon, and its colour when it is."""
    if target.mark == "stars":
        return (is_set := photo.stars >= target.value), "star" if is_set else "star-outline", theme.INK
    if target.mark == "label":
        shown = target.value if every_label else photo.label
        colour = theme.label_colour(shown) if shown else theme.DIM
        return (is_set := bool(shown) and shown == photo.label), "circle" if is_set else "circle-outline", colour
    is_set = photo.flag == target.value
    if target.value == Flag.REJECT:
        return is_set, "close-thick" if is_set else "close", theme.INK
    return is_set, "flag" if is_set else "flag-outline", theme.ACCENT


def paint_marks(painter: QPainter, photo: Photo, line: QRectF, every_label: bool, inviting: bool) -> None:
    """Marks that are not set are drawn only if `inviting`."""
    for target in mark_targets(photo, line, every_label):
        is_set, name, colour = _look(photo, target, every_label)
        if is_set or inviting:
            unset = colour if every_label and target.mark == "label" else theme.DIM
            paint_icon(painter, name, colour if is_set else unset, target.slot, round(0.85 * target.slot.width()))


def warnings_of(table: PhotoTable, row: int) -> dict[str, str]:
    """Each one's icon, by its words."""
    photo = table.photos[row]
    found = {
        ("Offline", "cloud-off-outline"): photo.offline,
        ("Eyes closed", "eye-off-outline"): table["blinks"][row],
        ("Soft", "image-filter-center-focus-weak"): table["soft"][row],
        ("Duplicate", "content-duplicate"): table["original"][row] != row,
        ("Preview only", "alert-outline"): photo.warning,
    }
    return dict(warning for warning, holds in found.items() if holds)


def paint_warnings(painter: QPainter, warnings: dict[str, str], line: QRectF) -> float:
    """From the right of `line`. Returns the width that they took."""
    side = line.height()
    for place, name in enumerate(warnings.values(), 1):
        paint_icon(painter, name, theme.WARNING, QRectF(line.right() - place * side, line.top(), side, side), 15)
    return side * len(warnings)
