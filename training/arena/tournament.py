"""Many games, over several processes. The results depend on the seed alone."""

import multiprocessing
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from random import Random

from emptyseat.engine import log
from emptyseat.engine.errors import InputError
from emptyseat.models.autoplay import Fault, play_out
from emptyseat.training.arena.protocol import Arena, Entrant, find_entrant

MAX_BOTS = 12
_BATCH = 8


@dataclass(frozen=True)
class ScheduledGame:
    """Who sits where, and the seed of the deal."""

    seats: tuple[str, ...]
    seed: int


@dataclass(frozen=True)
class Outcome:
    seats: tuple[str, ...]
    scores: tuple[int, ...]
    faults: tuple[Fault, ...] = ()
    log: str | None = None


def schedule(bots: Sequence[str], players: int, games: int, seed: int) -> list[ScheduledGame]:
    """Every choice of bots plays each deal once from every seat; `games` is rounded up to allow it.

    With fewer bots than seats, the last one named fills the rest.
    """
    if not 1 <= len(bots) <= MAX_BOTS:
        raise InputError("bot_count", f"Name 1 to {MAX_BOTS} bots, not {len(bots)}.")
    lineups = list(combinations([*bots, *[bots[-1]] * (players - len(bots))], players))
    rng = Random(seed)
    scheduled: list[ScheduledGame] = []
    while len(scheduled) < games:
        deal = rng.getrandbits(48)
        for lineup in lineups:
            order = tuple(rng.sample(lineup, players))  # so that no bot always plays after the same one
            scheduled += [ScheduledGame(order[turn:] + order[:turn], deal) for turn in range(players)]
    return scheduled


@dataclass(frozen=True)
class _Runner:
    arena: Arena
    names: frozenset[str]
    keep_logs: bool

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {name: find_entrant(self.arena, name) for name in sorted(self.names)}

    def play(self, game: ScheduledGame) -> Outcome:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not land in the JSON
            return self._play(game)

    def _play(self, game: ScheduledGame) -> Outcome:
        entrants = [self.entrants[name] for name in game.seats]
        bot_seats = [seat for seat, entrant in enumerate(entrants) if not entrant.as_person]
        match = self.arena.open_match(len(entrants), bot_seats, game.seed)
        # A bot never gets the deal's seed, from which it could work out the draw pile.
        seeds = Random(f"bots {game.seed} {game.seats}")
        bots = []
        for seat, entrant in enumerate(entrants):
            seating = self.arena.seating(match, seat, seeds.getrandbits(31))
            bots.append(entrant.make(seating, match) if entrant.knows_answers else entrant.make(seating))
        faults = play_out(match, bots, equal_times=self.arena.equal_times, seed=game.seed)
        return Outcome(
            game.seats,
            match.scores,
            tuple(faults),
            log.dumps(replace(match.log, names=game.seats)) if self.keep_logs else None,
        )


_workers_runner: _Runner


def _start_worker(runner: _Runner) -> None:
    global _workers_runner
    _workers_runner = runner


def _play_in_worker(game: ScheduledGame) -> Outcome:
    return _workers_runner.play(game)


def play_all(
    arena: Arena, scheduled: Sequence[ScheduledGame], *, jobs: int = 1, keep_logs: bool = False
) -> Iterator[Outcome]:
    """The outcomes, in the order of the schedule."""
    runner = _Runner(arena, frozenset(name for game in scheduled for name in game.seats), keep_logs)
    jobs = min(jobs, len(scheduled))
    if jobs <= 1:
        yield from map(runner.play, scheduled)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (runner,))
    try:
        yield from pool.map(
            _play_in_worker, scheduled, chunksize=min(_BATCH, 1 + len(scheduled) // (8 * jobs))
        )
    except BrokenProcessPool as error:
        raise InputError("worker_died", "A worker process died. Run with --jobs 1 to see why.") from error
    finally:
        pool.shutdown(cancel_futures=True)
