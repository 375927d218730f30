"""`emptyseat arena dekalko`."""

from typing import Annotated

import typer

from emptyseat.models.bot import LEVELS
from emptyseat.service.cli.arena import OWN_BOT, PLAYERS_OPTION, Games, Jobs, LogsFile, Seed, run_arena
from emptyseat.service.cli.options import JsonFile, Language
from emptyseat.service.dekalko.commands.guesser import GuesserName


def arena(
    bots: Annotated[
        list[str] | None, typer.Argument(help=f"easy, medium, hard, adaptive, beginner, random, {OWN_BOT}")
    ] = None,
    games: Games = 18,
    players: Annotated[int | None, PLAYERS_OPTION] = None,
    deck: Annotated[str, typer.Option(help="A built-in deck's name, or a deck's folder.")] = "photos",
    model: GuesserName = None,
    locale: Annotated[Language, Language.option("The language that bots answer in.")] = Language.en,
    memory: Annotated[bool, typer.Option(help="Bots have seen the deck's photos.")] = True,
    seed: Seed = 0,
    jobs: Jobs = None,
    json_file: JsonFile = None,
    logs: LogsFile = None,
) -> None:
    """Dekalko among 3 to 6 seats. Default: the three levels."""
    from emptyseat.training.arena.dekalko import DekalkoArena

    bots = bots or list(LEVELS)
    seats = min(max(len(bots), 3), 6) if players is None else players
    run_arena(
        DekalkoArena(deck, model, locale.value, memory), bots, seats, games, seed, jobs, json_file, logs
    )
