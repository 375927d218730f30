"""The phrases that training showed for each operation. Spans join only by one of them, or one near."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from emptyseat.models.diego.reader.operations import OPERANDS, REVERSED
from emptyseat.models.diego.reader.stack import SLOT, Phrase, Span, Stack

LONGEST_LEAD = 10
_SHORTEST_TELLING_WORD = 4


class Match(NamedTuple):
    """`lead` counts the phrase's words in front of the first span."""

    spans: Sequence[Span]
    lead: int
    is_known: bool = True


def _is_small_word(word: str) -> bool:
    return word.isalpha() and len(word) <= _SHORTEST_TELLING_WORD


class KnownPhrases:
    def __init__(self, by_operation: Mapping[str, Iterable[str]]) -> None:
        self._phrases = {
            name: {tuple(one.split()) for one in by_operation.get(name, ())} for name in OPERANDS
        }
        uses: dict[str, set[str]] = defaultdict(set)
        for name, phrases in self._phrases.items():
            for word in {word for phrase in phrases for word in phrase} - {SLOT}:
                uses[word].add(name.removesuffix(REVERSED))
        self.words = frozenset(uses)
        # A word that only one operation has, such as `somme`.
        self._telling = {word for word in uses if len(uses[word]) == 1 and word.isalpha()}
        self._telling -= {word for word in uses if len(word) < _SHORTEST_TELLING_WORD}

    def match(self, operation: str, stack: Stack) -> Match | None:
        """The longest known phrase that ends the stack."""
        return next(
            (way for way, phrase in self._ways(operation, stack) if phrase in self._phrases[operation]), None
        )

    def near_match(self, operation: str, stack: Stack) -> Match | None:
        """A phrase one small word away from a known one, with the same telling word: `le triple à 1`."""
        for way, phrase in self._ways(operation, stack):
            if not (telling := self._telling.intersection(phrase)):
                continue
            near = process.extract(
                phrase, self._phrases[operation], scorer=Levenshtein.distance, score_cutoff=1, limit=None
            )
            for known, _, _ in near:
                changed = set(phrase).symmetric_difference(known)
                if (
                    known.count(SLOT) == len(way.spans)
                    and telling <= set(known)
                    and all(map(_is_small_word, changed))
                ):
                    return way._replace(is_known=False)
        return None

    def _ways(self, operation: str, stack: Stack) -> Iterable[tuple[Match, Phrase]]:
        for count in OPERANDS[operation][::-1]:
            if spans := stack.spans(count):
                for lead in range(min(len(spans[0].before), LONGEST_LEAD), -1, -1):
                    yield Match(spans, lead), stack.phrase(spans, lead)
