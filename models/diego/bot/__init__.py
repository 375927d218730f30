"""The Diego bot. It reads cards through the learned checker alone. A level sets its speed and mistakes."""

from dataclasses import dataclass
from random import Random

from emptyseat.engine.diego.moves import Diego, DiegoMove, LetGo, PasDiego, Passe
from emptyseat.engine.diego.view import Claim, DiegoView
from emptyseat.models.bot import Decision, Level
from emptyseat.models.diego.bot.plan import best_pairs
from emptyseat.models.diego.bot.sight import Sight, reader_of
from emptyseat.models.diego.checker import Checker

PEOPLE_FIRST = 0.8
"""The share of the challenge delay that a bot leaves to people who may still counter."""
LATEST = 0.95
"""The share of a time limit by which a bot has moved."""


@dataclass(frozen=True)
class Difficulty:
    finds: float
    """The chance of seeing a right pair, on a turn that has one."""
    counters: float
    """The chance of taking a counter that it could see."""
    fooled: float
    """The chance of taking a look-alike pair (`2/5` and `2,5`) for a right one."""
    plans: bool
    turn_seconds: float
    counter_seconds: float


DIFFICULTIES: dict[Level, Difficulty] = {
    "easy": Difficulty(
        finds=0.38, counters=0.5, fooled=0.3, plans=False, turn_seconds=6, counter_seconds=3.5
    ),
    "medium": Difficulty(
        finds=0.7, counters=0.75, fooled=0.15, plans=False, turn_seconds=4, counter_seconds=2.5
    ),
    "hard": Difficulty(finds=1, counters=1, fooled=0, plans=True, turn_seconds=2.5, counter_seconds=1.5),
}


@dataclass(frozen=True)
class DiegoBot:
    checker: Checker
    level: Level = "medium"
    seed: int = 0

    def decide(self, view: DiegoView) -> Decision[DiegoMove] | None:
        if not (view.may_play or view.may_counter):
            return None
        difficulty, rng = DIFFICULTIES[self.level], luck(self.seed, view)
        sight = Sight(reader_of(self.checker, view), view)
        pace = rng.uniform(0.7, 1.3)
        move: DiegoMove
        if view.phase == "turn":
            move = _own_pair(view, sight, difficulty, rng) or Passe()
            return _timed(view, move, difficulty.turn_seconds * pace, view.options.turn_seconds)
        if view.claim is None:
            move = _right_pair(view, sight, difficulty, rng, difficulty.counters) or LetGo()
        else:
            move = PasDiego() if _catches(view.claim, sight, difficulty, rng) else LetGo()
        seconds, delay = difficulty.counter_seconds * pace, view.options.challenge_seconds
        # Letting go waits as long as a counter does, or its speed would tell people what the bot thinks.
        if _people_may_counter(view):
            seconds = max(seconds, delay * (PEOPLE_FIRST + pace / 10))
        return _timed(view, move, seconds, delay)


def luck(seed: int, view: DiegoView) -> Random:
    """The same for every view of one step, so that a bot asked again does not change its mind.

    The cards count too: a client may send the same seed and step all game long.
    """
    occasion = (view.seat, view.step, view.phase, view.active, view.passes, view.draw_pile, len(view.pairs))
    return Random(repr((seed, occasion, view.hands, view.targets, view.claim)))


def _own_pair(view: DiegoView, sight: Sight, difficulty: Difficulty, rng: Random) -> Diego | None:
    if rng.random() < difficulty.fooled:
        traps = [pair for pair in sight.legal_pairs() if sight.is_trap(pair[0], pair[1])]
        if traps:
            return Diego(*rng.choice(traps))
    return _right_pair(view, sight, difficulty, rng, difficulty.finds)


def _right_pair(
    view: DiegoView, sight: Sight, difficulty: Difficulty, rng: Random, chance: float
) -> Diego | None:
    if rng.random() >= chance or not (pairs := sight.right_pairs()):
        return None
    return rng.choice(best_pairs(view, sight, pairs) if difficulty.plans else pairs)


def _catches(claim: Claim, sight: Sight, difficulty: Difficulty, rng: Random) -> bool:
    """Never a pair that it believes right, even to deny a bonus: that would teach wrong maths."""
    if not sight.is_wrong(claim.card, claim.partner):
        return False
    if rng.random() < difficulty.fooled / 2 and sight.is_trap(claim.card, claim.partner):
        return False
    return rng.random() < difficulty.counters


def _people_may_counter(view: DiegoView) -> bool:
    out = (view.seat, view.active, *view.bots, *view.let_go)
    return any(seat not in out for seat in range(len(view.hands)))


def _timed(view: DiegoView, move: DiegoMove, seconds: float, limit: float) -> Decision[DiegoMove]:
    return Decision(move, max(0.0, view.since + min(seconds, LATEST * limit) - view.now))
