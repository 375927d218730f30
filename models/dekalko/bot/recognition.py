"""What a bot makes of a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from emptyseat.data.dekalko import vocabulary
from emptyseat.engine.dekalko.matching import Matcher
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory
from emptyseat.models.dekalko.drawing import Strokes
from emptyseat.models.dekalko.guesser.embedding_cache import embedded, trusted
from emptyseat.models.dekalko.guesser.guesser import Guesser

Belief = NDArray[np.float64]  # a probability for each label; what is missing from 1 is "none of these"
IN_MIND = 12  # the likeliest labels, among which a bot looks for its answer


@dataclass(frozen=True)
class Sight:
    """A guesser, the labels that it chooses among, and how much it remembers of the deck."""

    guesser: Guesser
    labels: tuple[str, ...]
    memory: DeckMemory | None = None
    memory_weight: float = 0
    on_disk: bool = False

    def belief(self, drawing: Strokes) -> Belief:
        if not drawing:
            return np.zeros(len(self.labels))
        beliefs = trusted(self.guesser, [drawing], self.labels, on_disk=self.on_disk)
        if self.memory is not None and self.memory.labels:
            embeddings = embedded(self.guesser, [drawing], on_disk=self.on_disk)
            beliefs = self.memory.recall(beliefs, embeddings, self.labels, self.memory_weight)
        return np.asarray(beliefs[0], np.float64)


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
