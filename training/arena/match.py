"""One game among bots, on table time: nothing sleeps."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, get_args

from emptyseat.engine.games import AnyGame
from emptyseat.engine.log import Entry, Log
from emptyseat.engine.protocol import Timeout
from emptyseat.models.bot import Bot

AnyBot = Bot[Any, Any]
Judge = Callable[[Any, int | None, Any], Any]
"""As `Adjudicator.judge`."""

# Past this many moves in one phase, a bot is going round in circles.
_MOST_MOVES_A_STEP = 2000


@dataclass(frozen=True)
class Fault:
    """A bot raised, or broke a rule. A legal move was played for it."""

    seat: int
    message: str


@dataclass(frozen=True)
class _Plan:
    view: Any
    move: Any = None
    due: float = math.inf


class Match:
    """With `equal_times`, every bot takes one second over every move, and a lot settles who is first."""

    def __init__(
        self, game: AnyGame, setup: Any, seed: int, judge: Judge | None = None, *, equal_times: bool = False
    ) -> None:
        self.game = game
        self.state = game.start(setup, seed)
        self.faults: list[Fault] = []
        self._entries: list[Entry] = []
        self._judge = judge
        self._equal_times = equal_times
        self._lots = Random(f"lots {seed}")
        moves, _ = get_args(game.bot_move_type)  # an annotated union
        self._allowed = frozenset(get_args(moves))

    @property
    def log(self) -> Log:
        return Log(self.game, self.state.setup, tuple(self._entries))

    def play(self, bots: Sequence[AnyBot]) -> tuple[int, ...]:
        """Play to the end, and give each seat's score."""
        game = self.game
        plans: dict[int, _Plan] = {}
        moves = 0
        while (deadline := game.deadline(self.state)) is not None:
            step = self.state.step
            plans = {seat: self._plan(bots[seat], seat, plans.get(seat)) for seat in game.to_move(self.state)}
            first = min([plan.due for plan in plans.values()], default=math.inf)
            if first > deadline or moves > _MOST_MOVES_A_STEP:
                self._apply(None, Timeout(), deadline)
            else:
                tied = [seat for seat, plan in plans.items() if plan.due == first]
                seat = tied[0] if len(tied) == 1 else self._lots.choice(tied)
                if not self._try(seat, plans[seat]):
                    plans[seat] = self._stand_in(plans[seat].view, first)
                elif self.state.step == step:
                    del plans[seat]
            moves = moves + 1 if self.state.step == step else 0
        return game.scores(self.state) or ()

    def _plan(self, bot: AnyBot, seat: int, former: _Plan | None) -> _Plan:
        view = self.game.view(self.state, seat)
        if former is not None and former.view.step == view.step and former.view == view:
            return former
        try:
            decision = bot.decide(view)
            if decision is None:
                return _Plan(view)
            if type(decision.move) not in self._allowed:
                raise TypeError(f"{type(decision.move).__name__} is not a move that a seat can make")
            if not decision.seconds >= 0:
                raise ValueError(f"a thinking time of {decision.seconds} seconds")
            due = max(view.now, view.since + 1) if self._equal_times else view.now + float(decision.seconds)
        except Exception as error:
            self.faults.append(Fault(seat, f"{type(error).__name__}: {error}"))
            return self._stand_in(view, view.now)
        return _Plan(view, decision.move, due)

    def _stand_in(self, view: Any, due: float) -> _Plan:
        move = self.game.fallback(view)
        return _Plan(view) if move is None else _Plan(view, move, due)

    def _try(self, seat: int, plan: _Plan) -> bool:
        try:
            self._apply(seat, plan.move, plan.due)
        except Exception as error:  # a bot's move may hold anything
            self.faults.append(Fault(seat, f"{type(error).__name__}: {error}"))
            if plan.move == self.game.fallback(plan.view):
                raise
            return False
        return True

    def _apply(self, seat: int | None, move: Any, now: float) -> None:
        if self._judge is not None:
            move = self._judge(self.state, seat, move)
        self.state = self.game.apply(self.state, seat, move, now)
        self._entries.append(Entry(now, seat, move))
