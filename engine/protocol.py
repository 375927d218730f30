"""The one contract behind both games.

States are immutable. Time and chance come in as arguments, so a game is its log. Times are table
seconds: they start at 0, and stand still during a pause or an outage.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, Literal, TypeVar, get_args

from pydantic import ConfigDict, TypeAdapter, ValidationError

from emptyseat.engine.errors import IllegalMoveError, InputError

WEEK = 7 * 86_400  # the longest time limit, for games by post

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")


class Strict:
    """Read from JSON, a misspelt field or a NaN is refused. Written, it has every field."""

    __slots__ = ()
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
        use_attribute_docstrings=True,
    )


@dataclass(frozen=True, kw_only=True)
class Move(Strict):
    """`step`, copied from the view, has a move refused if it arrives after play has moved on."""

    step: int | None = None


@dataclass(frozen=True)
class Timeout(Move):
    """The table's move, with no seat, once the deadline has come."""

    type: Literal["timeout"] = "timeout"


@dataclass(frozen=True)
class Takeover(Move):
    """The table's move for a seat: a bot takes it (`bot` is true), or its person takes it back."""

    bot: bool
    type: Literal["takeover"] = "takeover"


@dataclass(frozen=True)
class Game(Generic[SetupT, StateT, MoveT, ViewT]):
    """A game's rules. Every state also has `setup` (its cards as dealt), `now`, `step` and `bots`."""

    name: str
    rules_version: int
    players: range

    start: Callable[[SetupT, int | None], StateT]
    """Shuffle by the seed and deal. With no seed, the cards are dealt in the order given."""

    apply: Callable[[StateT, int | None, MoveT, float], StateT]
    """The state after a move, or IllegalMoveError. Past the deadline, a `Timeout` must come first."""

    view: Callable[[StateT, int | None], ViewT]
    """All that a seat may know (None: an onlooker). Views that differ only by `now` are equal."""

    deadline: Callable[[StateT], float | None]
    """When a `Timeout` is due; None once the game is over. It can be a secret: seats get the view's."""

    to_move: Callable[[StateT], Sequence[int]]
    """The seats that have a move to make. It can be a secret too."""

    scores: Callable[[StateT], tuple[int, ...] | None]
    """Each seat's final points; None until the game is over."""

    fallback: Callable[[ViewT], MoveT | None]
    """A legal move that lets play go on, in place of a bot that failed; None if none is awaited."""

    # For `pydantic.TypeAdapter`:
    options_type: Any
    setup_type: Any
    view_type: Any
    seat_move_type: Any
    """What a person may send."""
    bot_move_type: Any
    logged_move_type: Any
    """What `apply` takes and the log holds."""

    def is_players_move(self, move: object) -> bool:
        """Time-outs, takeovers and verdicts are the table's moves, which no player may make."""
        return type(move) in self._players_moves

    @cached_property
    def _players_moves(self) -> frozenset[type]:
        moves, _ = get_args(self.bot_move_type)  # an annotated union
        return frozenset(get_args(moves))


def winners(scores: Sequence[int]) -> tuple[int, ...]:
    """Equal scores share the win."""
    best = max(scores)
    return tuple(seat for seat, points in enumerate(scores) if points == best)


def check_table(game: str, allowed: range, players: int, bots: Sequence[int], options: Strict) -> None:
    if players not in allowed:
        raise InputError(
            "player_count", f"{game} takes {allowed[0]} to {allowed[-1]} players, not {players}."
        )
    if any(seat not in range(players) for seat in bots):
        raise InputError("no_such_seat", f"A bot's seat must be from 0 to {players - 1}.")
    _check_options(options)


@lru_cache(maxsize=64)
def _check_options(options: Strict) -> None:
    try:
        TypeAdapter(type(options)).validate_python(vars(options))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError("bad_option", f"Option {first['loc'][0]}: {first['msg']}.") from error


def check_seat(seat: int | None, players: int) -> int:
    if seat is None or not 0 <= seat < players:
        raise IllegalMoveError("no_such_seat", f"This move needs a seat from 0 to {players - 1}.")
    return seat


def check_timing(move: Move, step: int, deadline: float | None, now: float) -> None:
    """The rules of time that both games share."""
    if deadline is None:
        raise IllegalMoveError("game_over", "The game is over.")
    if move.step is not None and move.step != step:
        raise IllegalMoveError("too_late", "Play has moved on since this move was made.")
    if isinstance(move, Timeout):
        if now < deadline:
            raise IllegalMoveError("time_not_up", "The time limit has not run out.")
    elif now > deadline and not isinstance(move, Takeover):
        raise IllegalMoveError("too_late", "The time for this move has run out.")


def with_seat(seats: tuple[int, ...], seat: int, present: bool = True) -> tuple[int, ...]:
    """A sorted set of seats, with one put in or taken out."""
    return tuple(sorted({*seats, seat} if present else set(seats) - {seat}))
