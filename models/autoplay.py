"""Plays a game among bots, on table time: nothing sleeps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from emptyseat.engine.errors import InputError
from emptyseat.engine.match import Match
from emptyseat.models.bot import AnyBot

# Past this many moves in one phase, a bot is going round in circles.
_MOST_MOVES_A_STEP = 2000


@dataclass(frozen=True)
class Fault:
    """A bot raised, or broke a rule. A legal move was played for it."""

    seat: int
    message: str


def play_out(
    match: Match[Any], bots: Sequence[AnyBot], *, equal_times: bool = False, seed: int = 0
) -> list[Fault]:
    """Play to the end, with one bot a seat. Each moves when its thinking time is up.

    With `equal_times`, every move takes one second. `seed` draws the lots between moves that fall together.
    """
    if len(bots) != match.state.setup.players:
        raise InputError("bot_count", f"Give one bot a seat: {match.state.setup.players}, not {len(bots)}.")
    player = _Autoplayer(match, bots, equal_times, Random(f"lots {seed}"))
    player.play()
    return player.faults


@dataclass(frozen=True)
class _Plan:
    view: Any
    move: Any = None
    due: float = math.inf


@dataclass
class _Autoplayer:
    match: Match[Any]
    bots: Sequence[AnyBot]
    equal_times: bool
    lots: Random
    faults: list[Fault] = field(default_factory=list)

    def play(self) -> None:
        match = self.match
        plans: dict[int, _Plan] = {}
        moves = 0
        while (deadline := match.game.deadline(match.state)) is not None:
            step = match.state.step
            plans = {seat: self._plan(seat, plans.get(seat)) for seat in match.to_move}
            first = min([plan.due for plan in plans.values()], default=math.inf)
            if first > deadline or moves > _MOST_MOVES_A_STEP:
                match.time_out()
            else:
                tied = [seat for seat, plan in plans.items() if plan.due == first]
                seat = tied[0] if len(tied) == 1 else self.lots.choice(tied)
                if not self._try(seat, plans[seat]):
                    plans[seat] = self._fallback(plans[seat].view, first)
                elif match.state.step == step:
                    del plans[seat]
            moves = moves + 1 if match.state.step == step else 0

    def _plan(self, seat: int, former: _Plan | None) -> _Plan:
        view = self.match.view(seat)
        if former is not None and former.view.step == view.step and former.view == view:
            return former
        try:
            decision = self.bots[seat].decide(view)
            if decision is None:
                return _Plan(view)
            if not self.match.game.is_players_move(decision.move):
                raise TypeError(f"{type(decision.move).__name__} is not a move that a seat can make")
            if not decision.seconds >= 0:
                raise ValueError(f"a thinking time of {decision.seconds} seconds")
            due = max(view.now, view.since + 1) if self.equal_times else view.now + float(decision.seconds)
        except Exception as error:
            self.faults.append(Fault(seat, f"{type(error).__name__}: {error}"))
            return self._fallback(view, view.now)
        return _Plan(view, decision.move, due)

    def _fallback(self, view: Any, due: float) -> _Plan:
        move = self.match.game.fallback(view)
        return _Plan(view) if move is None else _Plan(view, move, due)

    def _try(self, seat: int, plan: _Plan) -> bool:
        try:
            self.match.play(seat, plan.move, at=plan.due)
        except Exception as error:  # a bot's move may hold anything
            self.faults.append(Fault(seat, f"{type(error).__name__}: {error}"))
            if plan.move == self.match.game.fallback(plan.view):
                raise
            return False
        return True
