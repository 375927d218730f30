"""`emptyseat eval`: what the games' commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.data.files import write_file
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


def run_evaluation(
    work: Callable[["Run"], "Evaluation"],
    data: Path,
    models: list[str],
    limit: int | None,
    seed: int,
    floor: float | None,
    json_file: Path | None,
    report: Path | None,
) -> None:
    from emptyseat.training.console import tell
    from emptyseat.training.evaluation import terminal
    from emptyseat.training.evaluation.results import to_json
    from emptyseat.training.evaluation.runner import Run

    _check_outputs(data, [path for path in (json_file, report) if path])
    with terminal.progress() as (on_bad_row, on_progress):
        evaluation = work(Run(models, limit, seed, on_bad_row, on_progress))
    json_on_stdout = is_standard_output(json_file)
    terminal.show(evaluation, stderr=json_on_stdout)
    if json_on_stdout:
        typer.echo(to_json(evaluation), nl=False)
    elif json_file:
        write_file(json_file, to_json(evaluation))
    if report:
        from emptyseat.training.evaluation.report import to_html

        write_file(report, to_html(evaluation))
    if floor is not None:
        # A baseline that nobody asked for is there to be looked at, and cannot fail a build.
        held = evaluation.results if models else evaluation.results[:1]
        under = [result for result in held if result.figures["accuracy"].value < floor]
        for result in under:
            tell(f"{result.model} is under --min {floor:g}: {result.figures['accuracy'].value:.4f}.")
        if under:
            raise typer.Exit(1)


def _check_outputs(data: Path, outputs: list[Path]) -> None:
    """Before the run, which may be long."""
    taken = {data.resolve()}
    for path in outputs:
        if path.is_dir():
            raise InputError("cannot_write", f"{path} is a folder. Give the name of a file.")
        if path.resolve() in taken:
            raise InputError("cannot_write", f"{path} is named twice, and would be overwritten.")
        taken.add(path.resolve())
