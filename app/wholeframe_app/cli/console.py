"""Progress and messages, on stderr."""

import re
import sys
import time

from wholeframe.progress import Progress, Step, TimeLeft


def harmless(text: str) -> str:
    """A file's name must not be able to steer the terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def clear_line() -> str:
    return "\r\x1b[K" if sys.stderr.isatty() else ""


def say(text: str) -> None:
    print(clear_line() + "\n".join(map(harmless, text.split("\n"))), file=sys.stderr, flush=True)


def console_progress() -> Progress:
    last_shown, time_left = time.monotonic(), TimeLeft()

    def show(step: Step) -> None:
        nonlocal last_shown
        text = time_left.describe(step)
        if step.detail and step.as_share:  # the end of an epoch
            point = step.detail
            checked = "" if point["validation"] is None else f", validation {point['validation']:.3f}"
            say(f"{point['stage']}, epoch {point['epoch']}: loss {point['loss']:.3f}{checked}")
        elif time.monotonic() - last_shown > (0.2 if sys.stderr.isatty() else 5):
            last_shown = time.monotonic()
            print(clear_line() + harmless(text), end="" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)

    return Progress(show, say)
