"""One game in progress: its state, its clock and its log."""

from collections.abc import Callable
from copy import copy
from typing import Any, Generic, Self

from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.log import Entry, Log
from emptyseat.engine.protocol import Game, Move, Timeout, ViewT, winners

Judge = Callable[[Any, int | None, Any], Any]
"""From a state, a seat and a move to the move with its verdict, as `Adjudicator.judge`."""


class Match(Generic[ViewT]):
    """Time passes only when the caller says so. `state` and `log` hold every secret: a player gets `view`."""

    def __init__(
        self, game: Game[Any, Any, Any, ViewT], setup: Any, seed: int | None, judge: Judge | None = None
    ) -> None:
        self.game = game
        self.state = game.start(setup, seed)
        self._judge = judge
        self._entries: list[Entry] = []

    def view(self, seat: int | None) -> ViewT:
        """All that a seat may know. None is an onlooker."""
        return self.game.view(self.state, seat)

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that have a move to make. With none, the game waits for `time_out`, or is over."""
        return tuple(self.game.to_move(self.state))

    @property
    def is_over(self) -> bool:
        return self.game.deadline(self.state) is None

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's final points. Empty until the game is over."""
        return self.game.scores(self.state) or ()

    @property
    def winners(self) -> tuple[int, ...]:
        return winners(self.scores) if self.is_over else ()

    @property
    def log(self) -> Log:
        return Log(self.game, self.state.setup, tuple(self._entries))

    def play(self, seat: int, move: Move, *, at: float | None = None) -> None:
        """`at` is in seconds from the game's start; by default no time passes.

        An `IllegalMoveError` leaves the game as it was.
        """
        if not self.game.is_players_move(move):
            raise IllegalMoveError(
                "unknown_move", f"{type(move).__name__} is not a move that a seat can make."
            )
        self._apply(seat, move, self.state.now if at is None else at)

    def time_out(self) -> None:
        """Let the clock run to the end of the time limit, countdown or delay."""
        self._apply(None, Timeout(), self.game.deadline(self.state) or 0)

    def copy(self) -> Self:
        """A game that goes on apart from this one, with the same cards to come."""
        other = copy(self)
        other._entries = list(self._entries)
        return other

    def _apply(self, seat: int | None, move: Move, now: float) -> None:
        if self._judge is not None:
            move = self._judge(self.state, seat, move)
        self.state = self.game.apply(self.state, seat, move, now)
        self._entries.append(Entry(now, seat, move))
