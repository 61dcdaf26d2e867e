"""people."""

from typing import Annotated

import typer

from wholeframe.errors import UsageError
from wholeframe_app.cli.output import Format, print_lines
from wholeframe_app.cli.session import Paths, Style, session

_FIELDS = ["person", "name", "photos", "picks", "key", "hidden", "path", "box"]


def people(
    paths: Paths,
    rename: Annotated[
        list[str] | None, typer.Option(metavar="PERSON=NAME", help="Name someone, given by their id or name.")
    ] = None,
    style: Style = Format.TABLE,
) -> None:
    """List who appears, in how many photos and picks, each with their clearest face."""
    from wholeframe.library import naming
    from wholeframe.library.marking import History

    if not all("=" in change for change in rename or ()):
        raise UsageError("--rename takes a person and a name, such as 1=Ann.")
    with session(paths) as current:
        library = current.library
        if not library.settings.faces:
            raise UsageError("Faces are switched off in Preferences.")
        table = current.scored()
        for who, _, name in (change.partition("=") for change in rename or ()):
            for person_id in table.cast.named(who):
                naming.rename(History(library.catalog), table, person_id, name)
                table = library.sheet(current.ids)
        cast, picked, lines = table.cast, table["picked"], []
        for person_id in cast.faces:
            person, rows, (row, number) = cast.person(person_id), cast.rows(person_id), cast.best_face(person_id)
            counts = len(rows), int(picked[rows].sum())
            face = table.photos[row].path, table.photos[row].faces[number].box
            values = person.id, person.name, *counts, person.id in cast.key_people, person.hidden, *face
            lines.append(dict(zip(_FIELDS, values, strict=True)))
        print_lines(lines, style, _FIELDS, _FIELDS[:5] + _FIELDS[6:7])
