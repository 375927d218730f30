"""What is learned from a generated card: by the tagger each piece's tag, by the parser each step."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from random import Random

from emptyseat.engine.diego.expression import Value, evaluate
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.lexicon import FIRST_FORM
from emptyseat.models.diego.reader.meaning import unreadable
from emptyseat.models.diego.reader.operations import REFUSE, SHIFT, operate
from emptyseat.models.diego.reader.parser import tree_of
from emptyseat.models.diego.reader.pieces import Piece, normalise, split
from emptyseat.models.diego.reader.stack import Sight, Stack, sights_ahead
from emptyseat.models.diego.reader.tags import WORD
from emptyseat.models.diego.reader.tokens import Sense, Token, tokens_of
from emptyseat.training.diego.generator.cards import MOST_DIGITS, split_of, training_cards
from emptyseat.training.diego.generator.marks import Join, Marks, without_joins
from emptyseat.training.diego.generator.no_numbers import no_number
from emptyseat.training.diego.generator.pen import Pen
from emptyseat.training.diego.generator.slips import with_slips

_SLIPS, _NO_NUMBERS = 0.6, 0.2


@dataclass(frozen=True, slots=True)
class TaggedCard:
    pieces: list[Piece]
    tags: list[str]
    locale: str


@dataclass(slots=True)
class ParsedCard:
    """`steps` are what the parser saw and should do. `phrases` has each operation with its phrase."""

    steps: list[tuple[Sight, str]] = field(default_factory=list)
    phrases: list[tuple[str, str]] = field(default_factory=list)
    value: Value | None = None


def tagged(marks: Marks, locale: str) -> TaggedCard:
    texts = [normalise(text) for text, _ in marks]
    ends = list(accumulate(map(len, texts)))
    pieces = split("".join(texts))
    tags = [marks[bisect_right(ends, piece.start)][1] for piece in pieces]
    return TaggedCard(pieces, [WORD if tag in ("and", "join") else tag for tag in tags], locale)


def parsed(marks: Marks) -> ParsedCard:
    """Raises an `InputError` where an operation refuses its operands."""
    card = tagged(marks, "")
    words = [piece.text.lower() for piece in card.pieces]
    senses = [
        Sense(tag, FIRST_FORM.get(word, word) * (tag == WORD))
        for word, tag in zip(words, card.tags, strict=True)
    ]
    tokens = tokens_of(card.pieces, senses)
    starts = [token.start for token in tokens]
    ends = accumulate(len(normalise(text)) for text, _ in marks)
    joins = [
        (bisect_right(starts, end - 1), Join.of(tag))
        for end, (text, tag) in zip(ends, marks, strict=True)
        if not text
    ]
    return replayed(tokens, joins)


def replayed(tokens: Sequence[Token], joins: Sequence[tuple[int, Join]]) -> ParsedCard:
    """Each join is made once its count of tokens has been read."""
    card, stack, ahead = ParsedCard(), Stack(), sights_ahead(tokens)
    for read, join in joins:
        while stack.at < read:
            if stack.top:
                card.steps.append((stack.sight(ahead), SHIFT))
            stack = stack.shifted(tokens[stack.at])
        card.steps.append((stack.sight(ahead), join.operation))
        if join.operation == REFUSE:
            return card
        spans = stack.spans(join.operands)
        if not spans or join.lead > len(spans[0].before):  # as where `2,5(3)` was meant as a product
            raise unreadable()
        card.phrases.append((join.operation, " ".join(stack.phrase(spans, join.lead))))
        stack = stack.joined(
            spans[0], join.lead, operate(join.operation, [span.meaning for span in spans])[0]
        )
    meaning = (stack if joins else stack.shifted(tokens[0])).whole(len(tokens))
    if not meaning:
        raise unreadable()
    tree = tree_of(meaning)
    with suppress(InputError):  # `√(9 + 1)` has no value, and is joined like any other
        card.value = evaluate(tree)
    return card


def training_examples(rng: Random, left_out: Collection[str] = ()) -> Iterator[tuple[ParsedCard, Marks, Pen]]:
    """Of the families that training may see."""
    for marks, pen in training_cards(rng, left_out):
        try:
            card = parsed(marks)
        except InputError:
            continue
        if not isinstance(card.value, Fraction) or split_of(card.value) == "train":
            yield card, without_joins(marks), pen


def for_tagger(cards: Sequence[tuple[Marks, Pen]]) -> list[TaggedCard]:
    """With slips, and some of them spoilt so that they are no number."""
    spoilt = (
        tagged(
            no_number(pen, marks, other) if pen.chance(_NO_NUMBERS) else with_slips(marks, pen, _SLIPS),
            pen.locale,
        )
        for (marks, pen), (other, _) in zip(cards, [*cards[1:], cards[0]], strict=True)
    )
    return [card for card in spoilt if longest_number(card.pieces, card.tags) <= MOST_DIGITS]


def longest_number(pieces: list[Piece], tags: list[str]) -> int:
    longest = size = 0
    for piece, tag in zip(pieces, tags, strict=True):
        if piece.kind == "digits" or tag in ("letter_o", "letter_l"):
            size += len(piece.text)
        elif tag not in ("point", "group") and piece.text != "\\!":
            size = 0
        longest = max(longest, size)
    return longest
