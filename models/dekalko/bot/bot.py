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
from emptyseat.models.bot import Decision
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory
from emptyseat.models.dekalko.bot.difficulty import (
    FIRST_SKILL,
    DekalkoLevel,
    Difficulty,
    chance,
    checksum,
    difficulty_of,
    usual_difficulty,
)
from emptyseat.models.dekalko.bot.recognition import (
    Belief,
    Sight,
    after_answers,
    overlooking_the_best,
    with_its_own_eye,
)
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
SEEING_SPREAD = 0.3  # of the logarithm of the time to recognise a drawing
TAKING_IN_SECONDS = 1.5  # to take in an answer's verdict
LETTERS_TYPED = 12  # at most: a person finds a shorter word, or completes it


@dataclass(frozen=True)
class DekalkoBot:
    """`labels` are the answers that it may give, in the language `locale`.

    `own_photo(round)` gives the contours of the photo that this seat holds, and of no other.
    `skill`, from 0 to 1, is where the `adaptive` level starts.
    The cache folder keeps its embeddings of its own cards, and of the tracings that it sees, only if asked.
    """

    guesser: Guesser
    labels: Sequence[str]
    own_photo: Callable[[int], Contours]
    level: DekalkoLevel = "medium"
    seed: int = 0
    locale: str = "en"
    memory: DeckMemory | None = None
    stopping_rule: StoppingRule = best_stop
    cards_on_disk: bool = False
    tracings_on_disk: bool = False
    skill: float = FIRST_SKILL

    def decide(self, view: DekalkoView) -> Decision[DekalkoBotMove] | None:
        if view.seat is None:
            return None
        difficulty = difficulty_of(usual_difficulty(self.level, self.skill, view), self.seed, view.seat)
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
        bot_seconds = BOT_PATH / usual_difficulty(self.level, self.skill, view).pen_speed
        usual = [
            bot_seconds if seat in view.bots else PERSON_SECONDS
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
        belief = with_its_own_eye(sight.belief(as_strokes(showing.strokes)), rng)
        if rng.random() < difficulty.slips:
            belief = overlooking_the_best(belief)
        if view.phase == "redraw":
            return None if view.has_thought else _at(view, Think(_thoughts(belief, sight.labels)), 0)
        close, wrong = view.close_answer, showing.wrong_answers
        belief = after_answers(
            belief,
            sight.labels,
            self.locale,
            [answer.text for answer in wrong],
            close.text if close else None,
        )
        wait = hesitation(float(belief.max()))
        seeing = difficulty.seeing + difficulty.hesitation * (1 if wait is None else wait)
        seeing *= rng.lognormal(0, SEEING_SPREAD)
        answer = "" if wait is None else sight.labels[int(belief.argmax())][:MAX_ANSWER_LENGTH]
        typing = difficulty.typing * min(len(answer), LETTERS_TYPED)
        seconds = max([seeing + typing, *(heard.seconds + TAKING_IN_SECONDS for heard in wrong)])
        if close is not None:
            seconds = max(seconds, close.seconds + TAKING_IN_SECONDS + typing)
        return _at(view, Guess(answer) if answer else GiveUp(), seconds)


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
