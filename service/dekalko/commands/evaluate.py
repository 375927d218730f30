"""`emptyseat eval dekalko`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from emptyseat.service.cli.evaluate import Floor, Limit, ReportFile, Seed, run_evaluation
from emptyseat.service.cli.options import JsonFile, Language


def evaluate(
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

    work = partial(
        evaluate_guessers, data, labels=chosen, locale=locale and locale.value, curve_items=curve_items
    )
    run_evaluation(work, Path(data), model or [], limit, seed, floor, json_file, report)
