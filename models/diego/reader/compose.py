"""Tagged pieces composed into a tree. A tagging that makes no number is refused here."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from emptyseat.engine.diego.expression import Between, Tree
from emptyseat.engine.diego.two_readings import as_percent_change
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.reader.calculations import expression, places_of_and
from emptyseat.models.diego.reader.choices import Choices
from emptyseat.models.diego.reader.pieces import Piece
from emptyseat.models.diego.reader.shared_units import with_shared_unit
from emptyseat.models.diego.reader.tokens import Token, tokens_of, unreadable

_RISING, _FALLING = ("less", "at_most"), ("greater", "at_least")
_MOST_CHOICES = 4


def compose(pieces: Sequence[Piece], tags: Sequence[str]) -> Tree:
    """The usual reading."""
    return _card(_unwrapped(tokens_of(pieces, tags)), Choices())


def every_reading(pieces: Sequence[Piece], tags: Sequence[str]) -> list[Tree]:
    """The usual reading, then one for each place where the card can be read in another way."""
    tokens, usual = _unwrapped(tokens_of(pieces, tags)), Choices()
    trees = [_card(tokens, usual)]
    if len(usual.met) > _MOST_CHOICES:
        raise InputError("ambiguous_card", "its words can be grouped in too many ways; add brackets")
    if (changed := as_percent_change(trees[0])) is not trees[0]:
        trees.append(changed)
    for place in usual.met:
        with suppress(InputError):
            trees.append(_card(tokens, Choices(place)))
    return trees


def _card(tokens: Sequence[Token], choices: Choices) -> Tree:
    tags = [token.tag for token in tokens]
    if not tags:
        raise unreadable("it holds no number")
    if "slot" in tags:
        return _inequality(tokens, tags.index("slot"), choices)
    if "separator" in tags:
        return _bracketed_interval(tokens, tags.index("separator"), choices)
    if tags[0] in ("between", *_RISING, *_FALLING):
        return _interval_in_words(tokens, choices)
    return expression(tokens, choices)


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """Without brackets around the whole card, as in `\\boxed{…}`, unless they are an interval's."""
    if len(tokens) < 3 or (tokens[0].text != "{" and any(token.tag == "separator" for token in tokens)):
        return tokens
    depths = list(accumulate((token.tag == "open") - (token.tag == "close") for token in tokens))
    return tokens[1:-1] if min(depths[:-1]) > 0 and depths[-1] == 0 else tokens


def _inequality(tokens: Sequence[Token], slot: int, choices: Choices) -> Between:
    if not 1 < slot < len(tokens) - 2:
        raise unreadable("an interval needs two ends")
    first, second = tokens[: slot - 1], tokens[slot + 2 :]
    before, after = tokens[slot - 1].tag, tokens[slot + 1].tag
    if before in _RISING and after in _RISING:
        return _between(first, second, before == "at_most", after == "at_most", choices)
    if before in _FALLING and after in _FALLING:
        return _between(second, first, after == "at_least", before == "at_least", choices)
    raise unreadable()


def _bracketed_interval(tokens: Sequence[Token], separator: int, choices: Choices) -> Between:
    first, last = tokens[0].tag, tokens[-1].tag
    squares = ("left_square", "right_square")
    if first not in ("open", *squares) or last not in ("close", *squares) or tokens[0].text[-1] == "{":
        raise unreadable()
    low, high = tokens[1:separator], tokens[separator + 1 : -1]
    return _between(low, high, first == "left_square", last == "right_square", choices)


def _interval_in_words(tokens: Sequence[Token], choices: Choices) -> Between:
    """`entre 1 et 2 inclus`, `more than 1 and less than 2`."""
    head, closed = tokens[0].tag, tokens[0].tag == "between" and tokens[-1].tag == "included"
    body = tokens[1 : len(tokens) - closed]
    for end, start in places_of_and(body):
        left, right, link = body[:end], body[start:], body[start].tag
        try:
            if head == "between" and body[end].tag != "by":
                return _between(left, right, closed, closed, choices)
            if head in _FALLING and link in _RISING:
                return _between(left, right[1:], head == "at_least", link == "at_most", choices)
            if head in _RISING and link in _FALLING:
                return _between(right[1:], left, link == "at_least", head == "at_most", choices)
        except LimitError:
            raise
        except InputError:
            continue
    raise unreadable("it needs two numbers")


def _between(
    first: Sequence[Token], second: Sequence[Token], holds_low: bool, holds_high: bool, choices: Choices
) -> Between:
    low, high = expression(first, choices, lists=2), expression(second, choices, lists=2)
    shared = with_shared_unit(first, low, second, high)
    if shared and (shared.is_sure or shared.is_usual != choices.takes_other(second[0])):
        low = shared.low
    return Between(low, high, holds_low, holds_high)
