"""Counts, times and lists as a user reads them."""

import os


def counted(count: int, one: str, many: str = "") -> str:
    """Such as "1 photo" or "1,200 photos". Give `many` where an s will not do: "photo is", "photos are"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(reasons: dict[str, str]) -> str:
    """A line for each path."""
    return "\n".join(f"{path}: {reason}" for path, reason in reasons.items())


def duration_text(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"{round(seconds / length)} {unit}"
    return f"{max(2, round(seconds))} seconds"


def first_few(names: list[str], separator: str = ", ") -> str:
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return separator.join(names[:3]) + more


def shift_text(seconds: float) -> str:
    """Such as -1:30:00."""
    minutes, rest = divmod(abs(round(seconds)), 60)
    return f"{'-' if seconds < 0 else '+'}{minutes // 60}:{minutes % 60:02}:{rest:02}"


def by_name(reasons: dict[str, str]) -> list[str]:
    """Shorter lines than listed() gives, without the folders."""
    return [f"{os.path.basename(path)}: {reason}" for path, reason in reasons.items()]
