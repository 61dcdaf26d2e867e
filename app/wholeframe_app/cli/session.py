"""What every command that takes PATHs does first and last."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from wholeframe.progress import Progress
from wholeframe.wording import counted
from wholeframe_app.cli.console import console_progress, say
from wholeframe_app.cli.output import Format

if TYPE_CHECKING:
    from wholeframe.library.library import Library
    from wholeframe.library.table import PhotoTable

Paths = Annotated[list[Path], typer.Argument(metavar="PATH…", exists=True, readable=False, help="Files or folders.")]
Style = Annotated[Format, typer.Option("--format", help="How to print the results.")]
ModelName = Annotated[str | None, typer.Option("--model", metavar="NAME", help="Instead of the active model.")]
NameTemplate = Annotated[
    str | None,
    typer.Option(metavar="TEMPLATE", help="Such as {date:%Y%m%d}-{sequence:04}; also {name}, {camera}, {album}."),
]
NameList = Annotated[
    typer.FileText | None,
    typer.Option(
        metavar="FILE",
        encoding="utf-8-sig",
        errors="replace",
        help="Only the photos in this list of names or numbers; - is stdin.",
    ),
]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the N highest.")]


@dataclass
class Session:
    """One command's open library, the photos that it was given, and whether any of them failed."""

    library: "Library"
    progress: Progress
    ids: list[int] = field(default_factory=list)
    failed: bool = False
    _reported: set[str] = field(default_factory=set)

    def fail(self, problems: dict[str, str]) -> None:
        for path, reason in problems.items():
            if (line := f"{path}: {reason}") not in self._reported:
                self._reported.add(line)
                say(line)
            self.failed = True

    def take_in(self, paths: list[Path]) -> None:
        from wholeframe.jobs.importing import import_paths

        found = import_paths(self.library, paths, self.progress)
        self.ids = found.ids
        self.fail(found.problems)
        if found.skipped:
            say(found.skipped_text)
        if not found.ids:
            say("No photos were found.")

    def keep_listed(self, listing: TextIO | None) -> None:
        from wholeframe.library.name_lists import listed_photos

        if listing:
            found = listed_photos(self.library, self.library.photos(self.ids), listing.read())
            self.ids, self.failed = found.ids, self.failed or bool(found.unknown) or not found.ids
            say(found.text)

    def scored(self) -> "PhotoTable":
        from wholeframe.jobs.scoring import Scoring

        if count := Scoring(self.library, self.progress).run(self.ids):
            device = f" on the {name}" if (name := self.library.device_name) else ""
            say(f"Read {counted(count, 'photo')}{device}.")
        table = self.library.sheet(self.ids)
        self.fail({photo.path: photo.problem for photo in table.photos if photo.problem})
        return table


@contextmanager
def session(paths: list[Path] | None = None, model: str | None = None) -> Iterator[Session]:
    from wholeframe.library.library import Library

    with Library() as library:
        current = Session(library, console_progress())
        if library.database.recovered:
            say(library.database.recovered)
        if model is not None:
            library.card = library.models.named(model)
        if paths:
            current.take_in(paths)
        yield current
    if current.failed:
        raise typer.Exit(1)
