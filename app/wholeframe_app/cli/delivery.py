"""export and rejects."""

from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Annotated, Any

import typer

from wholeframe.errors import UsageError
from wholeframe.wording import counted
from wholeframe_app.cli.console import harmless, say
from wholeframe_app.cli.culling import Best
from wholeframe_app.cli.output import Format, print_lines
from wholeframe_app.cli.session import ModelName, NameList, NameTemplate, Paths, Style, Top, session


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
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help="client-preview, web, full-size-for-the-editor or your own.")
    ] = None,
    name: NameTemplate = None,
    quality: Annotated[int | None, typer.Option(min=1, max=100, metavar="N", help="Of JPEGs; 92 by default.")] = None,
    watermark: Annotated[
        str | None, typer.Option(metavar="TEXT_OR_IMAGE", help="On JPEGs, at the lower right.")
    ] = None,
    crop: Annotated[bool | None, typer.Option(help="Apply accepted crops to resized JPEGs, as by default.")] = None,
    keep_location: Annotated[bool, typer.Option("--keep-location", help="Keep GPS in resized JPEGs.")] = False,
    rank_prefix: Annotated[bool, typer.Option("--rank-prefix", help="Start names with 001_, 002_, …")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Also write the scores as a CSV.")] = False,
    html: Annotated[bool, typer.Option("--html", help="Also write a gallery for the client.")] = False,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The gallery's.")] = None,
    from_list: NameList = None,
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
    from wholeframe.jobs.albums import album_name
    from wholeframe.jobs.export_presets import FULL_SIZE, ExportPreset, preset_named
    from wholeframe.jobs.export_selection import ExportSelection, Which
    from wholeframe.library.explaining import missing_text

    if sum(map(bool, (top, best, picks))) > 1 or (jpeg and embed):
        raise UsageError("Give at most one of --top, --best and --picks, and one of --jpeg and --embed.")
    if embed and (quality or watermark):
        raise UsageError("--embed keeps the pixels as they are, so it takes no --quality or --watermark.")
    parse_amount(best or "1", 1)
    which = Which.BEST if best else Which.TOP if top else Which.PICKS if picks else Which.ALL
    selection = ExportSelection(which, paths, to, best or top or 0)
    given = {"name": name, "quality": quality, "watermark": watermark, "apply_crop": crop, "title": title}
    switches = {"keep_location": keep_location, "rank_prefix": rank_prefix, "csv": csv, "gallery": html or bool(title)}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    changes |= {key: True for key, on in (switches | {"names_as_keywords": names_as_keywords}).items() if on}
    with session(model=model) as current:
        library = current.library
        options = replace(preset_named(library, preset) if preset else ExportPreset(), **changes)
        if jpeg or embed or ((quality or watermark) and not options.jpeg_side):
            options = replace(options, embed_marks=embed, jpeg_side=None if embed else jpeg or FULL_SIZE)
        if names_as_keywords and options.copies_originals:
            raise UsageError("--names-as-keywords needs --jpeg or --embed, since originals are copied unchanged.")
        options.check()
        current.take_in(paths)
        current.ids = list(compress(current.ids, selection.candidates(library.photos(current.ids))))
        current.keep_listed(from_list)
        needs_scores = which.is_ranked or options.rank_prefix or options.csv or person or names_as_keywords
        table = current.scored() if needs_scores else library.sheet(current.ids)
        if person:
            shown = table.cast.showing([one for name in person for one in table.cast.named(name)], together=False)
            selection = replace(selection, only=frozenset(photo.id for photo in compress(table.photos, shown)))
        rows = selection.rows(table)
        if rejected := int((is_reject := table["rejected"])[rows].sum()):
            is_for_a_client = preset and not from_list
            rows = [row for row in rows if not (is_for_a_client and is_reject[row])]
            say(f"{'Left out' if is_for_a_client else 'This includes'} {counted(rejected, 'reject')}.")
        if which is Which.BEST and not person and (missing := missing_text(table.cast.missing_from(rows))):
            say(missing)
        placed = exporting.ExportOptions(to, album_name(library, paths), **vars(options))
        result = exporting.export(library, table, rows, placed, current.progress)
        current.fail(result.failed | result.warnings)
        lines = [{"path": table.photos[row].path, "file": str(to / name)} for row, name in result.names.items()]
        print_lines(lines, style, ["path", "file"])
        say(result.text)
        if options.copies_originals and table["unsynced"][rows].any():
            say("Some of their marks are not in sidecars, and stayed behind. Sync first, or export with --embed.")


def rejects(
    paths: Paths,
    to: Annotated[Path | None, typer.Option(metavar="DIR", file_okay=False, help="Instead of the trash.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Move rejects, with their pairs and sidecars, to the system's trash or a folder."""
    from wholeframe.jobs.rejects import find_rejects, move_rejects

    with session(paths) as current:
        found = find_rejects(current.library, current.ids, to, current.progress)
        if not found.files:
            return say("There are no rejects to move.")
        if not yes:
            typer.confirm(harmless(found.question(to)), abort=True, err=True)
        result = move_rejects(current.library, found, to, current.progress)
        current.fail(result.failed)
        say(result.text)
