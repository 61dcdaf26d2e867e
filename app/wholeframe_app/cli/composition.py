"""crop and compare."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wholeframe_app.cli.output import Format, Line, print_lines
from wholeframe_app.cli.session import ModelName, Paths, Session, Style, session

if TYPE_CHECKING:
    from PIL import Image

    from wholeframe.jobs.composition import CropAnalysis


def _analyse_each(current: Session, text: str, examine: Callable[["CropAnalysis"], Line], empty: Line) -> list[Line]:
    from wholeframe.jobs.composition import analyses

    photos = sorted(current.scored().photos, key=lambda photo: photo.path)
    lines = []
    for photo, analysis in analyses(current.library, photos, text, current.progress):
        line = {"path": photo.path, **empty, "error": None}
        if isinstance(analysis, str):
            current.fail({photo.path: analysis})
            lines.append(line | {"error": analysis})
        else:
            lines.append(line | examine(analysis))
    return lines


def _save(picture: "Image.Image", folder: Path, name: str) -> str:
    from wholeframe.files import write_new
    from wholeframe.viewing.figures import png_bytes

    folder.mkdir(parents=True, exist_ok=True)
    return str(write_new(folder / name, png_bytes(picture)))


def _each_of(key: str) -> Callable[[Line], list[Line]]:
    return lambda line: [line | {"rank": n} | entry for n, entry in enumerate(line[key] or [], 1)] or [line]


def crop(
    paths: Paths,
    aspect: Annotated[str, typer.Option(metavar="SHAPE", help="free, original, or a ratio such as 4:5.")] = "free",
    overlay: Annotated[Path | None, typer.Option(metavar="DIR", help="Save pictures of the crops here.")] = None,
    exhaustive: Annotated[bool, typer.Option("--exhaustive", help="The paper's slow search.")] = False,
    model: ModelName = None,
    style: Style = Format.TABLE,
) -> None:
    """Suggest crops, best first. A box is left, top, right and bottom as fractions of the upright photo."""
    from wholeframe.analysis.crops.windows import parse_shape
    from wholeframe.viewing.figures import crop_overlay

    def examine(analysis: "CropAnalysis") -> Line:
        if exhaustive:
            advice = analysis.search(aspect, current.progress)
        else:
            advice = analysis.confirm(analysis.suggest(aspect), current.progress)
        line: Line = {"crops": [found._asdict() for found in advice.crops], "whole": advice.whole._asdict()}
        line |= {"improves": bool(advice.improving), "advice": advice.sentence}
        if overlay:
            name = f"{Path(analysis.photo.path).stem}-crops.png"
            line["overlay"] = _save(crop_overlay(analysis.image, advice), overlay, name)
        return line

    parse_shape(aspect, 1)
    with session(paths, model) as current:
        lines = _analyse_each(current, "Suggesting crops", examine, {"crops": None})
        fields = ["path", "rank", "score", "aesthetic", "box", "advice", "error"]
        print_lines(lines, style, fields, flatten=_each_of("crops"))


def compare(
    paths: Paths,
    sheet: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each comparison here as a PNG.")] = None,
    baselines: Annotated[bool, typer.Option("--baselines", help="Add trained fixed-input models.")] = False,
    shapes: Annotated[bool, typer.Option("--shapes", help="Add the best 4:5, square and 16:9 crops.")] = False,
    model: ModelName = None,
    style: Style = Format.TABLE,
) -> None:
    """Score each photo beside its centre-cropped, squashed and padded versions."""
    from wholeframe.analysis.crops.comparison import summary
    from wholeframe.viewing.figures import comparison_sheet

    def examine(analysis: "CropAnalysis") -> Line:
        versions = analysis.compare(current.progress, baselines, shapes)
        entries = [
            {"version": version.name, "aesthetic": version.prediction.aesthetic, "change": version.change}
            | {"composition": version.prediction.composition}
            | {"subnets": version.prediction.subnets, "baselines": version.baselines or None, "note": version.sentence}
            for version in versions
        ]
        line: Line = {"versions": entries, "summary": summary(versions)}
        if sheet:
            picture = comparison_sheet(versions, analysis.photo.name, current.library.card.name)
            line["sheet"] = _save(picture, sheet, f"{Path(analysis.photo.path).stem}-comparison.png")
        return line

    with session(paths, model) as current:
        lines = _analyse_each(current, "Comparing", examine, {"versions": None})
        fields = ["path", "version", "aesthetic", "change", "subnets", "baselines", "note", "error"]
        print_lines(lines, style, fields, flatten=_each_of("versions"))
