"""The Dekalko bot: it traces its own photo, takes a cover, and names the others' drawings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from emptyseat.engine.dekalko.moves import (
    MAX_ANSWER_LENGTH,
    DekalkoBotMove,
    GiveUp,
    Guess,
    TakeCover,
    Think,
    Thought,
)
from emptyseat.engine.dekalko.view import DekalkoView, Showing
from emptyseat.models.bot import Decision, Level
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory
from emptyseat.models.dekalko.bot.difficulty import DIFFICULTIES, Difficulty, chance, checksum, difficulty_of
from emptyseat.models.dekalko.bot.recognition import Belief, Sight, after_wrong_answers, overlooking_the_best
from emptyseat.models.dekalko.bot.stopping import Race, Stop, StoppingRule, best_stop, hesitation
from emptyseat.models.dekalko.bot.tracing_plan import as_strokes, as_tracing, sketch_of
from emptyseat.models.dekalko.drawing import first_part
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.card_study import study_of
from emptyseat.models.dekalko.tracer.contours import Contours
from emptyseat.models.dekalko.tracer.tracing import with_label

PERSON_SECONDS = 25.0  # to trace a photo
BOT_PATH = 4200.0  # sheet units that a bot usually draws before it stops, pen lifts included
SPARE_SECONDS = 0.5  # kept in hand before a time limit
THOUGHTS_SHOWN = 3


@dataclass(frozen=True)
class DekalkoBot:
    """`labels` are the answers that it may give, in the language `locale`.

    `own_photo(round)` gives the contours of the photo that this seat holds, and of no other.
    The cache folder keeps its embeddings of its own cards, and of the tracings that it sees, only if asked.
    """

    guesser: Guesser
    labels: Sequence[str]
    own_photo: Callable[[int], Contours]
    level: Level = "medium"
    seed: int = 0
    locale: str = "en"
    memory: DeckMemory | None = None
    stopping_rule: StoppingRule = best_stop
    cards_on_disk: bool = False
    tracings_on_disk: bool = False

    def decide(self, view: DekalkoView) -> Decision[DekalkoBotMove] | None:
        if view.seat is None:
            return None
        difficulty = difficulty_of(DIFFICULTIES[self.level], self.seed, view.seat)
        labels = tuple(dict.fromkeys(self.labels))
        sight = Sight(self.guesser, labels, self.memory, difficulty.memory, self.tracings_on_disk)
        occasion = (self.seed, view.seat, view.round)
        if view.may_trace:
            return self._trace(view, sight, difficulty, occasion)
        if view.is_guesser and view.showing is not None:
            rng = chance(*occasion, view.showing.drawer, checksum(as_strokes(view.showing.strokes)))
            return self._guess(view, view.showing, sight, difficulty, rng)
        return None

    def _trace(
        self, view: DekalkoView, sight: Sight, difficulty: Difficulty, occasion: tuple[int, ...]
    ) -> Decision[DekalkoBotMove]:
        contours = self.own_photo(view.round)
        if not contours.outline:
            return _at(view, TakeCover(), PERSON_SECONDS)
        label = view.labels.get(self.locale) or next(iter(view.labels.values()), None)
        rivals = [seat for seat in range(view.players) if seat != view.seat]
        for_people = any(seat not in view.bots for seat in rivals)
        audience = replace(sight, labels=with_label(sight.labels, label), memory=None)
        study = study_of(self.guesser, contours, audience.labels, label, self.cards_on_disk)
        sketch = sketch_of(contours, study, difficulty, for_people, (*occasion, checksum(contours.outline)))
        usual = [
            BOT_PATH / DIFFICULTIES[self.level].pen_speed if seat in view.bots else PERSON_SECONDS
            for seat in rivals
            if seat >= len(view.covers) or view.covers[seat] is None
        ]
        race = Race(view.now - view.since, view.covers_left or (1,), usual)
        stop = self.stopping_rule(_within_reach(sketch.stops, race.elapsed, _time_limit(view)), race)
        # A bot that stands in for a person keeps their tracing, if it is the better one.
        theirs = audience.belief(as_strokes(view.strokes))
        if label is not None and theirs[audience.labels.index(label)] > stop.guessed:
            return _at(view, TakeCover(), 0)
        return _at(view, TakeCover(as_tracing(first_part(sketch.strokes, stop.share))), stop.seconds)

    def _guess(
        self,
        view: DekalkoView,
        showing: Showing,
        sight: Sight,
        difficulty: Difficulty,
        rng: np.random.Generator,
    ) -> Decision[DekalkoBotMove] | None:
        belief = sight.belief(as_strokes(showing.strokes))
        if rng.random() < difficulty.slips:
            belief = overlooking_the_best(belief)
        if view.phase == "redraw":
            return None if view.has_thought else _at(view, Think(_thoughts(belief, sight.labels)), 0)
        heard = showing.wrong_answers
        belief = after_wrong_answers(belief, sight.labels, [answer.text for answer in heard], self.locale)
        wait = hesitation(float(belief.max()))
        seconds = (difficulty.delay + difficulty.hesitation * (1 if wait is None else wait)) * rng.lognormal(
            0, 0.25
        )
        # It takes a moment to take in another's answer.
        seconds = max([seconds, *(answer.seconds + difficulty.delay / 4 for answer in heard)])
        move = GiveUp() if wait is None else Guess(sight.labels[int(belief.argmax())][:MAX_ANSWER_LENGTH])
        return _at(view, move, seconds)


def _thoughts(belief: Belief, labels: Sequence[str]) -> tuple[Thought, ...]:
    best = np.argsort(-belief, kind="stable")[:THOUGHTS_SHOWN]
    return tuple(
        Thought(labels[number][:MAX_ANSWER_LENGTH], round(min(float(belief[number]), 1), 3))
        for number in best
        if belief[number] >= 0.005
    )


def _within_reach(stops: Sequence[Stop], elapsed: float, limit: float) -> list[Stop]:
    """The stops that the pen has not passed, and can reach in time. Failing those, the nearest."""
    in_time = [stop for stop in stops if stop.seconds <= limit]
    if not in_time:
        return [replace(stops[0], share=stops[0].share * limit / stops[0].seconds, seconds=limit)]
    return [stop for stop in in_time if stop.seconds >= elapsed - SPARE_SECONDS] or in_time[-1:]


def _time_limit(view: DekalkoView) -> float:
    return np.inf if view.deadline is None else max(view.deadline - view.since - SPARE_SECONDS, 0)


def _at(view: DekalkoView, move: DekalkoBotMove, seconds: float) -> Decision[DekalkoBotMove]:
    """`move`, `seconds` after the start of the phase, or just before its end."""
    return Decision(move, max(0.0, view.since + min(seconds, _time_limit(view)) - view.now))
