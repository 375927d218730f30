"""A card half read: its spans so far, the words that wait between them, and what the network sees."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from emptyseat.models.diego.reader.meaning import Meaning
from emptyseat.models.diego.reader.tokens import Token, traits_of

SLOT = "_"
Phrase = tuple[str, ...]
"""The words and signs that ask for an operation, with `SLOT` for each operand."""
Sight = tuple[str, ...]
"""What the network sees: for each place that it looks at, some traits with spaces between them."""

_SPANS_SEEN, _WORDS_SEEN, _TOKENS_AHEAD = 3, 3, 6
_RUN_PLACES = _WORDS_SEEN + 1
_STACK_PLACES = _SPANS_SEEN * (1 + _RUN_PLACES)
PLACES_SEEN = _RUN_PLACES + _STACK_PLACES + _TOKENS_AHEAD + 2
_NO_WORDS = ("",) * _RUN_PLACES


class Span(NamedTuple):
    """`before` are the words that wait in front of it, and `below` is the span in front of those."""

    meaning: Meaning
    tie: str
    before: tuple[Token, ...]
    below: "Span | None"
    sight: Sight


class Stack(NamedTuple):
    """`at` tokens have been read. `words` wait after the last span."""

    at: int = 0
    top: Span | None = None
    words: tuple[Token, ...] = ()

    def shifted(self, token: Token) -> "Stack":
        if token.meaning is None:
            return Stack(self.at + 1, self.top, (*self.words, token))
        return Stack(self.at + 1, _span(token.meaning, token.traits, token.tie, self.words, self.top))

    def spans(self, count: int) -> list[Span] | None:
        """The last spans, in the order of the text."""
        spans, span = [], self.top
        for _ in range(count):
            if span is None:
                return None
            spans.append(span)
            span = span.below
        return spans[::-1]

    def phrase(self, spans: Sequence[Span], lead: int) -> Phrase:
        """Of the last spans, with `lead` of the words in front of them."""
        before = spans[0].before
        symbols = [word.symbol for word in before[len(before) - lead :]]
        for span in spans[1:]:
            symbols += SLOT, *(word.symbol for word in span.before)
        return (*symbols, SLOT, *(word.symbol for word in self.words))

    def joined(self, first: Span, lead: int, meaning: Meaning) -> "Stack":
        """With one span in place of all from `first` on."""
        kept = len(first.before) - lead
        tie = first.before[kept].tie if lead else first.tie
        if lead and meaning.kind in ("result", "root", "quotient") and first.before[kept].symbol.isalpha():
            meaning = replace(meaning, named=True)
        return Stack(self.at, _span(meaning, traits_of(meaning, tie), tie, first.before[:kept], first.below))

    def sight(self, ahead: Sequence[Sight]) -> Sight:
        assert self.top
        return (*_words_seen(self.words), *self.top.sight, *ahead[self.at])

    def whole(self, tokens: int) -> Meaning | None:
        """The card's meaning, once one span holds all its tokens."""
        top = self.top
        return (
            top.meaning if top and self.at == tokens and not (self.words or top.before or top.below) else None
        )


def nearest_places(sight: Sight) -> Sight:
    """The last word, the last span, the word in front of that span, and the next token."""
    return sight[0], sight[_RUN_PLACES], sight[_RUN_PLACES + 1], sight[_RUN_PLACES + _STACK_PLACES]


def sights_ahead(tokens: Sequence[Token]) -> list[Sight]:
    """From each place: the next tokens, the next word and how often it recurs, and the last token."""
    traits = [token.traits for token in tokens] + [""] * _TOKENS_AHEAD
    sights: list[Sight] = [("",) * (_TOKENS_AHEAD + 2)]
    to_come: Counter[str] = Counter()
    next_word = ""
    for at in reversed(range(len(tokens))):
        if symbol := tokens[at].symbol:
            to_come[symbol] += 1
            next_word = f"{symbol} times:{min(to_come[symbol], 3)}"
        sights.append((*traits[at : at + _TOKENS_AHEAD], next_word, tokens[-1].traits))
    return sights[::-1]


def _span(meaning: Meaning, traits: str, tie: str, before: tuple[Token, ...], below: Span | None) -> Span:
    deeper = below.sight if below else ("",) * _STACK_PLACES
    return Span(meaning, tie, before, below, (traits, *_words_seen(before), *deeper)[:_STACK_PLACES])


def _words_seen(words: Sequence[Token]) -> Sight:
    """The last few one by one, nearest first, and some more in no order."""
    if not words:
        return _NO_WORDS
    nearest = [word.traits for word in words[: -_WORDS_SEEN - 1 : -1]]
    further = " ".join(word.symbol for word in words[-_WORDS_SEEN - 4 : -_WORDS_SEEN])
    return (*nearest, *_NO_WORDS[len(nearest) + 1 :], further)
