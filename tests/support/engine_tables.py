"""Tables driven by hand through the engine alone."""

from fractions import Fraction

import pytest

from emptyseat.engine import log
from emptyseat.engine.dekalko import moves
from emptyseat.engine.dekalko.game import DEKALKO
from emptyseat.engine.dekalko.setup import DekalkoCard, DekalkoOptions, DekalkoSetup
from emptyseat.engine.diego.setup import DiegoCard
from emptyseat.engine.errors import EmptySeatError
from emptyseat.engine.protocol import Timeout

PHOTOS = tuple(
    DekalkoCard(f"id-{n:02}", {"en": f"thing-{n:02}", "fr": f"chose-{n:02}"}, (f"alias-{n:02}",))
    for n in range(30)
)


def line(mark):
    """One stroke that can be told from any other by `mark`."""
    return ((float(mark), 500.0), (0.0, 500.0))


def diego_cards(families=8, size=8):
    """Equal fractions: `2/2`, `4/4`… are of the family 1."""
    return tuple(
        DiegoCard(f"{value * k}/{k}", str(Fraction(value)), "fraction")
        for value in range(1, families + 1)
        for k in range(2, size + 2)
    )


class Table:
    def __init__(self, game, setup, seed=None):
        self.game = game
        self.state = game.start(setup, seed)
        self.entries = []

    def play(self, seat, move, after=0.0):
        self.play_at(seat, move, self.state.now + after)

    def play_at(self, seat, move, now):
        self.state = self.game.apply(self.state, seat, move, now)
        self.entries.append(log.Entry(now, seat, move))

    def time_out(self):
        self.play_at(None, Timeout(), self.game.deadline(self.state))

    def until(self, phase):
        while self.state.phase != phase:
            self.time_out()
        return self

    def refusal(self, seat, move, after=0.0):
        with pytest.raises(EmptySeatError) as caught:
            self.play(seat, move, after)
        return caught.value.code

    def view(self, seat=0):
        return self.game.view(self.state, seat)

    @property
    def log(self):
        return log.Log(self.game, self.state.setup, tuple(self.entries))


def dekalko_table(players=4, bots=(), **options):
    return Table(DEKALKO, DekalkoSetup(players, PHOTOS, DekalkoOptions(**options), bots))


def guessing_table(players=4, order=None, bots=(), **options):
    """Covers are taken in `order`, and guessing has just opened on the first drawing."""
    table = dekalko_table(players, bots, **options).until("tracing")
    for seat in order or range(players):
        table.play(seat, moves.TakeCover((line(seat),)), after=1)
    return table.until("guessing")
