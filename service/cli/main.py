"""The `emptyseat` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from emptyseat.engine.errors import EmptySeatError
from emptyseat.service.cli.arena import arena
from emptyseat.service.cli.deck import deck
from emptyseat.service.cli.evaluate import evaluate
from emptyseat.service.cli.options import CommandGroups
from emptyseat.service.cli.serve import serve
from emptyseat.service.games import commands

app = typer.Typer(
    help="AI opponents and evaluation for Dekalko and Diego.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
train = typer.Typer(help="Train or fine-tune a model.", no_args_is_help=True)
app.command()(serve)
for add_commands in commands():
    add_commands(CommandGroups(app, train, evaluate, arena, deck))
for name, group in {"eval": evaluate, "deck": deck, "train": train, "arena": arena}.items():
    app.add_typer(group, name=name)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"emptyseat {version('emptyseat')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Typer takes the options that come before a command from here."""


def main() -> None:
    try:
        app()
    except EmptySeatError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
