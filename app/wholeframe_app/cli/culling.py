"""score, search and mark."""

from typing import Annotated, Any, Literal

import typer

from wholeframe.errors import UsageError
from wholeframe.wording import counted
from wholeframe_app.cli.console import say
from wholeframe_app.cli.output import Format, print_lines
from wholeframe_app.cli.session import ModelName, NameList, Paths, Style, Top, session

BRIEF = "score aesthetic quality sharpness scene eyes_closed burst burst_rank stars flag label path error".split()
Best = Annotated[str | None, typer.Option(metavar="N", help="A varied selection of N, or of a share such as 10%.")]
Caption = Annotated[str | None, typer.Option(metavar="TEXT")]
Creator = Annotated[str | None, typer.Option(metavar="TEXT")]
Copyright = Annotated[str | None, typer.Option(metavar="TEXT")]
AddKeywords = Annotated[list[str] | None, typer.Option(metavar="WORD", help="Give it again for each.")]


def score(
    paths: Paths,
    model: ModelName = None,
    sort: Annotated[str, typer.Option(metavar="FIELD", help="Any field of a line, or name.")] = "score",
    top: Top = None,
    best: Best = None,
    style: Style = Format.TABLE,
) -> None:
    """Score photos and list them, best first."""
    from wholeframe.culling.selection import parse_amount
    from wholeframe.library.browsing import SORTS, sorted_rows
    from wholeframe.library.explaining import missing_text
    from wholeframe.library.reports import SCORE_FIELDS, score_line

    if sort not in (fields := [*SORTS, "path", "width", "height"]):
        raise UsageError(f"--sort takes one of: {', '.join(fields)}.")
    if top and best:
        raise UsageError("Give either --top or --best.")
    parse_amount(best or "1", 1)
    with session(paths, model) as current:
        table = current.scored()
        rows = sorted_rows(table, sort if sort in SORTS else "score").tolist()
        if top or best:
            chosen = set(table.best(parse_amount(best, len(table))) if best else table.top(top or 0, True))
            rows = [row for row in rows if row in chosen or (not top and table.photos[row].problem)]
            if best and (missing := missing_text(table.cast.missing_from(chosen))):
                say(missing)
        lines = [score_line(table, row) for row in rows]
        if sort not in SORTS:
            lines.sort(key=lambda line: line["path"] if sort == "path" else -(line[sort] or 0))
        print_lines(lines, style, SCORE_FIELDS, BRIEF)


def search(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A name, or what the photo shows, in English.")],
    paths: Paths,
    top: Top = None,
    style: Style = Format.TABLE,
) -> None:
    """List photos by how well they match some words."""
    from wholeframe.jobs import searching
    from wholeframe.library.reports import SCORE_FIELDS, score_line

    if not text.strip():
        raise UsageError("Give some words to search for.")
    with session(paths) as current:
        table = current.scored()
        rows, matches, _ = searching.search(current.library, table, text, current.progress)
        lines = [score_line(table, row) | {"match": match} for row, match in zip(rows[:top], matches, strict=False)]
        lines += [
            score_line(table, row)
            for row, photo in enumerate(table.photos)
            if photo.problem and not (top or row in rows)
        ]
        print_lines(lines, style, ["match", *SCORE_FIELDS], ["match", "score", "scene", "path", "error"])


def mark(
    paths: Paths,
    stars: Annotated[int | None, typer.Option(min=0, max=5, metavar="N")] = None,
    flag: Annotated[Literal["pick", "reject", "none"] | None, typer.Option(case_sensitive=False)] = None,
    label: Annotated[
        Literal["red", "yellow", "green", "blue", "purple", "none"] | None, typer.Option(case_sensitive=False)
    ] = None,
    caption: Caption = None,
    add_keyword: AddKeywords = None,
    remove_keyword: AddKeywords = None,
    creator: Creator = None,
    copyright: Copyright = None,
    from_list: NameList = None,
) -> None:
    """Set marks in the catalog; an empty text clears one. `sync` writes them to sidecars."""
    from wholeframe.library.describing import Description
    from wholeframe.library.marking import History
    from wholeframe.photos.marks import parsed

    given: dict[str, Any] = {"stars": stars, "flag": flag, "label": label}
    marks = parsed({name: None if value == "none" else value for name, value in given.items() if value is not None})
    words = Description(caption, creator, copyright, add_keyword or (), remove_keyword or ())
    if not (marks or words):
        raise UsageError("Give --stars, --flag or --label, or a caption, keyword, creator or copyright.")
    with session(paths) as current:
        current.keep_listed(from_list)
        current.failed |= not current.ids
        changes = [(photo, marks | words.marks_for(photo)) for photo in current.library.photos(current.ids)]
        History(current.library.catalog).apply("Mark", changes)
        say(f"Marked {counted(len(current.ids), 'photo')}.")
