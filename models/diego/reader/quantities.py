"""One quantity in words and digits: `2 3/4`, `un et demi`, `2 unités et 5 centièmes`, `half a dozen`."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from emptyseat.engine.diego.expression import (
    Expression,
    Mixed,
    Number,
    Operation,
    calculate,
    continued,
    fraction,
    integer,
)
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader import numerals
from emptyseat.models.diego.reader.choices import Choices
from emptyseat.models.diego.reader.numerals import scale_of, whole_of
from emptyseat.models.diego.reader.tags import CARDINALS, DENOMINATORS, PLACES
from emptyseat.models.diego.reader.tokens import Token, unreadable

_COUNTING = {*CARDINALS, "number", "point"}
_ONE, _HALF = Fraction(1), Fraction(1, 2)
# Nothing more of a quantity can follow: the common case, which needs no search.
_AFTER_PLAIN_NUMBER = {"plus", "minus", "times", "divide", "close", "end"}
_END = Token("end", "")


class Term(NamedTuple):
    """`unit` is what it counts: 10 for `3 dizaines`, 1/4 for `trois quarts`, 1000 for `deux mille`."""

    kind: Literal["count", "place", "fraction"]
    value: Expression
    unit: Fraction


class QuantityReader:
    """`lists` counts the open lists, as in `la somme de … et …`: there an `and` parts two numbers."""

    def __init__(self, tokens: Sequence[Token], choices: Choices, lists: int = 0) -> None:
        self.tokens = tokens
        self.choices = choices
        self.lists = lists
        self.at = 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead] if self.at + ahead < len(self.tokens) else _END

    def tags_ahead(self, count: int) -> list[str]:
        return [self.peek(ahead).tag for ahead in range(count)]

    def take(self, *tags: str) -> str:
        tag = self.peek().tag
        if tag not in tags:
            return ""
        self.at += 1
        return tag

    def quantity(self, alone: bool = False) -> Expression:
        """With `alone`, as under a fraction bar, nothing is added on to the first term."""
        last = self.term()
        if last is None:
            raise unreadable()
        if self.peek().tag in _AFTER_PLAIN_NUMBER:
            return last.value
        total = last.value
        while not alone and (term := self.added_term(last)):
            total, last = self.one_numerator(last, term) or _plus(total, term.value), term
        if last.kind == "fraction" and self.starts_multiplier() and (multiplier := self.term()):
            return Operation("×", total, multiplier.value)
        is_count = last.kind == "fraction" and (total is not last.value or self.peek(-1).tag == "half")
        unit = self.unit_of_fraction() if is_count else None
        return Operation("×", total, unit) if unit else total

    def unit_of_fraction(self) -> Expression | None:
        """The `tenths` of `one and a half tenths`, the `quart` of `un demi-quart`."""
        bottom = DENOMINATORS.get(self.peek().tag, 0)
        if bottom < 3:
            return None
        self.at += 1
        return fraction(1, bottom)

    def one_numerator(self, first: Term, second: Term) -> Expression | None:
        """`a hundred and thirty fifths` is 130/5: a mixed number's fraction is less than one."""
        whole, is_spoken = whole_of(first.value), self.tokens[self.at - 1].tag in DENOMINATORS
        if first.kind != "count" or not (whole and is_spoken and isinstance(second.value, Operation)):
            return None
        top = whole_of(second.value.left) or 0
        return (
            Operation("/", integer(whole + top), second.value.right)
            if 1 / second.unit <= top < first.unit
            else None
        )

    def starts_multiplier(self) -> bool:
        """`un demi-million`, `half a dozen`, `two and a half thousand`."""
        token = self.peek(1) if self.peek().tag == "a" else self.peek()
        halved = self.peek().tag == "a" and token.tag in DENOMINATORS
        return bool(scale_of(token)) or token.tag in PLACES or halved

    def added_term(self, last: Term) -> Term | None:
        start = self.at
        with_and = bool(self.take("and"))
        first = self.peek()
        term = (self.fraction_in_signs() or self.term()) if with_and or first.tag != "a" else None
        if term and self.is_of_unit(last, term, first, with_and):
            unit = fraction(last.unit.numerator, last.unit.denominator)
            return Term("fraction", Operation("×", term.value, unit), term.unit * last.unit)
        if term and self.can_follow(last, term, with_and):
            return term
        self.at = start
        return None

    def is_of_unit(self, last: Term, term: Term, first: Token, with_and: bool) -> bool:
        """Whether a fraction is of the unit before it: `un million et quart`, `3 dixièmes et demi`."""
        if term.kind != "fraction" or last.unit == 1:
            return False
        if term.unit.denominator % 10 == 0:  # `a million and a tenth`
            return last.unit >= 10**6 and self.choices.takes_other(first)
        if not isinstance(term.value, Operation) or calculate(term.value) >= 1:
            return False
        is_bare = first.tag in ("half", "quarter")
        if last.kind == "fraction":
            is_decimal_place = last.unit.denominator % 10 == 0
            if is_bare or (is_decimal_place and term.unit == _HALF):
                return with_and or is_decimal_place
            is_idiom = with_and and (is_decimal_place or (first.tag == "a" and term.unit >= _HALF / 2))
            return is_idiom and is_decimal_place != self.choices.takes_other(first)
        if last.kind == "place" or last.unit >= 10**6:
            return True
        # `a hundred and a half` is rather 100.5.
        return term.unit >= _HALF / 2 and self.choices.takes_other(first)

    def can_follow(self, last: Term, term: Term, with_and: bool) -> bool:
        if last.kind == "count" and term.kind == "place":
            return term.unit < last.unit
        if term.kind == "count":
            count = whole_of(term.value)
            return (last.kind == "place" or with_and) and count is not None and 0 < count < last.unit
        if last.kind == "count":
            return whole_of(last.value) is not None
        is_decimal_place = last.unit.denominator % 10 == 0 and term.kind == "fraction"
        is_smaller_place = term.unit < last.unit and (last.kind == "place" or is_decimal_place)
        return is_smaller_place or (with_and and not (self.lists and last.kind == "fraction"))

    def fraction_in_signs(self) -> Term | None:
        """The `3/4`, `3 sur 4` or `\\frac{3}{4}` that ends a mixed number."""
        start = self.at
        if self.take("frac"):
            top, bottom = self.braced_whole(), self.braced_whole()
        elif self.tags_ahead(3) == ["number", "bar", "number"]:
            top, bottom = whole_of(self.peek().value), whole_of(self.peek(2).value)
            self.at += 3
        else:
            top = whole_of(self.count())
            bottom = whole_of(self.count()) if self.take("bar", "over") else None
        if top is None or not bottom or self.peek().tag in ("power", "raised"):
            self.at = start
            return None
        return Term("fraction", Operation("/", integer(top), integer(bottom)), Fraction(1, bottom))

    def braced_whole(self) -> int | None:
        if self.tags_ahead(3) != ["open", "number", "close"]:
            return None
        self.at += 3
        return whole_of(self.tokens[self.at - 2].value)

    def term(self) -> Term | None:
        if (token := self.peek()).tag == "fraction" and isinstance(token.value, Operation):
            self.at += 1
            return Term("fraction", token.value, Fraction(1, whole_of(token.value.right) or 1))
        if token.tag == "number" and self.peek(1).tag in _AFTER_PLAIN_NUMBER and token.value:
            self.at += 1
            return Term("count", token.value, _ONE)
        # `1/2 million` is half a million.
        if self.peek(1).tag == "bar" and scale_of(self.peek(3)) and (share := self.fraction_in_signs()):
            return share
        size = self.counting_words()
        words, after = self.tokens[self.at : self.at + size], self.peek(size)
        if after.tag in DENOMINATORS and (cut := _count_before_fraction([*words, after])):
            whole, scale = numerals.number(words[:cut]), scale_of(words[cut - 1])
            # `un million trois quarts` is never 1000003/4, but `cent trois quarts` is rather 103/4.
            if whole and (scale >= 10**6 or (not words[cut].tie and self.choices.takes_other(after))):
                self.at += cut
                return Term("count", whole, Fraction(scale))
        named = None
        if after.tag in DENOMINATORS or after.tag == "nth":
            named = self.fraction_in_words([*words, after])
        elif after.tag in PLACES:
            named = self.place(words, PLACES[after.tag])
        if named:
            self.at += size + 1
            return self.in_thousands(named) if named.kind == "place" else named
        count = self.count()
        return Term("count", count, Fraction(scale_of(self.tokens[self.at - 1]) or 1)) if count else None

    def in_thousands(self, place: Term) -> Term:
        """`3 dizaines de mille`, `3 ten thousands`."""
        ahead = self.peek().tag == "of"
        word = self.peek(ahead)
        scale = PLACES.get(word.tag) or scale_of(word)
        if scale < 1000 or place.unit > 100:
            return place
        self.at += ahead + 1
        return Term("place", Operation("×", place.value, integer(scale)), place.unit * scale)

    def counting_words(self) -> int:
        size = 0
        while self.peek(size).tag in _COUNTING and size < numerals.MAX_WORDS:
            size += 1
        return size

    def count(self) -> Expression | None:
        """The longest number that starts here."""
        longest = self.counting_words()
        if longest > 1 and self.peek(longest).tag == "bar" and self.peek(longest - 1).tag == "number":
            longest -= 1
        for size in range(longest, max(0, longest - numerals.MAX_FRACTION_WORDS), -1):
            if number := numerals.number(self.tokens[self.at : self.at + size]):
                self.at += size
                if size > 1:
                    number = self.as_tenths_of_millions(number) or number
                return _recurring(number) if self.take("recurring") else number
        return None

    def as_tenths_of_millions(self, number: Expression) -> Expression | None:
        """`un million cinq` may be 1,5 million."""
        whole, last, scale = whole_of(number) or 0, self.peek(-1), scale_of(self.peek(-2))
        tenths = whole % scale if scale >= 10**6 else 0
        if 0 < tenths < 10 and not last.tie and self.choices.takes_other(last):
            return integer(whole - tenths + tenths * scale // 10)
        return None

    def fraction_in_words(self, words: Sequence[Token]) -> Term | None:
        if mixed := numerals.mixed_number(words):
            return Term("fraction", mixed, Fraction(1, mixed.denominator))
        if found := numerals.spoken_fraction(words):
            return Term("fraction", Operation("/", found[0], integer(found[1])), Fraction(1, found[1]))
        # With no numerator, `cinquième` is a rank; `demi`, `quart` and `le cinquième de` are fractions.
        last = words[-1]
        before = self.tokens[self.at - 1].tag if self.at else ""
        is_single = last.text[-1] not in "sS" or before == "and"
        is_noun = last.tag == "tiers" or (is_single and (last.tag in ("half", "quarter") or before == "of"))
        follows_number = before in (*_COUNTING, *DENOMINATORS, "fraction")
        bottom = numerals.denominator(words)
        if bottom and not follows_number and (is_noun or (is_single and self.peek(len(words)).tag == "of")):
            return Term("fraction", Operation("/", integer(1), integer(bottom)), Fraction(1, bottom))
        return None

    def place(self, words: Sequence[Token], unit: int) -> Term | None:
        if unit > 1 and any(scale_of(word) >= 10**6 for word in words):
            return None
        implied = [word.tag for word in words] == ["a"] or (not words and (self.at > 0 or unit == 12))
        count = integer(1) if implied else numerals.number(words)
        if count is None:
            return None
        return Term("place", count if unit == 1 else Operation("×", count, integer(unit)), Fraction(unit))


def _count_before_fraction(words: Sequence[Token]) -> int:
    """How many words stand before a small fraction that follows `cent`, `mille` or `million`, or else 0."""
    size = max((at + 1 for at, word in enumerate(words) if scale_of(word)), default=0)
    part = numerals.spoken_fraction(words[size:]) if size else None
    return size if part and calculate(part[0]) < part[1] < 10 else 0


def _recurring(number: Expression) -> Number:
    """`0.27 recurring` is 3/11 and `0.83 recurring` is 5/6: whoever says so means the simpler fraction."""
    if not isinstance(number, Number) or not number.decimals or number.period:
        raise unreadable()
    whole, decimals = number.whole, number.decimals
    with suppress(InputError):
        return continued(whole, decimals)
    readings = Number(whole, "", decimals), Number(whole, decimals[:-1], decimals[-1])
    if decimals[-1] == "0":
        return readings[0]
    simpler, other = sorted(readings, key=lambda reading: calculate(reading).denominator)
    if 3 * calculate(simpler).denominator > 2 * calculate(other).denominator:
        raise InputError("ambiguous_card", f"it may be {calculate(simpler)} or {calculate(other)}")
    return simpler


def _plus(left: Expression, right: Expression) -> Expression:
    if isinstance(right, Operation) and right.sign == "/":
        whole, top, bottom = whole_of(left), whole_of(right.left), whole_of(right.right)
        if whole is not None and top is not None and bottom is not None:
            return Mixed(whole, top, bottom)
    return Operation("+", left, right)
