"""sync and export."""

import re
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Annotated, Literal

import typer

from wholeframe.errors import UsageError
from wholeframe_app.cli.console import say
from wholeframe_app.cli.culling import Best
from wholeframe_app.cli.output import Format, print_lines
from wholeframe_app.cli.session import ModelName, Paths, Style, Top, session


def sync(
    paths: Paths,
    editor: Annotated[
        str | None, typer.Option(metavar="NAME", help="lightroom, bridge, capture-one, darktable or digikam.")
    ] = None,
    conflicts: Annotated[
        Literal["report", "mine", "theirs"], typer.Option(help="Whose mark stays if another program changed it.")
    ] = "report",
) -> None:
    """Write marks to XMP sidecars, keeping all else in them."""
    from wholeframe.jobs import syncing
    from wholeframe.photos.editors import EDITORS

    by_letters = {name.replace("-", ""): name for name in EDITORS}
    if editor and not (editor := by_letters.get(re.sub("[-_ ]", "", editor.lower()))):
        raise UsageError(f"--editor takes one of: {', '.join(EDITORS)}.")
    with session(paths) as current:
        editor = editor or current.library.settings.editor
        rule = syncing.OnConflict(conflicts)
        result = syncing.sync(current.library, current.ids, editor, current.progress, rule)
        current.fail(result.failed)
        if result.conflicts:
            current.failed = True
            say("Another program changed these marks, so their sidecars were left alone:")
            say("\n".join(result.conflicts.values()))
            say("Sync again with --conflicts mine or --conflicts theirs.")
        for path in result.crops_kept:
            say(f"{path}: Its sidecar already has a crop, which was kept.")
        if result.ignored_by_lightroom:
            say("Lightroom ignores sidecars beside these. Use `wholeframe export --embed` for copies that it reads:")
            say("\n".join(photo.path for photo in result.ignored_by_lightroom))
        say(result.text(editor))


def export(
    paths: Paths,
    to: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="Nothing there is overwritten.")],
    top: Top = None,
    best: Best = None,
    picks: Annotated[bool, typer.Option("--picks", help="Only photos flagged as picks.")] = False,
    jpeg: Annotated[
        int | None, typer.Option(metavar="LONG_SIDE", min=16, max=65_000, help="Resized sRGB JPEGs, cropped.")
    ] = None,
    embed: Annotated[bool, typer.Option("--embed", help="Full-size copies with the marks inside.")] = False,
    crop: Annotated[bool, typer.Option(help="Apply accepted crops to resized JPEGs.")] = True,
    keep_location: Annotated[bool, typer.Option("--keep-location", help="Keep GPS in resized JPEGs.")] = False,
    rank_prefix: Annotated[bool, typer.Option("--rank-prefix", help="Start names with 001_, 002_, …")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Also write the scores as a CSV.")] = False,
    html: Annotated[bool, typer.Option("--html", help="Also write a contact sheet.")] = False,
    person: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only photos with them; give it again for any of several.")
    ] = None,
    names_as_keywords: Annotated[
        bool, typer.Option("--names-as-keywords", help="Write people's names into --jpeg or --embed copies.")
    ] = False,
    model: ModelName = None,
    style: Style = Format.TABLE,
) -> None:
    """Copy photos to a folder: all of them, or the top N, the best N or the picks."""
    from wholeframe.culling.selection import parse_amount
    from wholeframe.jobs import exporting
    from wholeframe.jobs.export_selection import ExportSelection, Which
    from wholeframe.library.explaining import missing_text

    if sum(map(bool, (top, best, picks))) > 1 or (jpeg and embed):
        raise UsageError("Give at most one of --top, --best and --picks, and one of --jpeg and --embed.")
    if names_as_keywords and not (jpeg or embed):
        raise UsageError("--names-as-keywords needs --jpeg or --embed, since originals are copied unchanged.")
    parse_amount(best or "1", 1)
    which = Which.BEST if best else Which.TOP if top else Which.PICKS if picks else Which.ALL
    selection = ExportSelection(which, paths, to, best or top or 0)
    with session(paths, model) as current:
        library = current.library
        current.ids = list(compress(current.ids, selection.candidates(library.photos(current.ids))))
        needs_scores = which.is_ranked or rank_prefix or csv or html or person or names_as_keywords
        table = current.scored() if needs_scores else library.sheet(current.ids)
        if person:
            shown = table.cast.showing([one for name in person for one in table.cast.named(name)], together=False)
            selection = replace(selection, only=frozenset(photo.id for photo in compress(table.photos, shown)))
        rows = selection.rows(table)
        if which is Which.BEST and not person and (missing := missing_text(table.cast.missing_from(rows))):
            say(missing)
        options = exporting.ExportOptions(
            to, embed, jpeg, crop, keep_location, rank_prefix, csv, html, names_as_keywords
        )
        result = exporting.export(library, table, rows, options, current.progress)
        current.fail(result.failed)
        lines = [{"path": table.photos[row].path, "file": str(to / name)} for row, name in result.names.items()]
        print_lines(lines, style, ["path", "file"])
        say(result.text)
        if not (jpeg or embed) and table["unsynced"][rows].any():
            say("Some of their marks are not in sidecars, and stayed behind. Sync first, or export with --embed.")
