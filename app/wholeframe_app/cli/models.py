"""models list, use, export, import and remove."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wholeframe.inference.trunks import shown_name
from wholeframe_app.cli.console import say
from wholeframe_app.cli.output import Format, print_lines
from wholeframe_app.cli.session import Style, session

if TYPE_CHECKING:
    from wholeframe.inference.cards import ModelCard

program = typer.Typer(help="List, switch, export, import and remove trained models.", rich_markup_mode=None)


def _line(card: "ModelCard") -> dict[str, Any]:
    from wholeframe.inference.cards import SHIPPED

    return {
        "name": card.name or None,
        "preset": SHIPPED.name if card == SHIPPED else card.preset.value,
        "trunk": shown_name(card.trunk),
        "labels": card.labels or None,
        "created": card.created or None,
    }


@program.command("list")
def list_models(style: Style = Format.TABLE) -> None:
    """List the models."""
    with session() as current:
        lines = [_line(card) | {"active": card.id == current.library.card.id} for card in current.library.models.all()]
        print_lines(lines, style, list(lines[0]))


@program.command()
def use(name: str) -> None:
    """Rank with this model from now on. Marks are left alone."""
    with session(model=name) as current:
        current.library.activate(current.library.card)


@program.command()
def export(name: str, folder: Path) -> None:
    """Write a model to a new folder, as safetensors and JSON."""
    with session(model=name) as current:
        current.library.models.export(current.library.card, folder)


@program.command("import")
def import_model(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    name: Annotated[str | None, typer.Option(help="Instead of its own.")] = None,
) -> None:
    """Add a model that was exported."""
    with session() as current:
        say(f"Imported “{current.library.import_model(folder, name).name}”.")


@program.command()
def remove(name: str) -> None:
    """Delete a trained model."""
    with session() as current:
        current.library.remove_model(current.library.models.named(name))
