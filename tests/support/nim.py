"""A third game, with all that the service needs of one: take one or two sticks, and the last one wins."""

from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.protocol import Game, Move, Strict, Takeover, Timeout, check_timing, with_seat
from emptyseat.models.bot import Decision
from emptyseat.service.http.game import ServedGame
from emptyseat.service.models import Models
from emptyseat.service.tables.choices import Choices
from emptyseat.service.tables.entries import Cards
from emptyseat.service.tables.side import TableSide


@dataclass(frozen=True)
class Take(Move):
    sticks: Literal[1, 2]
    type: Literal["take"] = "take"


@dataclass(frozen=True)
class NimSetup(Strict):
    sticks: int
    bots: tuple[int, ...]
    first: int = 0
    players: int = 2


@dataclass(frozen=True)
class NimState:
    setup: NimSetup
    sticks: int
    active: int
    bots: tuple[int, ...]
    step: int = 0
    now: float = 0


@dataclass(frozen=True)
class NimView(Strict):
    sticks: int
    my_turn: bool
    now: float
    game: Literal["nim"] = "nim"


def start(setup, seed):
    dealt = setup if seed is None else replace(setup, first=Random(seed).randrange(2))
    return NimState(dealt, dealt.sticks, dealt.first, dealt.bots)


def deadline(state):
    return state.now + 3600 if state.sticks else None


def apply(state, seat, move, now):
    check_timing(move, state.step, deadline(state), now)
    if isinstance(move, Takeover):
        return replace(state, bots=with_seat(state.bots, seat, move.bot))
    if seat not in (None, state.active):
        raise IllegalMoveError("not_your_turn", "Wait for your turn.")
    left = max(0, state.sticks - (1 if seat is None else move.sticks))
    return replace(state, sticks=left, active=1 - state.active, step=state.step + 1, now=now)


NIM = Game(
    name="nim",
    rules_version=1,
    players=range(2, 3),
    start=start,
    apply=apply,
    view=lambda state, seat: NimView(state.sticks, seat == state.active, state.now),
    deadline=deadline,
    to_move=lambda state: [state.active],
    scores=lambda state: None if state.sticks else (state.active, 1 - state.active),
    fallback=lambda view: Take(1) if view.my_turn else None,
    options_type=None,
    setup_type=NimSetup,
    view_type=NimView,
    seat_move_type=Annotated[Take, Field(discriminator="type")],
    bot_move_type=Annotated[Take, Field(discriminator="type")],
    logged_move_type=Annotated[Take | Timeout | Takeover, Field(discriminator="type")],
)


class PerfectBot:
    def decide(self, view):
        return Decision(Take(view.sticks % 3 or 1)) if view.my_turn else None


class NimChoices(Choices):
    game: Literal["nim"]
    seats: Literal[2] = 2
    deck: Literal["sticks"] = "sticks"
    sticks: int = 9


class NimSide(TableSide):
    choices_type = NimChoices
    cards_type = Cards
    built_in_decks = ("sticks",)

    def choose_cards(self, choices, seed, earlier):
        return Cards()

    def setup(self, connection, table):
        return NimSetup(table.choices.sticks, table.empty_seats)

    def make_bot(self, table, seat):
        return PerfectBot()


def serve_nim(settings, workers):
    return ServedGame("nim", NimChoices, lambda database: NimSide(), Models(settings, workers))
