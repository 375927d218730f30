"""The `emptyseat` command."""

import sys

import typer

from emptyseat.engine.errors import EmptySeatError
from emptyseat.service.cli.arena import arena
from emptyseat.service.cli.deck import deck
from emptyseat.service.cli.dekalko import guess, train_guesser
from emptyseat.service.cli.diego import NEGATIVE_CARDS, check, train_checker
from emptyseat.service.cli.evaluate import evaluate
from emptyseat.service.cli.export import export
from emptyseat.service.cli.serve import serve
from emptyseat.service.cli.trace import trace

app = typer.Typer(
    help="AI opponents and evaluation for Dekalko and Diego.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(guess)
app.command()(trace)
app.command(context_settings=NEGATIVE_CARDS)(check)
app.command()(export)
app.add_typer(evaluate, name="eval")
app.add_typer(deck, name="deck")
train = typer.Typer(help="Train or fine-tune a model.", no_args_is_help=True)
train.command("dekalko")(train_guesser)
train.command("diego")(train_checker)
app.add_typer(train, name="train")
app.add_typer(arena, name="arena")


def main() -> None:
    try:
        app()
    except EmptySeatError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
