"""Dekalko players to measure bots against. They never sit at a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from emptyseat.engine.dekalko.moves import SHEET, DekalkoBotMove, Guess, TakeCover
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.models.bot import Decision
from emptyseat.models.dekalko.bot.difficulty import chance
from emptyseat.models.dekalko.bot.tracing_plan import as_tracing, in_sheet_units
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.training.dekalko.simulation.careless_hand import careless_hand

TRACE_SECONDS = 25.0
ANSWER_SECONDS = 8.0
RIGHT = 0.5
INNER_LINES = 4


@dataclass(frozen=True)
class Beginner:
    """A simulated new player. It is told the answer by `label_on_show`, so as to be right half the time."""

    own_photo: Callable[[int], Contours]
    label_on_show: Callable[[], str]
    seed: int

    def decide(self, view: DekalkoView) -> Decision[DekalkoBotMove] | None:
        rng = chance(self.seed, view.seat or 0, view.round, view.showing.drawer if view.showing else -1, 2)
        move: DekalkoBotMove
        if view.may_trace:
            contours = self.own_photo(view.round)
            strokes = in_sheet_units(careless_hand(contours.plain(INNER_LINES), rng), contours.size)
            move, seconds = TakeCover(as_tracing(strokes)), TRACE_SECONDS
        elif view.phase == "guessing" and view.is_guesser:
            move, seconds = Guess(self.label_on_show() if rng.random() < RIGHT else "a blot"), ANSWER_SECONDS
        else:
            return None
        return Decision(move, max(0.0, view.since + seconds - view.now))


@dataclass(frozen=True)
class RandomBot:
    """The floor of every comparison: it scribbles, and names any label."""

    labels: Sequence[str]
    seed: int

    def decide(self, view: DekalkoView) -> Decision[DekalkoBotMove] | None:
        rng = chance(self.seed, view.step)
        wait = max(0.0, view.since + rng.uniform(2, 20) - view.now)
        if view.may_trace:
            return Decision(TakeCover(as_tracing([rng.uniform(0, SHEET, (12, 2)).astype("float32")])), wait)
        if view.phase == "guessing" and view.is_guesser:
            return Decision(Guess(str(rng.choice(self.labels))), wait)
        return None
