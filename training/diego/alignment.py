"""Tags for a user's own cards, worked out from their pairs.

Where one card of a true pair has a known value, the other card's new word must play the role that gives
it the same value. So `zwei` is learned from `zwei tiers = 2/3`, and nobody has to tag anything.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from emptyseat.data.diego.pair_files import Pair
from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import MAX_LENGTH, Value, evaluate
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import Checker
from emptyseat.models.diego.reader.compose import compose
from emptyseat.models.diego.reader.pieces import COPIED_KINDS, shape
from emptyseat.models.diego.reader.set_phrases import pieces_of
from emptyseat.models.diego.reader.tags import COPY_TAGS, TAG_INDEX, TAGS
from emptyseat.training.diego.generator.cards import TaggedCard

_ROLES = [tag for tag in TAGS if tag not in (*COPY_TAGS, "unknown")]
_MOST_PIECES_TRIED = 3
_ROUNDS = 3


def align(pairs: Sequence[Pair], checker: Checker) -> tuple[list[TaggedCard], list[TaggedCard]]:
    """The cards that the checker already reads well, and those that teach it something."""
    known, waiting = [], []
    for (text, locale), value in dict(_valued_cards(pairs, checker)).items():
        if len(text) <= MAX_LENGTH and (pieces := pieces_of(text)):
            odds = checker.reader.probabilities(pieces, locale)
            card = TaggedCard(pieces, [TAGS[index] for index in odds.argmax(axis=1)], locale)
            if _is_worth(card, value):
                known.append(card)
            else:
                waiting.append((card, value, odds))
    taught = []
    for _ in range(_ROUNDS):
        # A card with two new words waits until other cards have settled one of them.
        mends = [
            list(_mends(card, value, odds.max(axis=1).argsort().tolist())) for card, value, odds in waiting
        ]
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for (card, _, _), found in zip(waiting, mends, strict=True):
            for at, tag in found:
                votes[shape(card.pieces[at])][tag] += 1
        roles, left = {}, []
        for (card, value, odds), found in zip(waiting, mends, strict=True):
            ranked = [
                (votes[shape(card.pieces[at])][tag], odds[at, TAG_INDEX[tag]], at, tag) for at, tag in found
            ]
            if ranked:
                *_, at, tag = max(ranked)
                roles[shape(card.pieces[at])] = tag
                taught.append(_with_tag(card, at, tag))
            else:
                left.append((card, value, odds))
        waiting = []
        for card, value, odds in left:
            tags = [roles.get(shape(piece), tag) for piece, tag in zip(card.pieces, card.tags, strict=True)]
            if _is_worth(mended := replace(card, tags=tags), value):
                taught.append(mended)
            elif tags != card.tags:
                waiting.append((mended, value, odds))
    return known, taught


def _valued_cards(pairs: Sequence[Pair], checker: Checker) -> Iterator[tuple[tuple[str, str], Value]]:
    """Each card whose partner has one sure value. The referee's word counts first."""
    for pair in filter(lambda pair: pair.same, pairs):
        readings = [_sure_value(card, pair.locale, checker) for card in (pair.a, pair.b)]
        values = [reading for reading in readings if reading]
        if values and all(isinstance(value, Fraction) for _, value in values):
            _, value = max(values)
            for card, reading in zip((pair.a, pair.b), readings, strict=True):
                # A pair that the referee knows to be false is a mistake in the file: it teaches nothing.
                if not reading or reading[0] < 1 or reading[1] == value:
                    yield (card, pair.locale), value


def _sure_value(card: str, locale: str, checker: Checker) -> tuple[float, Value] | None:
    with suppress(InputError):
        return 1.0, referee.read(card, locale).value
    with suppress(InputError):
        best = checker.read(card, locale)[0]
        if best.probability > 0.9:
            return min(best.probability, 0.999999), best.value
    return None


def _mends(card: TaggedCard, value: Value, least_sure_first: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Each change of one tag that gives the card its value."""
    unknown = [at for at, tag in enumerate(card.tags) if tag == "unknown" and not card.pieces[at].role]
    doubtful = [at for at in least_sure_first if card.pieces[at].kind not in COPIED_KINDS][
        :_MOST_PIECES_TRIED
    ]
    for at in (unknown or doubtful) if len(unknown) < 2 else ():
        yield from ((at, tag) for tag in _ROLES if _is_worth(_with_tag(card, at, tag), value))


def _with_tag(card: TaggedCard, at: int, tag: str) -> TaggedCard:
    return replace(card, tags=[*card.tags[:at], tag, *card.tags[at + 1 :]])


def _is_worth(card: TaggedCard, value: Value) -> bool:
    try:
        return evaluate(compose(card.pieces, card.tags)) == value
    except InputError:
        return False
