"""What a bot makes of a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from emptyseat.data.dekalko import vocabulary
from emptyseat.engine.dekalko.matching import Matcher
from emptyseat.engine.dekalko.moves import Tracing
from emptyseat.models.dekalko.drawing import Strokes

if TYPE_CHECKING:
    from emptyseat.models.dekalko.guesser import Guesser
    from emptyseat.models.dekalko.memory import DeckMemory

Belief = NDArray[np.float64]  # a probability for each label; what is missing from 1 is "none of these"
IN_MIND = 12  # the likeliest labels, among which a bot looks for its answer


@dataclass(frozen=True)
class Sight:
    """A guesser, the labels that it chooses among, and how much it remembers of the deck."""

    guesser: "Guesser"
    labels: tuple[str, ...]
    memory: "DeckMemory | None" = None
    memory_weight: float = 0

    def beliefs(self, drawings: list[Strokes]) -> Belief:
        if self.memory is None or self.memory_weight == 0:
            return np.asarray(self.guesser.trusted(drawings, self.labels), np.float64)
        return np.asarray(self.memory.probabilities(drawings, self.labels, self.memory_weight), np.float64)

    def belief(self, tracing: Tracing) -> Belief:
        """Worked out once for all the bots of a table, however often they think it over."""
        strokes = tuple(np.array(stroke, np.float32).T.tobytes() for stroke in tracing if stroke[0])
        return _belief(self, strokes).copy() if strokes else np.zeros(len(self.labels))


@lru_cache(maxsize=512)
def _belief(sight: Sight, strokes: tuple[bytes, ...]) -> Belief:
    drawing = [np.frombuffer(stroke, np.float32).reshape(-1, 2) for stroke in strokes]
    return np.asarray(sight.beliefs([drawing])[0])


def overlooking_the_best(belief: Belief) -> Belief:
    """A slip: the best guess does not come to mind, and the look-alikes take half of its share."""
    best = int(belief.argmax())
    others = np.sqrt(belief)
    others[best] = 0
    shared: Belief = belief + others / (others.sum() or 1) * belief[best] / 2
    shared[best] = 0
    return shared


def after_wrong_answers(
    belief: Belief, labels: tuple[str, ...], answers: Sequence[str], locale: str
) -> Belief:
    """Rule out each label for which an answer would have been right. The rest become likelier."""
    left, ruled_out = np.zeros_like(belief), 0.0
    for number in np.argsort(-belief, kind="stable")[:IN_MIND]:
        if any(_names(answer, labels[number], locale) for answer in answers):
            ruled_out += float(belief[number])
        else:
            left[number] = belief[number]
    return left / max(1 - ruled_out, float(left.sum()), 1e-9)


@lru_cache(maxsize=4096)
def _names(answer: str, label: str, locale: str) -> bool:
    word = vocabulary.find(label, locale)
    accepted = (word.en, word.fr, *word.en_accepted, *word.fr_accepted) if word else ()
    return _matcher().matches(answer, (label, *accepted))


@cache
def _matcher() -> Matcher:
    return Matcher(label for locale in vocabulary.LOCALES for label in vocabulary.labels(locale))
