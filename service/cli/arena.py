"""`emptyseat arena`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.engine.errors import InputError
from emptyseat.service.cli.options import GuesserName, JsonFile, Language, is_standard_output

if TYPE_CHECKING:
    from emptyseat.training.arena.protocol import Arena

arena = typer.Typer(help="Play seeded games among bots, your own included.", no_args_is_help=True)


_LEVELS = ["easy", "medium", "hard"]
_OWN_BOT = "or your own, as module:function or file.py:function."
Games = Annotated[
    int, typer.Option(min=1, max=1_000_000, metavar="N", help="Rounded up so that every bot has every seat.")
]
_PLAYERS = typer.Option(metavar="N", help="Seats at a table. The last bot named fills spare ones.")
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Processes. Default: one a core.")
]
LogsFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Write every game's log, one a line.")]


@arena.command()
def dekalko(
    bots: Annotated[
        list[str] | None, typer.Argument(help=f"easy, medium, hard, beginner, random, {_OWN_BOT}")
    ] = None,
    games: Games = 18,
    players: Annotated[int | None, _PLAYERS] = None,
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

    bots = bots or _LEVELS
    seats = min(max(len(bots), 3), 6) if players is None else players
    _run(DekalkoArena(deck, model, locale.value, memory), bots, seats, games, seed, jobs, json_file, logs)


@arena.command()
def diego(
    bots: Annotated[
        list[str] | None, typer.Argument(help=f"easy, medium, hard, greedy, beginner, random, {_OWN_BOT}")
    ] = None,
    games: Games = 1000,
    players: Annotated[int, _PLAYERS] = 2,
    deck: Annotated[str | None, typer.Option(help="A deck's folder or spreadsheet, or `sheet`.")] = None,
    deck_level: Annotated[
        int | None, typer.Option(min=1, max=3, metavar="N", help="The generated decks' level. Default: all.")
    ] = None,
    checker: Annotated[Path | None, typer.Option(metavar="FOLDER", help="The bots' checker.")] = None,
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
    from emptyseat.engine.diego.deck import Deck
    from emptyseat.service.cli.deck_reading import read_deck
    from emptyseat.training.arena.diego import DiegoArena

    if deck is not None and deck_level is not None:
        raise InputError("bad_option", "Give --deck or --deck-level, not both.")
    own = None
    if deck is not None:
        _, read = read_deck(deck, locale.value, name=None, skip_bad=False)
        if not isinstance(read, Deck):
            raise InputError("wrong_game", f"{deck!r} is not a deck of Diego cards.")
        own = read
    french = (locale.value if own is None else own.locale) == "fr"
    venue = DiegoArena(own, deck_level, "fr" if french else "en", checker, equal_times)
    _run(venue, bots or _LEVELS, players, games, seed, jobs, json_file, logs)


@arena.command()
def replay(logs: Annotated[Path, typer.Argument(help="A file that --logs wrote.")]) -> None:
    """Play logged games again through the rules, and print each one's scores by seat."""
    from emptyseat.training.arena.log_files import replay_file

    for number, game, scores in replay_file(logs):
        typer.echo(f"{number}\t{game}\t{'unfinished' if scores is None else ' '.join(map(str, scores))}")


def _run(
    venue: "Arena",
    bots: list[str],
    players: int,
    games: int,
    seed: int,
    jobs: int | None,
    json_file: Path | None,
    logs: Path | None,
) -> None:
    from emptyseat.data.files import write_file
    from emptyseat.training.arena.report import as_json, run_tournament, show

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    report = run_tournament(
        venue, bots, players=players, games=games, seed=seed, jobs=jobs or cores, logs=logs
    )
    to_stdout = is_standard_output(json_file)
    show(report, stderr=to_stdout)
    if to_stdout:
        typer.echo(as_json(report))
    elif json_file is not None:
        write_file(json_file, as_json(report) + "\n")
