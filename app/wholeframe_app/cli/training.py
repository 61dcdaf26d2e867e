"""train, evaluate and experiment."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wholeframe.errors import UsageError
from wholeframe.inference.trunks import TRUNK_CHOICES
from wholeframe.nets.presets import Preset
from wholeframe.training.options import LabelSource, Optimiser
from wholeframe_app.cli.console import say
from wholeframe_app.cli.output import Format, print_lines
from wholeframe_app.cli.session import ModelName, Session, Style, session

if TYPE_CHECKING:
    from wholeframe.inference.cards import ModelCard
    from wholeframe.jobs.labelling import LabelledPhotos
    from wholeframe.training.request import Request


def _source(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, exists=True, help=text)


Labels = Annotated[Path | None, _source("FILE.csv", "With the columns file and score (or scene).")]
Marks = Annotated[Path | None, _source("PATH", "The stars and flags of these photos.")]
Folders = Annotated[Path | None, _source("DIR", "Subfolders named good and bad, 1 to 5, or by scene.")]
Ava = Annotated[Path | None, _source("DIR", "AVA.txt and images/ID.jpg.")]
TestList = Annotated[Path | None, _source("FILE", "AVA's test ids, if they are not in the usual place.")]
Delta = Annotated[float, typer.Option(min=0, max=4, help="AVA: train on no photo this near to a mean of 5.")]
Epochs = Annotated[int | None, typer.Option(min=1, metavar="N")]
Frozen = Annotated[bool, typer.Option("--frozen", help="Narrow heads on a fixed trunk, which a CPU can finish.")]
Trunk = Annotated[
    str, typer.Option(metavar=f"<{'|'.join(TRUNK_CHOICES)}>", help="For the paper's presets; default is frozen.")
]
OptimiserOption = Annotated[Optimiser, typer.Option(help="sgd is the paper's, at a fixed 0.05.")]
Rate = Annotated[float | None, typer.Option(min=1e-9, max=10)]
Batch = Annotated[int | None, typer.Option(min=1, metavar="N")]
Seed = Annotated[int, typer.Option(min=0, metavar="N")]
_MEASURES = ["photos", "accuracy", "f_measure", "auc", "rank_correlation"]


def _request(
    preset: Preset,
    sources: dict[LabelSource, Path | None],
    test_list: Path | None,
    trunk: str = "default",
    frozen: bool = True,
    **settings: Any,
) -> "Request":
    from wholeframe.training.request import Request

    given = [(source, path) for source, path in sources.items() if path]
    if len(given) != 1:
        raise UsageError(f"Give one of {', '.join(f'--{source}' for source in sources)}.")
    if trunk not in TRUNK_CHOICES:
        raise UsageError(f"--trunk takes one of: {', '.join(TRUNK_CHOICES)}.")
    source, path = given[0]
    request = Request(preset, source, os.path.abspath(path), str(test_list or ""), **settings)
    return request.on_trunk(TRUNK_CHOICES[trunk], frozen)


def _gather(current: Session, request: "Request", testing: "ModelCard | None" = None) -> "LabelledPhotos":
    from wholeframe.jobs.labelling import gather

    gathered = gather(current.library, request, current.progress, testing)
    current.fail(gathered.left_out)
    say(gathered.balance(request))
    return gathered


def train(
    name: Annotated[str, typer.Option("--name", metavar="NAME")],
    labels: Labels = None,
    marks: Marks = None,
    folders: Folders = None,
    ava: Ava = None,
    preset: Annotated[Preset, typer.Option(metavar="NAME", help=f"{', '.join(Preset)}.")] = Preset.TASTE,
    epochs: Epochs = None,
    frozen: Frozen = False,
    trunk: Trunk = "vgg16",
    test_list: TestList = None,
    delta: Delta = 0,
    optimiser: OptimiserOption = Optimiser.ADAMW,
    learning_rate: Rate = None,
    batch_size: Batch = None,
    seed: Seed = 0,
    activate: Annotated[bool, typer.Option("--activate", help="Rank with it from now on.")] = False,
    style: Style = Format.TABLE,
) -> None:
    """Train a model. If it is cut off, the same command goes on from the last finished epoch."""
    from wholeframe.jobs import training
    from wholeframe.library.models import check_name
    from wholeframe.training.processes import is_main_process

    name = check_name(name)
    sources = {LabelSource.CSV: labels, LabelSource.MARKS: marks, LabelSource.FOLDERS: folders, LabelSource.AVA: ava}
    settings = {"optimiser": optimiser, "learning_rate": learning_rate, "batch_size": batch_size, "seed": seed}
    request = _request(preset, sources, test_list, delta=delta, trunk=trunk, frozen=frozen, epochs=epochs, **settings)
    with session() as current:
        library, gathered = current.library, _gather(current, request)
        say(training.cost(library, request, gathered).text)
        _, folder = training.train(library, request, gathered, current.progress)
        if not is_main_process():
            return
        card = training.keep(library, folder, name)
        lines = [{"model": name} | card.metrics["new"], {"model": gathered.data.current_name} | card.metrics["current"]]
        print_lines(lines, style, ["model", *_MEASURES])
        say(card.metrics["conclusion"])
        if activate:
            library.activate(card)


def evaluate(
    model: ModelName = None,
    labels: Labels = None,
    marks: Marks = None,
    folders: Folders = None,
    ava: Ava = None,
    test_list: TestList = None,
    scenes: Annotated[bool, typer.Option("--scenes", help="The labels are scenes, whatever the model.")] = False,
    seed: Seed = 0,
    style: Style = Format.TABLE,
) -> None:
    """Measure a model against labels: all of them, or only their test part where they have one."""
    from wholeframe.jobs import training

    sources = {LabelSource.CSV: labels, LabelSource.MARKS: marks, LabelSource.FOLDERS: folders, LabelSource.AVA: ava}
    with session(model=model) as current:
        card = current.library.card
        preset = Preset.SCENE if scenes or card.preset == Preset.SCENE else Preset.TASTE
        request = _request(preset, sources, test_list, seed=seed)
        metrics = training.evaluate(request, _gather(current, request, card))
        print_lines([{"model": card.name} | metrics], style, ["model", *_MEASURES])


def experiment(
    labels: Labels = None,
    folders: Folders = None,
    ava: Ava = None,
    epochs: Epochs = None,
    frozen: Frozen = False,
    trunk: Trunk = "vgg16",
    test_list: TestList = None,
    delta: Delta = 0,
    optimiser: OptimiserOption = Optimiser.ADAMW,
    batch_size: Batch = None,
    seed: Seed = 0,
    style: Style = Format.TABLE,
) -> None:
    """Train the paper's five networks; print its Table 2 and its composition test, with 95% intervals."""
    from wholeframe.jobs import training
    from wholeframe.training.processes import is_main_process

    sources = {LabelSource.CSV: labels, LabelSource.FOLDERS: folders, LabelSource.AVA: ava}
    settings = {"optimiser": optimiser, "batch_size": batch_size, "seed": seed, "epochs": epochs}
    request = _request(Preset.MNA_CNN, sources, test_list, delta=delta, trunk=trunk, frozen=frozen, **settings)
    with session() as current:
        table = training.experiment(current.library, request, _gather(current, request), current.progress)
        measures = ("accuracy", "f_measure", "auc", "beats_cropped", "beats_squashed")
        if is_main_process():
            print_lines(table, style, ["network", *(name + end for name in measures for end in ("", "_interval"))])
