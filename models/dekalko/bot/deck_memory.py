"""Deck memory: a bot knows its own tracings of the cards whose name no stranger could know, such as `Mémé`.

It is never told which card was dealt. Any other card it must name as a stranger would, whoever traced it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from emptyseat.data.dekalko.deck import built_in_deck
from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.data.dekalko.vocabulary import LOCALES
from emptyseat.data.dekalko.word_lists import frequency
from emptyseat.engine.dekalko.answers.grammar import RELATIVES
from emptyseat.engine.dekalko.answers.words import words_of
from emptyseat.engine.yielding import giving_way
from emptyseat.models.dekalko.drawing import Strokes, first_part
from emptyseat.models.dekalko.guesser.embedding_cache import embedded
from emptyseat.models.dekalko.guesser.encoder import Vectors, unit
from emptyseat.models.dekalko.guesser.guesser import Guesser, softmax
from emptyseat.models.dekalko.polylines import line_length, resampled
from emptyseat.models.dekalko.tracer.card_study import trial_drawings
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours

_STARTS = 3
_USUAL_TRACINGS = 16
# Fitted by benchmarks/dekalko_memory.py, on pictures that are in no deck.
_SHARPNESS = 46.0
_LEAST_LIKENESS = 0.75


def needs_memory(names: Iterable[str]) -> bool:
    """No name of a card speaks of a known thing (`le chat de Léa`), or is a common noun (`trampoline`)."""
    return not any(map(_is_everyday, names))


def rehearsals(guesser: Guesser, contours: Contours) -> Vectors:
    """The remembered tracings of a card: the tracer's trials, and outlines begun here and there."""
    longest = max(contours.outline, key=line_length)
    loop = resampled(longest, max(line_length(longest), 1) / 200)
    begun = [np.roll(loop, -start * len(loop) // _STARTS, axis=0) for start in range(_STARTS)]
    unfinished = [first_part([line], 0.75) for line in begun]
    return np.vstack(
        [embedded(guesser, some, on_disk=True) for some in (trial_drawings(contours), unfinished)]
    )


class DeckMemory:
    """`cards` holds the label and contours of each card to remember."""

    def __init__(self, guesser: Guesser, cards: Sequence[tuple[str, Contours]]) -> None:
        self._guesser = guesser
        traceable = [(label, contours) for label, contours in cards if contours.outline]
        self.labels = tuple(label for label, _ in traceable)
        self._rehearsals = np.array(
            [self._centred(rehearsals(guesser, contours)) for _, contours in giving_way(traceable)],
            np.float32,
        )

    def likeness(self, embeddings: Vectors) -> Vectors:
        """For each drawing and remembered card, the similarity of the nearest rehearsal."""
        return np.asarray((self._rehearsals @ self._centred(embeddings).T).max(axis=1).T)

    def probabilities(
        self, drawings: Sequence[Strokes], labels: Sequence[str], weight: float = 1.0
    ) -> Vectors:
        """As `Guesser.trusted`, with memory counting for `weight`, from 0 to 1."""
        return self.beliefs(self._guesser.embed(drawings), labels, weight)

    def beliefs(self, embeddings: Vectors, labels: Sequence[str], weight: float) -> Vectors:
        return self.recall(self._guesser.trusted(embeddings, labels), embeddings, labels, weight)

    def recall(
        self, as_a_stranger: Vectors, embeddings: Vectors, labels: Sequence[str], weight: float
    ) -> Vectors:
        """A card that is recognised takes its share from all other labels alike, so it reorders none."""
        if not self.labels:
            return as_a_stranger
        is_named = np.array(self.labels, object)[:, None] == np.array(labels, object)
        recognised = weight * recognition(self.likeness(embeddings))[:, :-1] @ is_named
        return np.asarray(recognised + (1 - recognised.sum(axis=1, keepdims=True)).clip(0) * as_a_stranger)

    def _centred(self, embeddings: Vectors) -> Vectors:
        """To some guessers all line drawings look alike. Without what they share, one threshold suits all."""
        return unit(embeddings - _mean_tracing(self._guesser))


def recognition(likeness: Vectors, sharpness: float = _SHARPNESS, least: float = _LEAST_LIKENESS) -> Vectors:
    """For each drawing, the probability of each remembered card, then that of none."""
    return softmax(np.pad(sharpness * (likeness - least), ((0, 0), (0, 1))))


@lru_cache(maxsize=4)
def _mean_tracing(guesser: Guesser) -> Vectors:
    cards = built_in_deck("illustrations").cards
    sample = cards[:: max(1, len(cards) // _USUAL_TRACINGS)][:_USUAL_TRACINGS]
    tracings = [card_contours(card).plain(8 * (number % 2)) for number, card in enumerate(sample)]
    return np.asarray(embedded(guesser, tracings, on_disk=True).mean(axis=0))


def _is_everyday(name: str) -> bool:
    if matcher_for().thing_shown(dict.fromkeys(LOCALES, name)) is not None:
        return True
    words = words_of(name)
    is_common_noun = name.islower() and RELATIVES.isdisjoint(words)
    return is_common_noun and any(all(frequency(word, locale) for word in words) for locale in LOCALES)
