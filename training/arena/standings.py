"""Win rates with intervals, and ratings, from the outcomes of games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import permutations
from statistics import fmean

from openskill.models import PlackettLuce, PlackettLuceRating

from emptyseat.engine.protocol import winners
from emptyseat.training.arena.tournament import Outcome
from emptyseat.training.evaluation.intervals import Estimate, proportion


@dataclass(frozen=True)
class Standing:
    """One bot's results. `win_rate` is by seat played, and a shared win is split among its winners.

    `ahead_of` is the share of their games in which it outscored each other bot, a draw counting half.
    """

    bot: str
    seats_played: int
    win_rate: Estimate
    mean_score: float
    rating: float
    rating_deviation: float
    ahead_of: dict[str, Estimate]
    faults: int
    first_fault: str | None


@dataclass
class _Record:
    seats: int = 0
    wins: float = 0
    points: int = 0
    faults: int = 0
    first_fault: str | None = None
    duels: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


def standings(outcomes: Iterable[Outcome]) -> list[Standing]:
    """The best win rate first, then the best mean score."""
    # A bot does not change between games, so its rating needs no drift (tau).
    model = PlackettLuce(tau=0)
    ratings = defaultdict[str, PlackettLuceRating](model.rating)
    records = defaultdict[str, _Record](_Record)
    for outcome in outcomes:
        scores = _record(outcome, records)
        if len(scores) > 1:
            rated = model.rate([[ratings[bot]] for bot in scores], scores=list(scores.values()))
            ratings.update({bot: team[0] for bot, team in zip(scores, rated, strict=True)})
    table = [
        Standing(
            bot=bot,
            seats_played=record.seats,
            win_rate=proportion(record.wins, record.seats),
            mean_score=record.points / record.seats,
            rating=ratings[bot].mu,
            rating_deviation=ratings[bot].sigma,
            ahead_of={other: proportion(sum(won), len(won)) for other, won in sorted(record.duels.items())},
            faults=record.faults,
            first_fault=record.first_fault,
        )
        for bot, record in records.items()
    ]
    return sorted(table, key=lambda standing: (-standing.win_rate.value, -standing.mean_score, standing.bot))


def _record(outcome: Outcome, records: defaultdict[str, _Record]) -> dict[str, float]:
    """Add one game, and give each bot's score in it: the mean, if it held several seats."""
    best = winners(outcome.scores)
    scores = defaultdict[str, list[int]](list)
    for seat, (bot, points) in enumerate(zip(outcome.seats, outcome.scores, strict=True)):
        records[bot].seats += 1
        records[bot].wins += (seat in best) / len(best)
        records[bot].points += points
        scores[bot].append(points)
    for fault in outcome.faults:
        record = records[outcome.seats[fault.seat]]
        record.faults += 1
        record.first_fault = record.first_fault or fault.message
    for bot, other in permutations(scores, 2):
        duels = [(own > theirs) + (own == theirs) / 2 for own in scores[bot] for theirs in scores[other]]
        records[bot].duels[other].append(fmean(duels))
    return {bot: fmean(points) for bot, points in scores.items()}
