"""`emptyseat arena diego`."""

from typing import Annotated

import typer

from emptyseat.engine.errors import InputError
from emptyseat.models.bot import LEVELS
from emptyseat.service.cli.arena import OWN_BOT, PLAYERS_OPTION, Games, Jobs, LogsFile, Seed, run_arena
from emptyseat.service.cli.options import JsonFile, Language


def arena(
    bots: Annotated[
        list[str] | None, typer.Argument(help=f"easy, medium, hard, greedy, beginner, random, {OWN_BOT}")
    ] = None,
    games: Games = 1000,
    players: Annotated[int, PLAYERS_OPTION] = 2,
    deck: Annotated[str | None, typer.Option(help="A deck's folder or spreadsheet, or `sheet`.")] = None,
    deck_level: Annotated[
        int | None, typer.Option(min=1, max=3, metavar="N", help="The generated decks' level. Default: all.")
    ] = None,
    checker: Annotated[
        str | None, typer.Option(metavar="M", help="The bots' checker: a folder, or file.py:function.")
    ] = None,
    locale: Annotated[Language, Language.option("How the cards are written.")] = Language.fr,
    equal_times: Annotated[
        bool, typer.Option(help="All bots react alike, and a lot settles who counters first.")
    ] = True,
    seed: Seed = 0,
    jobs: Jobs = None,
    json_file: JsonFile = None,
    logs: LogsFile = None,
) -> None:
    """Diego among 2 to 4 seats. With more bots than seats, all meet. Default: the three levels."""
    from emptyseat.service.cli.deck_sources import read_deck
    from emptyseat.service.decks import ReadOptions
    from emptyseat.service.diego.decks import FamilyDeck
    from emptyseat.training.arena.diego import DiegoArena

    if deck is not None and deck_level is not None:
        raise InputError("bad_option", "Give --deck or --deck-level, not both.")
    own = None
    if deck is not None:
        own = read_deck([FamilyDeck], deck, None, ReadOptions(locale.value)).deck
    french = (locale.value if own is None else own.locale) == "fr"
    game = DiegoArena(own, deck_level, "fr" if french else "en", checker, equal_times)
    run_arena(game, bots or list(LEVELS), players, games, seed, jobs, json_file, logs)
