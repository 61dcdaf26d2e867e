"""sync and send."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wholeframe.errors import UsageError
from wholeframe_app.cli.console import say
from wholeframe_app.cli.session import Paths, Session, session

if TYPE_CHECKING:
    from wholeframe.jobs.syncing import Synced

EditorName = Annotated[
    str | None, typer.Option(metavar="NAME", help="lightroom, bridge, capture-one, darktable or digikam.")
]


def _known(editor: str | None) -> str | None:
    from wholeframe.photos.editors import EDITORS

    by_letters = {name.replace("-", ""): name for name in EDITORS}
    if editor and not (editor := by_letters.get(re.sub("[-_ ]", "", editor.lower()))):
        raise UsageError(f"--editor takes one of: {', '.join(EDITORS)}.")
    return editor


def _tell_of_trouble(current: Session, result: "Synced") -> None:
    current.fail(result.failed)
    if result.conflicts:
        current.failed = True
        say("Another program changed these marks, so their sidecars were left alone:")
        say("\n".join(result.conflicts.values()))
        say("Sync again with --conflicts mine or --conflicts theirs.")
    for path in result.crops_kept:
        say(f"{path}: Its sidecar already has a crop, which was kept.")


def sync(
    paths: Paths,
    editor: EditorName = None,
    conflicts: Annotated[
        Literal["report", "mine", "theirs"], typer.Option(help="Whose mark stays if another program changed it.")
    ] = "report",
) -> None:
    """Write marks to XMP sidecars, keeping all else in them."""
    from wholeframe.jobs import syncing
    from wholeframe.photos.editors import EDITORS

    editor = _known(editor)
    with session(paths) as current:
        editor = editor or current.library.settings.editor
        result = syncing.sync(current.library, current.ids, editor, current.progress, syncing.OnConflict(conflicts))
        _tell_of_trouble(current, result)
        if result.ignored:
            title = EDITORS[editor].title
            say(f"{title} ignores sidecars beside these. `send` or `export --embed` makes copies that it reads:")
            say("\n".join(photo.path for photo in result.ignored))
        say(result.text(editor))


def send(
    paths: Paths,
    editor: EditorName = None,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", file_okay=False, help="For copies, if it needs any.")
    ] = None,
    opening: Annotated[bool, typer.Option("--open/--no-open", help="Start the editor afterwards.")] = True,
) -> None:
    """Give your editor the marks in the way that it reads them, and open it."""
    from wholeframe.jobs import sending

    editor = _known(editor)
    with session(paths) as current:
        library = current.library
        result = sending.send(library, current.ids, editor or library.settings.editor, current.progress, to, opening)
        _tell_of_trouble(current, result.synced)
        current.fail(result.failed)
        say(result.text)
