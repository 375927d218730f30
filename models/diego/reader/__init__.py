"""How the learned checker reads one card.

The text is cut into pieces. The tagger says what each piece is, the parser says which spans join and by which
operation, and exact arithmetic values the tree.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from emptyseat.engine.diego.expression import Value
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.engine.diego.two_readings import spellings
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.reader.meaning import unreadable
from emptyseat.models.diego.reader.parser import Candidate, Scorer, parse, shares
from emptyseat.models.diego.reader.phrases import KnownPhrases
from emptyseat.models.diego.reader.pieces import Piece, pieces_of
from emptyseat.models.diego.reader.tagger import Floats
from emptyseat.models.diego.reader.tokens import tokens_of
from emptyseat.models.diego.reader.vocabulary import Vocabulary

# A card is refused when its readings are together less likely than this.
_LEAST_READABLE = 0.4
# A tagging that makes no number keeps this share of its weight, as a doubt on the others.
_STILL_POSSIBLE = 0.1


@dataclass(frozen=True)
class Reader:
    tagger: Callable[[Sequence[Piece], str], Floats]
    vocabulary: Vocabulary
    scorer: Scorer
    phrases: KnownPhrases

    def read(self, text: str, locale: str | None) -> tuple[Candidate, ...]:
        """The card's values, likeliest first. No locale means either."""
        ways, errors = [], []
        for spelling in spellings(text, locale):
            try:
                ways.append(self._read_spelling(spelling, LOCALES if locale is None else (locale,)))
            except InputError as error:
                if isinstance(error, LimitError) and not ways:
                    raise
                errors.append(error)
        if not ways:
            raise errors[0]
        return _merged(
            one for way, share in zip(ways, shares(len(ways)), strict=True) for one in _times(way, share)
        )

    def _read_spelling(self, text: str, locales: Sequence[str]) -> list[Candidate]:
        pieces = self.vocabulary.parted(pieces_of(text), own=True)
        if not pieces:
            raise unreadable("it is empty")
        try:
            return self._read_pieces(pieces, locales)
        except InputError as error:
            parted = self.vocabulary.parted(pieces, own=False)
            if isinstance(error, LimitError) or parted == pieces:
                raise
        return self._read_pieces(parted, locales)

    def _read_pieces(self, pieces: Sequence[Piece], locales: Sequence[str]) -> list[Candidate]:
        found: list[Candidate] = []
        errors, ruled_out = [], 0.0
        for locale in locales:
            for probability, senses in self.vocabulary.taggings(pieces, self.tagger(pieces, locale)):
                try:
                    readings = parse(tokens_of(pieces, senses), self.scorer, self.phrases)
                    found += _times(readings, probability / len(locales))
                except InputError as error:
                    if isinstance(error, LimitError) and not found:
                        raise
                    errors.append(error)
                    ruled_out += probability / len(locales) * (1 - _STILL_POSSIBLE)
        found = _times(found, 1 / (1 - min(ruled_out, 1 - _STILL_POSSIBLE)))
        total = sum(candidate.probability for candidate in found)
        if total < _LEAST_READABLE:
            raise errors[0] if errors else unreadable()
        # A slip that is as near to two words counts in full for each.
        return _times(found, 1 / max(total, 1))


def _times(candidates: Iterable[Candidate], share: float) -> list[Candidate]:
    return [Candidate(one.tree, one.value, one.probability * share) for one in candidates]


def _merged(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    found: dict[Value, Candidate] = {}
    for candidate in candidates:
        known = found.get(candidate.value)
        found[candidate.value] = (
            replace(known, probability=known.probability + candidate.probability) if known else candidate
        )
    return tuple(sorted(found.values(), key=lambda candidate: -candidate.probability))
