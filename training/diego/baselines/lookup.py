"""The checker with a table of counts in place of each network, which shows what the networks add."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from emptyseat.data.diego.checker_folder import BUILT_IN
from emptyseat.models.diego.checker import Checker, read_compatible
from emptyseat.models.diego.reader.operations import ACTIONS
from emptyseat.models.diego.reader.pieces import Piece, shape
from emptyseat.models.diego.reader.stack import Sight, nearest_places
from emptyseat.models.diego.reader.tagger import Floats
from emptyseat.models.diego.reader.tags import TAGS
from emptyseat.training.diego.examples import for_tagger, training_examples


class _Table:
    """What usually goes with the first key that has been seen."""

    def __init__(self, answers: Sequence[str]) -> None:
        self._index = {answer: index for index, answer in enumerate(answers)}
        self._counts: dict[Hashable, Floats] = defaultdict(lambda: np.zeros(len(answers), np.float32))

    def count(self, keys: Sequence[Hashable], answer: str) -> None:
        for key in keys:
            self._counts[key][self._index[answer]] += 1

    def odds(self, keys: Sequence[Hashable]) -> Floats:
        counts = next(self._counts[key] for key in keys if key in self._counts)
        return np.asarray(counts / counts.sum(), np.float32)


def _of_piece(piece: Piece, locale: str) -> list[Hashable]:
    return [(shape(piece), locale), piece.kind, ()]


def _of_step(sight: Sight) -> list[Hashable]:
    """The last span with the word on each side of it, and the next token; then less and less of each."""
    after, span, before, ahead = nearest_places(sight)
    kinds = [traits.partition(" ")[0] for traits in (after, span, before, ahead)]
    return [
        (after, span, before, ahead),
        tuple(kinds),
        (kinds[0], kinds[2], kinds[3]),
        (kinds[0], kinds[2]),
        (),
    ]


def lookup_checker(cards: int = 30_000) -> Checker:
    examples = list(islice(training_examples(Random("lookup")), cards))
    tags, actions = _Table(TAGS), _Table(ACTIONS)
    for card in for_tagger([(marks, pen) for _, marks, pen in examples]):
        for piece, tag in zip(card.pieces, card.tags, strict=True):
            tags.count(_of_piece(piece, card.locale), tag)
    for parsed, _, _ in examples:
        for sight, action in parsed.steps:
            actions.count(_of_step(sight), action)
    checker = Checker(read_compatible(BUILT_IN), cached_cards=0)
    checker.reader = replace(
        checker.reader,
        tagger=lambda pieces, locale: np.stack([tags.odds(_of_piece(piece, locale)) for piece in pieces]),
        scorer=lambda sight: actions.odds(_of_step(sight)),
    )
    return checker
