"""`emptyseat arena`: what the games' commands share, and `replay`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.engine.errors import InputError
from emptyseat.service.cli.options import is_standard_output

if TYPE_CHECKING:
    from emptyseat.training.arena.protocol import Arena

arena = typer.Typer(help="Play seeded games among bots, your own included.", no_args_is_help=True)


OWN_BOT = "or your own, as module:function or file.py:function."
Games = Annotated[
    int, typer.Option(min=1, max=1_000_000, metavar="N", help="Rounded up so that every bot has every seat.")
]
PLAYERS_OPTION = typer.Option(metavar="N", help="Seats at a table. The last bot named fills spare ones.")
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Processes. Default: one a core.")
]
LogsFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Write every game's log, one a line.")]


@arena.command()
def replay(
    logs: Annotated[Path, typer.Argument(help="A file that --logs wrote, or a table's log.")],
    game: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the file's Nth game.")] = None,
    scores: Annotated[
        bool, typer.Option("--scores", help="One line a game, with its scores by seat.")
    ] = False,
) -> None:
    """Play logged games again through the rules, and tell what happened."""
    from emptyseat.training.arena.accounts import account_of
    from emptyseat.training.arena.log_files import replay_file
    from emptyseat.training.console import plain

    for number, (log, points) in enumerate(replay_file(logs), 1):
        if game not in (None, number):
            continue
        if scores:
            typer.echo(f"{number}\t{log.game.name}\t{' '.join(map(str, points or ['unfinished']))}")
        else:
            typer.echo(f"Game {number}. " + "".join(f"{plain(line).plain}\n" for line in account_of(log)))
        if game:
            return
    if game:
        raise InputError("no_such_game", f"{logs} ends at game {number}.")


def run_arena(
    game: "Arena",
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
        game, bots, players=players, games=games, seed=seed, jobs=jobs or cores, logs=logs
    )
    to_stdout = is_standard_output(json_file)
    show(report, stderr=to_stdout)
    if to_stdout:
        typer.echo(as_json(report))
    elif json_file is not None:
        write_file(json_file, as_json(report) + "\n")
