"""Edits a copy's EXIF or IPTC tags."""

from typing import Any


def remove_tag(tags: Any, key: str) -> bool:
    """Returns whether there was any."""
    had, at = False, tags.begin()
    while at != tags.end():
        if at.key() == key:
            had, at = True, tags.erase(at)
        else:
            next(at)
    return had


def set_tags(tags: Any, values: dict[str, Any]) -> None:
    """Each anew, since exiv2 crashes on giving a value to a tag whose type is damaged."""
    for key, value in values.items():
        remove_tag(tags, key)
        tags[key] = value
