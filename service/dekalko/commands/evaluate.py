"""`emptyseat eval dekalko`."""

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
        list[str],
        typer.Argument(
            help="Quick, Draw! .ndjson or .npy, a folder of pictures by label, or a deck (folder or name). "
            "One or more."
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
    prompt: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help='What a CLIP reads, as "a sketch of a {}." Repeat to average.'),
    ] = None,
    photo: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Finds a drawing's photo in its file's name.")
    ] = None,
    hand: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Finds who made a drawing in its file's name.")
    ] = None,
    device: Annotated[
        str | None, typer.Option(metavar="cpu|cuda|mps", help="Default: an NVIDIA GPU if there is one.")
    ] = None,
    cache: Annotated[bool, typer.Option(help="Keep embeddings for the next run.")] = True,
    limit: Limit = None,
    curve_items: Annotated[
        int,
        typer.Option(min=0, max=10_000, metavar="N", help="Drawings to rank unfinished as well; 0 for none."),
    ] = 200,
    seed: Seed = 0,
    floor: Floor = None,
    json_file: JsonFile = None,
    report: ReportFile = None,
    predictions: PredictionsFile = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Labels in a line of --predictions.")] = 10,
) -> None:
    """Evaluate guessers on labelled drawings."""
    from emptyseat.data.dekalko.label_lists import read_labels
    from emptyseat.training.evaluation.clip_model import ClipOptions
    from emptyseat.training.evaluation.dekalko import GuesserOptions, evaluate_guessers

    options = GuesserOptions(
        labels=[] if labels is None else read_labels(labels),
        locale=locale and locale.value,
        curve_items=curve_items,
        top=top,
        photo=photo,
        hand=hand,
        clip=ClipOptions(tuple(prompt or ()), device, cache),
    )
    work = partial(evaluate_guessers, data, options=options)
    outputs = Outputs(json_file, report, predictions)
    run_evaluation(work, list(map(Path, data)), model or [], limit, seed, floor, outputs)
