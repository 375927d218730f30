"""Quantities joined by operations, in signs or in words: `2 × (3 + 4)`, `le double de la somme de 3 et 4`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from emptyseat.engine.diego.expression import (
    Expression,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Sign,
    calculate,
    changed_by,
    check_nesting,
    integer,
)
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.reader import numerals
from emptyseat.models.diego.reader.choices import Choices
from emptyseat.models.diego.reader.quantities import QuantityReader
from emptyseat.models.diego.reader.shared_units import with_shared_unit
from emptyseat.models.diego.reader.tags import CARDINALS, DENOMINATORS, MULTIPLES
from emptyseat.models.diego.reader.tokens import Token, unreadable

_NAMED_RESULTS: dict[str, Sign] = {"sum": "+", "difference": "-", "product": "×", "quotient": "÷"}
_SMALL_POWERS = {"squared": 2, "cubed": 3}
_PARTICIPLES = {"doubled": "double", "tripled": "triple", "halved": "halve"}
_OPERATORS = ("plus", "minus", "times", "divide")
_MOST_SPLITS = 4


def expression(tokens: Sequence[Token], choices: Choices, lists: int = 0) -> Expression:
    reader = _CalculationReader(tokens, choices, lists)
    whole = reader.sum()
    if reader.at < len(tokens):
        raise unreadable()
    return whole


def places_of_and(tokens: Sequence[Token], start: int = 0) -> list[tuple[int, int]]:
    """Where a first number may end, and the second begin. The likeliest first."""
    places = [at for at in range(start, len(tokens) - 1) if tokens[at].tag in ("and", "by")]
    # In `entre un et demi et deux`, the first `et` belongs to its half.
    places.sort(key=lambda at: tokens[at + 1].tag in ("half", "quarter", "a"))
    # In `between one hundred and two hundred`, the `and` looks as if it were inside a number.
    joins = [at for at in range(start, len(tokens)) if tokens[at].tie == "join"]
    return [(at, at + 1) for at in places[:_MOST_SPLITS]] + [(at, at) for at in joins[:_MOST_SPLITS]]


class _CalculationReader(QuantityReader):
    depth = 0

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        try:
            check_nesting(self.depth)
            yield
        finally:
            self.depth -= 1

    def sum(self, first: Expression | None = None) -> Expression:
        if first is None:
            self.take("plus")
        left = term = self.product(first)
        if self.take("taken_from"):
            return Operation("-", self.operand_of_words(), left)
        # `10 % greater than 50` is a number, and `3 greater than 5` may be a statement.
        comparisons = ("greater", "less") if isinstance(left, Percent) and self.peek().text.isalpha() else ()
        if tag := self.take("less_than", "more_than", "off", *comparisons):
            word, last = self.tokens[self.at - 1], self.tokens[self.at - 2]
            sign: Sign = "+" if tag in ("more_than", "greater") else "-"
            base = self.operand_of_words() if _is_share(left) else self.product()
            if (tag == "off" and _is_share(left)) or self.is_change(base, left, word, last):
                left = changed_by(base, sign, left)
            else:
                left = Operation(sign, base, left)
            left = self.product(left)
        elif tag := self.take(*_PARTICIPLES):
            return _apply(_PARTICIPLES[tag], left)
        while tag := self.take("plus", "minus", "added_to", "more_than", "increased", "decreased"):
            if tag == "more_than" and _is_share(term):
                raise _share_of_what()
            word, start = self.tokens[self.at - 1], self.at
            sign = "-" if tag in ("minus", "decreased") else "+"
            term = self.product()
            if tag == "minus" and _is_range(left, word, self.tokens[start : self.at]):
                raise InputError("ambiguous_card", "its dash may be a minus sign, or mark a range")
            is_bare = self.at == start + 1 and self.peek(-1).text.lower() not in ("half", "quarter", "demi")
            of_left = tag in ("increased", "decreased") or (is_bare and self.peek(-1).tag in DENOMINATORS)
            if of_left and self.is_change(left, term, word, self.peek(-1)):
                left = changed_by(left, sign, term)
            elif tag == "added_to" and isinstance(left, Percent):
                left = Operation("+", term, left)
            else:
                left = Operation(sign, left, term)
        return left

    def is_change(self, base: Expression, share: Expression, word: Token, last: Token) -> bool:
        """Whether `share`, which ends in `last`, is a share of `base`: `10 % more than 50` is 55."""
        if not _is_share(share):
            if _ends_in_percent(share):
                raise _share_of_what()
            return False
        if last.tag == "permille":
            return True
        if isinstance(share, Percent):
            return not isinstance(base, Percent) or self.choices.takes_other(word)
        if last.text.lower().startswith("moiti") and word.tag not in ("plus", "minus"):
            return True
        # `a quarter more than 8` is rather 10, and `a tenth more than 8` rather 8.1.
        part, whole = calculate(share), calculate(base)
        if whole.denominator > 1 and part.denominator % 10 == 0:
            return False
        in_words = last.tag in DENOMINATORS and not last.text.lower().startswith("demi")
        is_usual = in_words and part.denominator % 10 != 0 and (part * whole).denominator == 1
        return is_usual != self.choices.takes_other(word)

    def product(self, first: Expression | None = None) -> Expression:
        left = first or self.signed()
        while True:
            if tag := self.take("times", "divide", "bar"):
                left = Operation("×" if tag == "times" else "÷", left, self.signed())
            elif self.take("times_more"):
                left = Operation("×", left, self.operand_of_words())
            elif self.take("times_less"):
                left = Operation("÷", self.operand_of_words(), left)
            elif self.peek().tag in ("open", "left_square", "root"):
                divided = isinstance(left, Operation) and left.sign in "÷/"
                if divided and self.tokens[self.at - 1].tag != "close":
                    raise InputError("ambiguous_card", "a product with no sign follows a division")
                left = Operation("×", left, self.power())
            else:
                return left

    def operand_of_words(self, operand: Expression | None = None) -> Expression:
        """Words have no brackets: `le double de 3 plus 4` is 10, and may be 14."""
        with self.nested():
            operand = operand or self.signed()
            goes_on = self.peek().tag in _OPERATORS and self.choices.takes_other(self.peek())
            return self.sum(operand) if goes_on else operand

    def signed(self) -> Expression:
        if not self.take("minus"):
            return self.portion()
        word, operand = self.peek(-1), self.portion()
        match operand:  # `negative 3 squared` may be 9
            case Operation("^", base, exponent) if word.text.isalpha() and self.choices.takes_other(word):
                return Operation("^", Negative(base), exponent)
        return Negative(operand)

    def portion(self) -> Expression:
        """`le tiers de 12`, `20 % of 50`, `half the sum of 3 and 4`; but `3 of 4` is no product."""
        share = self.percent()
        is_named = self.peek(-1).tag in DENOMINATORS and self.peek().tag in _NAMED_RESULTS
        if numerals.whole_of(share) is None and (is_named or self.take("of")):
            return Operation("×", share, self.operand_of_words())
        return share

    def percent(self) -> Expression:
        operand = self.fraction()
        tag = self.take("percent", "permille", "per")
        if not tag:
            return operand
        base = numerals.whole_of(self.count()) if tag == "per" else 100 if tag == "percent" else 1000
        if base not in (100, 1000):
            raise unreadable()
        return Percent(operand) if base == 100 else Operation("/", operand, integer(1000))

    def fraction(self) -> Expression:
        numerator = self.power()
        divides_fractions = self.peek().spaced and self.peek(2).tag == "bar" and not self.peek(2).spaced
        if (self.peek().tag == "bar" and divides_fractions) or not self.take("bar", "over"):
            return numerator
        bar, start = self.peek(-1), self.at
        denominator = Negative(self.power(True)) if self.take("minus") else self.power(True)
        if self.peek().tag == "bar" and not self.peek().spaced:
            raise InputError("ambiguous_card", "it has two fraction bars in a row; add brackets")
        match denominator:  # `3/4 au carré` is 9/16, and `3 sur 4 au carré` rather 3/16
            case Operation("^", Number() as bottom, exponent) if _is_power_in_words(self.tokens[start + 1]):
                if bar.spaced == self.choices.takes_other(bar):
                    return Operation("^", Operation("/", numerator, bottom), exponent)
        share = Operation("/", numerator, denominator)
        unit = self.unit_of_fraction()
        return Operation("×", share, unit) if unit else share

    def power(self, alone: bool = False) -> Expression:
        base, word = self.atom(alone), self.peek()
        # `la somme de 3 et 4 au carré` may be the square of the sum.
        if _is_power_in_words(word) and self.depth and self.choices.takes_other(word):
            return base
        if tag := self.take(*_SMALL_POWERS):
            return Operation("^", base, integer(_SMALL_POWERS[tag]))
        if self.take("raised"):
            return Operation("^", base, integer(int(self.tokens[self.at - 1].text)))
        return Operation("^", base, self.exponent()) if self.take("power") else base

    def exponent(self) -> Expression:
        size = self.counting_words()
        last = self.peek(size).tag
        if last in ("nth", "second") or (last in DENOMINATORS and last.startswith("d")):  # `to the third`
            words = self.tokens[self.at : self.at + size + 1]
            rank = DENOMINATORS.get(last) if size == 0 else numerals.denominator(words)
            if rank:
                self.at += size + 1
                return integer(rank)
        is_tight = self.peek(1).tag == "bar" and not self.peek(1).spaced
        if is_tight and _is_power_in_words(self.peek(-1)) and (share := self.fraction_in_signs()):
            return share.value  # `9 puissance 1/2`
        with self.nested():
            return Negative(self.power(True)) if self.take("plus", "minus") == "minus" else self.power(True)

    def atom(self, alone: bool) -> Expression:
        if opening := self.take("open", "left_square"):
            return self.up_to("close" if opening == "open" else "right_square")
        if self.take("modulus"):
            with self.nested():
                return _apply("absolute", self.up_to("modulus"))
        if self.take("frac"):
            return self.latex_fraction()
        if tag := self.take("root", "cube_root"):
            return self.root(3 if tag == "cube_root" else 2)
        if tag := self.take(*_NAMED_RESULTS, "mean"):
            return self.named_result(tag)
        if tag := self.take(*MULTIPLES, *_SMALL_POWERS, "opposite", "inverse", "halve", "absolute"):
            if not self.take("of") and tag in _SMALL_POWERS:
                raise unreadable()
            return _apply(tag, self.operand_of_words())
        return self.quantity(alone)

    def up_to(self, closing: str) -> Expression:
        inner = self.sum()
        if not self.take(closing):
            raise unreadable("its brackets do not match")
        return inner

    def named_result(self, name: str) -> Expression:
        """`la somme de 1 et 2`, `the difference between 2 and 5`, `the product of 2, 3 and 4`."""
        link, start = self.take("of", "between"), self.at
        # Only the last number of a list may hold another, so that the ways to split a card stay few.
        for end, second in places_of_and(self.tokens, start) if self.lists < 2 else ():
            if self.tokens[end].tag == "by" and name not in ("product", "quotient"):
                continue
            try:
                terms = self.listed(start, end, second, name)
            except LimitError:
                raise
            except InputError:
                continue
            if self.peek().tag != "and":
                return self.result(name, link, terms)
        raise unreadable("it needs two numbers")

    def listed(self, start: int, end: int, second: int, name: str) -> list[Expression]:
        first = self.tokens[start:end]
        terms = [expression(first, self.choices, lists=2)]
        self.at, self.lists = second, self.lists + 1
        try:
            with self.nested():
                terms.append(self.signed())
                is_list = self.tokens[end].text == "," and name in ("sum", "product", "mean")
                while is_list and self.take("and"):
                    terms.append(self.signed())
            word = self.peek()
            # A sign binds more tightly than a word: `la somme de 3 et 2 × 4`.
            if word.tag in _OPERATORS and word.text.isalpha() == self.choices.takes_other(word):
                terms[-1] = self.sum(terms[-1])
        finally:
            self.lists -= 1
        shared = with_shared_unit(first, terms[0], self.tokens[second : self.at], terms[-1])
        if shared and len(terms) == 2 and name in ("difference", "sum", "mean"):
            is_usual = shared.is_usual and name != "sum"
            terms[0] = shared.low if is_usual != self.choices.takes_other(self.tokens[second]) else terms[0]
        return terms

    def result(self, name: str, link: str, terms: list[Expression]) -> Expression:
        if link == "between" and name not in ("difference", "mean"):
            raise unreadable()
        is_negative = name == "difference" and calculate(terms[0]) < calculate(terms[1])
        if is_negative and (link == "between" or self.choices.takes_other(self.peek(-1))):
            terms.reverse()
        total = terms[0]
        for term in terms[1:]:
            total = Operation(_NAMED_RESULTS.get(name, "+"), total, term)
        return Operation("÷", total, integer(len(terms))) if name == "mean" else total

    def root(self, degree: int) -> Expression:
        in_words = self.peek(-1).text.isalpha() and self.peek().spaced
        index = self.atom(True) if self.peek().tag == "left_square" else integer(degree)  # `\sqrt[3]{8}`
        self.take("of")
        if self.peek().tag not in ("open", "number", "fraction", *CARDINALS, *_NAMED_RESULTS):
            raise unreadable()
        operand = self.atom(True)
        if in_words and self.peek().tag == "bar":  # `la racine de 9/4`
            self.at += 1
            operand = Operation("/", operand, self.atom(True))
        operand = self.operand_of_words(operand) if in_words else operand
        return (
            Root(operand)
            if index == integer(2)
            else Operation("^", operand, Operation("/", integer(1), index))
        )

    def latex_fraction(self) -> Expression:
        """LaTeX takes one digit where there are no braces: `\\frac12`, `\\frac1{2}`."""
        arguments: list[Expression] = []
        while len(arguments) < 2:
            if self.peek().tag == "open":
                arguments.append(self.atom(True))
            elif self.peek().text.isdigit() and self.take("number"):
                arguments += map(Number, self.tokens[self.at - 1].text)
            else:
                raise unreadable()
        if len(arguments) > 2:
            raise unreadable()
        return Operation("/", arguments[0], arguments[1])


def _is_power_in_words(token: Token) -> bool:
    return token.tag in (*_SMALL_POWERS, "power") and token.text.isalpha() and len(token.text) > 1


def _is_share(term: Expression) -> bool:
    """A percentage, or a fraction of less than one."""
    match term:
        case Operation("/", Number(top, "", ""), Number(bottom, "", "")):
            return int(top) < int(bottom)
    return isinstance(term, Percent)


def _ends_in_percent(term: Expression) -> bool:
    match term:
        case Negative(last) | Operation(_, _, last):
            return _ends_in_percent(last)
    return isinstance(term, Percent)


def _share_of_what() -> InputError:
    return InputError("ambiguous_card", "it does not say what its share is a share of")


def _is_range(left: Expression, dash: Token, right: Sequence[Token]) -> bool:
    """`2-3 million`."""
    is_tight = not (dash.spaced or right[0].spaced) and right[0].tag == "number"
    unit = numerals.scale_of(right[-1])
    return is_tight and isinstance(left, Number) and calculate(left) < unit


def _apply(tag: str, operand: Expression) -> Expression:
    if tag in MULTIPLES:
        return Operation("×", integer(MULTIPLES[tag]), operand)
    if tag in _SMALL_POWERS:
        return Operation("^", operand, integer(_SMALL_POWERS[tag]))
    if tag == "halve":
        return Operation("÷", operand, integer(2))
    if tag == "absolute":
        return Negative(operand) if calculate(operand) < 0 else operand
    return Negative(operand) if tag == "opposite" else Operation("/", integer(1), operand)
