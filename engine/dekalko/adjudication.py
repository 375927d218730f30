"""Verdicts made outside the rules. They are logged, so a later matcher or model never rewrites a game."""

from collections.abc import Callable, Sequence
from typing import Any

from emptyseat.engine.dekalko import moves, rules
from emptyseat.engine.dekalko.answers.matcher import Matcher
from emptyseat.engine.dekalko.limits import checked_answer, checked_tracing
from emptyseat.engine.dekalko.setup import DekalkoCard
from emptyseat.engine.dekalko.state import DekalkoState
from emptyseat.engine.protocol import Timeout, check_seat

AddedStrokes = Callable[[DekalkoCard, moves.Tracing], Sequence[int]]
"""The indices of the strokes (in sheet units) that follow nothing on the card's photo."""


class Adjudicator:
    """Give `matcher` the labels of the whole deck."""

    def __init__(self, matcher: Matcher, added_strokes: AddedStrokes | None = None) -> None:
        self._matcher = matcher
        self._added_strokes = added_strokes

    def judge(self, state: Any, seat: int | None, move: Any) -> Any:
        """The one move to apply and log in place of `move`. Any move of either game may be passed.

        A verdict is tied to the state's step, so the engine refuses it if play has moved on meanwhile.
        """
        if not isinstance(state, DekalkoState):
            return move
        step = state.step if move.step is None else move.step
        if step != state.step:
            return move
        if isinstance(move, moves.Guess):
            rules.check_may_answer(state, check_seat(seat, state.setup.players))
            text = checked_answer(move.text)
            card = state.card_of(state.drawer)
            verdict = self._matcher.judge(text, card.labels, card.accepted)
            return moves.JudgedGuess(text, verdict == "right", verdict == "close", step=step)
        if isinstance(move, moves.TakeCover):
            seat = check_seat(seat, state.setup.players)
            rules.check_may_trace(state, seat)
            strokes = state.sheets[seat].strokes if move.strokes is None else checked_tracing(move.strokes)
            return moves.JudgedCover(strokes, self._added(state, seat, strokes), step=step)
        if type(move) is Timeout and state.phase == "tracing":
            added = tuple(
                () if tracer in state.stopped else self._added(state, tracer, state.sheets[tracer].strokes)
                for tracer in state.seats
            )
            return moves.JudgedTimeout(added=added, step=step)
        return move

    def _added(self, state: DekalkoState, seat: int, strokes: moves.Tracing) -> tuple[int, ...]:
        if self._added_strokes is None or not strokes:
            return ()
        return tuple(map(int, self._added_strokes(state.card_of(seat), strokes)))
