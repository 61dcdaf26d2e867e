"""Puts the commands together. They import the library only when run, so that --help is instant."""

import io
import logging
import os
import sys
from collections.abc import Callable
from difflib import get_close_matches
from typing import NoReturn

import typer

import wholeframe
from wholeframe.errors import UsageError, WholeframeError
from wholeframe_app.cli import composition, culling, delivery, editors, ingest, models, people, training
from wholeframe_app.cli.console import say
from wholeframe_app.logs import start_logging

program = typer.Typer(
    help="A local photo culler that judges the whole frame.\n\n"
    "With no command, `wholeframe [PATH…]` opens the window. A PATH is a file, or a folder searched recursively.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: list[Callable[..., None]] = [
    ingest.ingest,
    ingest.watch,
    culling.score,
    culling.search,
    culling.mark,
    people.people,
    composition.crop,
    composition.compare,
    editors.sync,
    editors.send,
    delivery.export,
    delivery.rejects,
    training.train,
    training.evaluate,
    training.experiment,
]
for command in COMMANDS:
    program.command()(command)
program.add_typer(models.program, name="models")


def _fail(message: object, status: int) -> NoReturn:
    say(f"Error: {message}")
    sys.exit(status)


def run(open_window: Callable[[list[str]], int]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():  # as the data is, whatever the code page
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    arguments = sys.argv[1:]
    names = [command.__name__ for command in COMMANDS] + ["models"]
    if arguments == ["--version"]:
        return print(f"wholeframe {wholeframe.__version__}")
    try:
        start_logging()
        if arguments and (arguments[0] in names or arguments[0].startswith("-")):
            return program(prog_name="wholeframe")
        for argument in arguments:
            if not os.path.exists(argument):
                guess = "".join(f" Did you mean “{name}”?" for name in get_close_matches(argument, names, 1))
                raise UsageError(f"“{argument}” is neither a command nor a file.{guess}")
        sys.exit(open_window(arguments))
    except WholeframeError as error:
        _fail(error, 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        logging.getLogger(__name__).exception("A command failed")
        _fail(error, 1)
