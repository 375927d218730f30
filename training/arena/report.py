"""A tournament from start to end, and its results as a table or as JSON."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

from rich.console import Console
from rich.progress import track
from rich.table import Table

from emptyseat.engine.errors import InputError
from emptyseat.training.arena.log_files import logged
from emptyseat.training.arena.protocol import Arena, Settings
from emptyseat.training.arena.standings import Standing, standings
from emptyseat.training.arena.tournament import play_all, schedule
from emptyseat.training.console import new_table, plain, results_console, tell
from emptyseat.training.evaluation.intervals import Estimate

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Report:
    """`seconds` includes starting the workers, loading the models and reading the cards."""

    game: str
    players: int
    games: int
    seed: int
    settings: Settings
    seconds: float
    results: list[Standing]


def run_tournament(
    arena: Arena,
    bots: Sequence[str],
    *,
    players: int,
    games: int,
    seed: int = 0,
    jobs: int = 1,
    logs: Path | None = None,
) -> Report:
    allowed = arena.game.players
    if players not in allowed:
        name = arena.game.name.title()
        raise InputError(
            "player_count", f"{name} takes {allowed[0]} to {allowed[-1]} players, not {players}."
        )
    began = time.perf_counter()
    scheduled = schedule(bots, players, games, seed)
    outcomes = play_all(arena, scheduled, jobs=jobs, keep_logs=logs is not None)
    if logs is not None:
        outcomes = logged(outcomes, logs)
    console = Console(stderr=True)
    results = standings(
        track(
            outcomes,
            "Playing",
            len(scheduled),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
    )
    seconds = time.perf_counter() - began
    return Report(arena.game.name, players, len(scheduled), seed, arena.settings, seconds, results)


def as_json(report: Report) -> str:
    whole = {"version": FORMAT_VERSION, "emptyseat": version("emptyseat"), **asdict(report)}
    return json.dumps(whole, indent=2)


def show(report: Report, *, stderr: bool = False) -> None:
    console = results_console(stderr=stderr)
    console.print(
        f"{report.games:,} games of {report.game.title()}, {report.players} seats, seed {report.seed}, "
        f"in {report.seconds:.1f} s. 95 % intervals in brackets.\n"
    )
    console.print(_standings_table(report.results))
    if len(report.results) > 2:
        console.line()
        console.print(_duels_table(report.results))
    for result in report.results:
        if result.faults:
            line = f"{result.bot} failed {result.faults:,} times; a legal move was played for it. First: "
            tell(f"Warning: {line}{result.first_fault}")


def _standings_table(results: Sequence[Standing]) -> Table:
    table = new_table("Bot", "Seats played", "Wins", "Mean score", "Rating")
    for result in results:
        rating = f"{result.rating:.1f} ± {result.rating_deviation:.1f}"
        table.add_row(
            plain(result.bot),
            f"{result.seats_played:,}",
            _share(result.win_rate),
            f"{result.mean_score:.1f}",
            rating,
        )
    return table


def _duels_table(results: Sequence[Standing]) -> Table:
    table = new_table("Bot", "Against", "Finished ahead")
    for place, result in enumerate(results):
        for other in results[place + 1 :]:
            if other.bot in result.ahead_of:
                table.add_row(plain(result.bot), plain(other.bot), _share(result.ahead_of[other.bot]))
    return table


def _share(share: Estimate) -> str:
    return f"{100 * share.value:.1f} % ({100 * share.low:.1f} to {100 * share.high:.1f})"
