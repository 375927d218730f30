"""`emptyseat eval`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.service.cli.options import JsonFile, Language, is_standard_output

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


@evaluate.command()
def dekalko(
    data: Annotated[
        str,
        typer.Argument(
            help="Quick, Draw! .ndjson or .npy, a folder of pictures by label, or a deck (folder or name)."
        ),
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="large (the default), shipped, an open_clip checkpoint, or module:function. "
            "Repeat to compare."
        ),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option(metavar="FILE|A,B", help="Rank these labels in place of the data's own."),
    ] = None,
    locale: Annotated[Language | None, Language.option("Translate the labels into this language.")] = None,
    limit: Limit = None,
    curve_items: Annotated[
        int,
        typer.Option(min=0, max=10_000, metavar="N", help="Drawings to rank unfinished as well; 0 for none."),
    ] = 200,
    seed: Seed = 0,
    floor: Floor = None,
    json_file: JsonFile = None,
    report: ReportFile = None,
) -> None:
    """Evaluate guessers on labelled drawings."""
    from emptyseat.data.dekalko.label_lists import read_labels
    from emptyseat.training.evaluation.dekalko import evaluate_guessers

    chosen = [] if labels is None else read_labels(labels)

    def work(run: "Run") -> "Evaluation":
        return evaluate_guessers(
            data, run, labels=chosen, locale=locale and locale.value, curve_items=curve_items
        )

    _evaluate(work, Path(data), model or [], limit, seed, floor, json_file, report)


@evaluate.command()
def diego(
    data: Annotated[
        Path, typer.Argument(help="CSV, TSV, JSON Lines or .xlsx with the columns a, b and same.")
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="shipped, referee, direct, math-verify, sympy, a checker folder, or module:function. "
            "Repeat to compare. Default: shipped and referee."
        ),
    ] = None,
    locale: Annotated[Language, Language.option("The language of rows that name none.")] = Language.fr,
    limit: Limit = None,
    seed: Seed = 0,
    floor: Floor = None,
    json_file: JsonFile = None,
    report: ReportFile = None,
) -> None:
    """Evaluate checkers on labelled pairs of cards."""
    from emptyseat.training.evaluation.diego import evaluate_judges

    def work(run: "Run") -> "Evaluation":
        return evaluate_judges(data, run, locale="en" if locale is Language.en else "fr")

    _evaluate(work, data, model or [], limit, seed, floor, json_file, report)


def _evaluate(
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
