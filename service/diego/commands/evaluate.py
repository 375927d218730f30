"""`emptyseat eval diego`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from emptyseat.service.cli.evaluate import (
    Floor,
    Limit,
    Outputs,
    PredictionsFile,
    ReportFile,
    Seed,
    run_evaluation,
)
from emptyseat.service.cli.options import JsonFile, Language


def evaluate(
    data: Annotated[
        list[Path],
        typer.Argument(help="CSV, TSV, JSON Lines or .xlsx with the columns a, b and same. One or more."),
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
    predictions: PredictionsFile = None,
) -> None:
    """Evaluate checkers on labelled pairs of cards."""
    from emptyseat.training.evaluation.diego import evaluate_checkers

    work = partial(evaluate_checkers, data, locale="en" if locale is Language.en else "fr")
    run_evaluation(work, data, model or [], limit, seed, floor, Outputs(json_file, report, predictions))
