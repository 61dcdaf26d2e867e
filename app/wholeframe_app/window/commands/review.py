"""Deciding on one moment after another."""

from wholeframe_app.window.commands.conditions import has_current_photo
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section


def is_reviewing(context: Context) -> bool:
    return context.review.is_on_show and context.review.suggested is not None


def _can_keep(context: Context) -> bool:
    return is_reviewing(context) and bool(context.space.photo and context.space.photo.readable)


@command("review.go_on", "Go on as suggested", Section.REVIEW, keys=["Return", "Enter"], enabled=is_reviewing)
def go_on(context: Context) -> None:
    """Keep the frame on show, or pass where none is suggested, and go to the next moment."""
    context.review.decide(context.review.moment.go_on())


@command(
    "review.keep_only",
    "Keep this and reject the rest",
    Section.REVIEW,
    keys=["Shift+Return", "Shift+Enter"],
    enabled=_can_keep,
)
def keep_only_this(context: Context) -> None:
    """Reject every other frame of this moment, and go to the next."""
    context.review.decide(context.review.moment.keep_only_this())


@command("review.keep", "Keep this", Section.REVIEW, keys=["K"], enabled=_can_keep)
def keep_this(context: Context) -> None:
    """Keep the frame on show, suggested or not, and go to the next moment. P keeps it and stays."""
    context.review.decide(context.review.moment.keep_this())


@command("review.keep_none", "Keep none", Section.REVIEW, keys=["D"], enabled=is_reviewing)
def keep_none(context: Context) -> None:
    """Drop this moment, and go to the next. Nothing is rejected or deleted."""
    context.review.decide(context.review.moment.keep_none())


def _shows_a_burst(context: Context) -> bool:
    return context.state.mode.shows_whole_bursts and has_current_photo(context)


@command("review.next", "Next moment", Section.REVIEW, keys=["Down"], enabled=_shows_a_burst)
def next_moment(context: Context) -> None:
    context.review.step(1)


@command("review.previous", "Previous moment", Section.REVIEW, keys=["Up"], enabled=_shows_a_burst)
def previous_moment(context: Context) -> None:
    context.review.step(-1)
