"""`emptyseat guess` and `emptyseat train dekalko`."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import language_of

GuesserName = Annotated[
    str | None,
    typer.Option(metavar="M", help="The guesser: large (the default), shipped, or an open_clip checkpoint."),
]


def guess(
    drawing: Annotated[
        Path,
        typer.Argument(metavar="DRAWING", help="A picture, or strokes as JSON in Quick, Draw!'s layout."),
    ],
    more_labels: Annotated[list[str] | None, typer.Argument(hidden=True)] = None,
    labels: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B|FILE", help="Rank these, in French or English. Default: the vocabulary."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="How many guesses to show.")] = 5,
    locale: Annotated[str, typer.Option(metavar="en|fr", help="The vocabulary's language.")] = "en",
    model: GuesserName = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say what a drawing shows."""
    if more_labels and not labels:
        raise InputError("extra_arguments", "Give one drawing. Labels go after --labels.")

    from emptyseat.data.dekalko import vocabulary
    from emptyseat.data.dekalko.label_lists import read_labels
    from emptyseat.data.dekalko.one_drawing import read_drawing
    from emptyseat.models.dekalko.drawing import read_strokes
    from emptyseat.models.dekalko.guesser.guesser import load_guesser

    chosen = read_labels(*(labels or []), *(more_labels or []))
    drawn = read_drawing(drawing)
    guesser = load_guesser(model, threads=os.cpu_count() or 1)
    drawings = [read_strokes(drawn) if isinstance(drawn, list) else drawn]
    (ranking,) = guesser.rank(drawings, chosen or vocabulary.labels(language_of(locale)), top)
    if as_json:
        typer.echo(json.dumps({**asdict(ranking), "model": guesser.name}, ensure_ascii=False))
        return
    for found in ranking.guesses:
        typer.echo(f"{found.probability:6.1%}  {found.label}")
    if ranking.nothing_fits:
        typer.echo("None of the labels fits this drawing well.")


def train_guesser(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="Labelled drawings, as `eval dekalko` reads them.")
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the model goes. Run again to resume.")],
    minutes: Annotated[
        float, typer.Option(min=0.01, metavar="M", help="How long to train the image tower.")
    ] = 5,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="A length in steps, which repeats.")
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="M",
            help="Where to start: large (the default), shipped, any open_clip checkpoint, or scratch.",
        ),
    ] = None,
    pictures: Annotated[
        list[Path] | None,
        typer.Option(exists=True, metavar="PATH", help="Pictures to trace and train on as well. Repeatable."),
    ] = None,
    words: Annotated[
        list[Path] | None,
        typer.Option(exists=True, metavar="FOLDER", help="WordNet or CLDR annotations, to learn more words."),
    ] = None,
    validation: Annotated[
        Path | None, typer.Option(metavar="DATA", help="Other drawings, to calibrate the probabilities on.")
    ] = None,
    leave_out: Annotated[
        str | None, typer.Option(metavar="A,B|FILE", help="Labels to keep out of training.")
    ] = None,
    rate: Annotated[float, typer.Option(min=0, max=0.1, help="The size of a step.")] = 0.002,
    batch: Annotated[int, typer.Option(min=1, max=4096, metavar="N", help="Drawings in a step.")] = 64,
    small: Annotated[
        float,
        typer.Option(min=0, max=1, metavar="SHARE", help="The share of the run on small, quick pictures."),
    ] = 0,
    blend: Annotated[
        bool, typer.Option("--blend", help="Fit large's blend anew, as its recipe does.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, metavar="N")] = 0,
) -> None:
    """Fine-tune the guesser on your drawings, or train one from scratch."""
    from emptyseat.data.dekalko.label_lists import read_labels
    from emptyseat.training.dekalko.guesser.loop import Schedule
    from emptyseat.training.dekalko.guesser.run import Run, train

    train(
        Run(
            data=data,
            out=out,
            schedule=Schedule(minutes, steps, rate, batch, seed, small_share=small),
            start=start,
            pictures=tuple(pictures or ()),
            words=tuple(words or ()),
            validation=validation,
            left_out=tuple(read_labels(leave_out)) if leave_out else (),
            blend=blend,
        )
    )
    typer.echo(f"Wrote {out}. Use it with --model.")
