"""Many games, over several processes. The results depend on the seed alone."""

import multiprocessing
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random

from emptyseat.engine import log
from emptyseat.engine.errors import InputError
from emptyseat.training.arena.match import Fault
from emptyseat.training.arena.venue import Entrant, Venue, find_entrant

MAX_BOTS = 12
_BATCH = 8


@dataclass(frozen=True)
class Fixture:
    """One game to play: who sits where, and the seed of the deal."""

    seats: tuple[str, ...]
    seed: int


@dataclass(frozen=True)
class Outcome:
    seats: tuple[str, ...]
    scores: tuple[int, ...]
    faults: tuple[Fault, ...] = ()
    log: str | None = None


def schedule(bots: Sequence[str], players: int, games: int, seed: int) -> list[Fixture]:
    """Every choice of bots plays each deal once from every seat; `games` is rounded up to allow it.

    With fewer bots than seats, the last one named fills the rest.
    """
    if not 1 <= len(bots) <= MAX_BOTS:
        raise InputError("bot_count", f"Name 1 to {MAX_BOTS} bots, not {len(bots)}.")
    lineups = list(combinations([*bots, *[bots[-1]] * (players - len(bots))], players))
    rng = Random(seed)
    fixtures: list[Fixture] = []
    while len(fixtures) < games:
        deal = rng.getrandbits(48)
        for lineup in lineups:
            order = tuple(rng.sample(lineup, players))  # so that no bot always plays after the same one
            fixtures += [Fixture(order[turn:] + order[:turn], deal) for turn in range(players)]
    return fixtures


@dataclass(frozen=True)
class _Umpire:
    venue: Venue
    names: frozenset[str]
    keep_logs: bool

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {name: find_entrant(self.venue, name) for name in sorted(self.names)}

    def play(self, fixture: Fixture) -> Outcome:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not land in the JSON
            return self._play(fixture)

    def _play(self, fixture: Fixture) -> Outcome:
        entrants = [self.entrants[name] for name in fixture.seats]
        bot_seats = [seat for seat, entrant in enumerate(entrants) if not entrant.as_person]
        match = self.venue.open_match(len(entrants), bot_seats, fixture.seed)
        # A bot never gets the deal's seed, from which it could work out the draw pile.
        seeds = Random(f"bots {fixture.seed} {fixture.seats}")
        bots = []
        for seat, entrant in enumerate(entrants):
            seating = self.venue.seating(match, seat, seeds.getrandbits(31))
            bots.append(entrant.make(seating, match) if entrant.knows_answers else entrant.make(seating))
        scores = match.play(bots)
        return Outcome(
            fixture.seats, scores, tuple(match.faults), log.dumps(match.log) if self.keep_logs else None
        )


_workers_umpire: _Umpire


def _start_worker(umpire: _Umpire) -> None:
    global _workers_umpire
    _workers_umpire = umpire


def _play_in_worker(fixture: Fixture) -> Outcome:
    return _workers_umpire.play(fixture)


def play_all(
    venue: Venue, fixtures: Sequence[Fixture], *, jobs: int = 1, keep_logs: bool = False
) -> Iterator[Outcome]:
    """The outcomes, in the fixtures' order."""
    umpire = _Umpire(venue, frozenset(name for fixture in fixtures for name in fixture.seats), keep_logs)
    jobs = min(jobs, len(fixtures))
    if jobs <= 1:
        yield from map(umpire.play, fixtures)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (umpire,))
    try:
        yield from pool.map(_play_in_worker, fixtures, chunksize=min(_BATCH, 1 + len(fixtures) // (8 * jobs)))
    except BrokenProcessPool as error:
        raise InputError("worker_died", "A worker process died. Run with --jobs 1 to see why.") from error
    finally:
        pool.shutdown(cancel_futures=True)
