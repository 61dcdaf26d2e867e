"""Enabling conditions that several commands share. They are asked at every step and mark, so they must be cheap."""

from collections.abc import Callable

from wholeframe_app.window.commands.context import Context

Condition = Callable[[Context], bool]


def always(context: Context) -> bool:
    return True


def has_album(context: Context) -> bool:
    return context.albums.loader.album is not None


def has_photos(context: Context) -> bool:
    return len(context.space.table) > 0


def has_current_photo(context: Context) -> bool:
    """Not so where a filter lets nothing through."""
    return context.space.current is not None


def has_selection(context: Context) -> bool:
    space = context.space
    if space.position >= 0 and space.selected[space.current]:  # nearly always, which spares a look at every photo
        return True
    return bool(space.selected[space.shown].any())
