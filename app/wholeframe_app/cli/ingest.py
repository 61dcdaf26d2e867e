"""ingest and watch."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from wholeframe_app.cli.console import say
from wholeframe_app.cli.culling import BRIEF, AddKeywords, Caption, Copyright, Creator
from wholeframe_app.cli.output import Format, print_lines
from wholeframe_app.cli.session import NameTemplate, Style, session


def ingest(
    sources: Annotated[
        list[Path], typer.Argument(metavar="SOURCE…", exists=True, readable=False, help="Cards or folders.")
    ],
    to: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="Nothing there is overwritten.")],
    backup: Annotated[Path | None, typer.Option(metavar="DIR", file_okay=False, help="A second destination.")] = None,
    name: NameTemplate = None,
    caption: Caption = None,
    add_keyword: AddKeywords = None,
    creator: Creator = None,
    copyright: Copyright = None,
) -> None:
    """Copy cards to a folder, check every copy, and say whether they are safe to format."""
    from wholeframe.ingest.ingesting import Ingested, IngestRequest
    from wholeframe.jobs.adopting import album_for, ingest_into
    from wholeframe.library.describing import Description
    from wholeframe.photos.templates import UNCHANGED, Template

    request = IngestRequest(sources, to, backup, Template(UNCHANGED if name is None else name))
    words = Description(caption, creator, copyright, add_keyword or ())
    with session() as current:

        def tell(result: Ingested) -> None:
            current.fail(result.missing)
            current.failed |= not result.safe
            say(result.text)

        album = album_for(current.library, request)
        ingest_into(current.library, album, request, words, current.progress, on_copied=tell)


def watch(
    folder: Annotated[Path, typer.Argument(metavar="DIR", exists=True, file_okay=False)], style: Style = Format.TABLE
) -> None:
    """Score each photo in a folder, and each that arrives once it has stopped growing, until Ctrl+C."""
    from wholeframe.jobs.adopting import adopt
    from wholeframe.jobs.albums import create_album
    from wholeframe.jobs.watching import arrivals
    from wholeframe.library.reports import SCORE_FIELDS, score_line

    with session() as current, suppress(KeyboardInterrupt):
        album, heading = create_album(current.library, [folder]), True
        say(f"Watching {folder}. Press Ctrl+C to stop.")
        for paths in arrivals([str(folder)], current.progress, with_present=True):
            current.ids = adopt(current.library, album, paths, current.progress)
            table = current.scored()
            lines = [score_line(table, row) for row in table["time_rank"].argsort().tolist()]
            print_lines(lines, style, SCORE_FIELDS, BRIEF, heading=heading or style is Format.TABLE)
            heading, current.failed = False, False
