"""`emptyseat eval`: what the games' commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.data.files import write_file, writing
from emptyseat.engine.errors import InputError
from emptyseat.service.cli.options import is_standard_output

if TYPE_CHECKING:
    from emptyseat.training.evaluation.results import Evaluation
    from emptyseat.training.evaluation.runner import Run

evaluate = typer.Typer(help="Measure and compare models on labelled data.", no_args_is_help=True)


def _floor(text: str) -> float:
    number = text.strip().replace(",", ".")
    try:
        floor = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        floor = -1
    if not 0 <= floor <= 1:
        raise typer.BadParameter("Give an accuracy between 0 and 1, as 0.62 or 62%.")
    return round(floor, 12)


ReportFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a self-contained HTML report.")]
Floor = Annotated[
    float | None,
    typer.Option("--min", parser=_floor, metavar="ACCURACY", help="Exit with 1 if a model is under this."),
]
Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Use a seeded sample of N items.")]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="Chooses the samples.")]


PredictionsFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Write each item's probabilities as JSON Lines; - is standard output."),
]


@dataclass(frozen=True)
class Outputs:
    json_file: Path | None
    report: Path | None
    predictions: Path | None


def run_evaluation(
    work: Callable[["Run"], list["Evaluation"]],
    data: list[Path],
    models: list[str],
    limit: int | None,
    seed: int,
    floor: float | None,
    outputs: Outputs,
) -> None:
    from emptyseat.training.evaluation import terminal
    from emptyseat.training.evaluation.results import to_json
    from emptyseat.training.evaluation.runner import Run

    _check_outputs(data, [path for path in astuple(outputs) if path])
    with _json_lines(outputs.predictions) as on_prediction, terminal.progress() as (on_bad_row, on_progress):
        evaluations = work(Run(models, limit, seed, on_bad_row, on_progress, on_prediction))
    terminal.show(evaluations, stderr=any(map(is_standard_output, (outputs.json_file, outputs.predictions))))
    if is_standard_output(outputs.json_file):
        typer.echo(to_json(evaluations), nl=False)
    elif outputs.json_file:
        write_file(outputs.json_file, to_json(evaluations))
    if outputs.report:
        from emptyseat.training.evaluation.report import to_html

        write_file(outputs.report, to_html(evaluations))
    if floor is not None:
        # A baseline that nobody asked for is there to be looked at, and cannot fail a build.
        _hold_to(floor, evaluations, models=len(models) or 1)


@contextmanager
def _json_lines(path: Path | None) -> Iterator[Callable[[object], object] | None]:
    if path is None:
        yield None
        return
    with nullcontext(sys.stdout.buffer) if is_standard_output(path) else writing(path) as file:
        yield lambda line: file.write(json.dumps(line, ensure_ascii=False).encode(errors="replace") + b"\n")


def _hold_to(floor: float, evaluations: list["Evaluation"], models: int) -> None:
    from emptyseat.training.console import tell

    faults = [
        f"{result.model} is under --min {floor:g} on {evaluation.data.path}: {accuracy:.4f}."
        for evaluation in evaluations
        for result in evaluation.results[:models]
        if (accuracy := result.figures["accuracy"].value) < floor
    ]
    for fault in faults:
        tell(fault)
    if faults:
        raise typer.Exit(1)


def _check_outputs(data: list[Path], outputs: list[Path]) -> None:
    """Before the run, which may be long."""
    taken = {path.resolve() for path in data}
    if len(taken) < len(data):
        raise InputError("bad_option", "A data set is named twice, and would count twice in the mean.")
    for path in outputs:
        if path.is_dir():
            raise InputError("cannot_write", f"{path} is a folder. Give the name of a file.")
        if path.resolve() in taken:
            raise InputError("cannot_write", f"{path} is named twice, and would be overwritten.")
        taken.add(path.resolve())
