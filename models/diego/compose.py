"""Tagged pieces composed into a tree. A tagging that makes no number is refused here."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from emptyseat.engine.diego.expression import (
    Between,
    Expression,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Sign,
    Tree,
    check_nesting,
    integer,
)
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego import numerals
from emptyseat.models.diego.pieces import Piece
from emptyseat.models.diego.quantities import QuantityReader
from emptyseat.models.diego.tags import CARDINALS, DENOMINATORS, MULTIPLES
from emptyseat.models.diego.tokens import Token, tokens_of, unreadable

_NAMED_RESULTS: dict[str, Sign] = {"sum": "+", "difference": "-", "product": "×", "quotient": "÷"}
_SMALL_POWERS = {"squared": 2, "cubed": 3}
_RISING, _FALLING = ("less", "at_most"), ("greater", "at_least")
_MOST_SPLITS = 4


def compose(pieces: Sequence[Piece], tags: Sequence[str]) -> Tree:
    tokens = _unwrapped(tokens_of(pieces, tags))
    tags = [token.tag for token in tokens]
    if not tags:
        raise unreadable("it holds no number")
    if "slot" in tags:
        return _inequality(tokens, tags.index("slot"))
    if "separator" in tags:
        return _bracketed_interval(tokens, tags.index("separator"))
    if tags[0] in ("between", *_NAMED_RESULTS, *_RISING, *_FALLING):
        return _phrase(tokens)
    return _expression(tokens)


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """Without brackets around the whole card, as in `\\boxed{…}`, unless they are an interval's."""
    if len(tokens) < 3 or (tokens[0].text != "{" and any(token.tag == "separator" for token in tokens)):
        return tokens
    depths = list(accumulate((token.tag == "open") - (token.tag == "close") for token in tokens))
    return tokens[1:-1] if min(depths[:-1]) > 0 and depths[-1] == 0 else tokens


def _expression(tokens: Sequence[Token]) -> Expression:
    reader = _ExpressionReader(tokens)
    expression = reader.sum()
    if reader.at < len(tokens):
        raise unreadable()
    return expression


def _inequality(tokens: Sequence[Token], slot: int) -> Between:
    if not 1 < slot < len(tokens) - 2:
        raise unreadable("an interval needs two ends")
    first, second = _expression(tokens[: slot - 1]), _expression(tokens[slot + 2 :])
    before, after = tokens[slot - 1].tag, tokens[slot + 1].tag
    if before in _RISING and after in _RISING:
        return Between(first, second, before == "at_most", after == "at_most")
    if before in _FALLING and after in _FALLING:
        return Between(second, first, after == "at_least", before == "at_least")
    raise unreadable()


def _bracketed_interval(tokens: Sequence[Token], separator: int) -> Between:
    first, last = tokens[0].tag, tokens[-1].tag
    squares = ("left_square", "right_square")
    if first not in ("open", *squares) or last not in ("close", *squares) or tokens[0].text[-1] == "{":
        raise unreadable()
    low, high = _expression(tokens[1:separator]), _expression(tokens[separator + 1 : -1])
    return Between(low, high, first == "left_square", last == "right_square")


def _phrase(tokens: Sequence[Token]) -> Tree:
    """`entre 1 et 2`, `more than 1 and less than 2`, `la somme de 1 et 2`."""
    head = tokens[0].tag
    body = tokens[2:] if head in _NAMED_RESULTS and tokens[1:] and tokens[1].tag == "of" else tokens[1:]
    for left, right in _around_and(body):
        try:
            if head in _NAMED_RESULTS:
                return Operation(_NAMED_RESULTS[head], _expression(left), _expression(right))
            if head == "between":
                return Between(_expression(left), _expression(right))
            if head in _FALLING and right[0].tag in _RISING:
                ends = head == "at_least", right[0].tag == "at_most"
                return Between(_expression(left), _expression(right[1:]), *ends)
            if head in _RISING and right[0].tag in _FALLING:
                ends = right[0].tag == "at_least", head == "at_most"
                return Between(_expression(right[1:]), _expression(left), *ends)
        except LimitError:
            raise
        except InputError:
            continue
    raise unreadable("it needs two numbers")


def _around_and(tokens: Sequence[Token]) -> Iterator[tuple[Sequence[Token], Sequence[Token]]]:
    places = [at for at, token in enumerate(tokens[:-1]) if token.tag == "and"]
    # In `entre un et demi et deux`, the first `et` belongs to its half.
    places.sort(key=lambda at: tokens[at + 1].tag in ("half", "quarter", "a"))
    for at in places[:_MOST_SPLITS]:
        yield tokens[:at], tokens[at + 1 :]
    # In `between one hundred and two hundred`, the `and` looks as if it were inside a number.
    for at in [at for at, token in enumerate(tokens) if token.tie == "join"][:_MOST_SPLITS]:
        yield tokens[:at], tokens[at:]


class _ExpressionReader(QuantityReader):
    depth = 0

    def sum(self) -> Expression:
        self.take("plus")
        left = self.product()
        while tag := self.take("plus", "minus"):
            left = Operation("+" if tag == "plus" else "-", left, self.product())
        return Operation("-", self.product(), left) if self.take("taken_from") else left

    def product(self) -> Expression:
        left = self.signed()
        while True:
            if tag := self.take("times", "divide", "bar"):
                left = Operation("×" if tag == "times" else "÷", left, self.signed())
            elif self.peek().tag in ("open", "left_square", "root"):
                divided = isinstance(left, Operation) and left.sign in "÷/"
                if divided and self.tokens[self.at - 1].tag != "close":
                    raise InputError("ambiguous_card", "a product with no sign follows a division")
                left = Operation("×", left, self.power())
            else:
                return left

    def signed(self) -> Expression:
        self.depth += 1
        check_nesting(self.depth)
        signed = Negative(self.portion()) if self.take("minus") else self.portion()
        self.depth -= 1
        return signed

    def portion(self) -> Expression:
        """`le tiers de 12`, `20 % of 50`; but `3 of 4` is no product."""
        share = self.percent()
        if numerals.whole_of(share) is None and self.take("of"):
            return Operation("×", share, self.signed())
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
        denominator = Negative(self.power(True)) if self.take("minus") else self.power(True)
        if self.peek().tag == "bar" and not self.peek().spaced:
            raise InputError("ambiguous_card", "it has two fraction bars in a row; add brackets")
        return Operation("/", numerator, denominator)

    def power(self, alone: bool = False) -> Expression:
        base = self.atom(alone)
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
        self.depth += 1
        check_nesting(self.depth)
        exponent = Negative(self.power(True)) if self.take("plus", "minus") == "minus" else self.power(True)
        self.depth -= 1
        return exponent

    def atom(self, alone: bool) -> Expression:
        if opening := self.take("open", "left_square"):
            inner = self.sum()
            if not self.take("close" if opening == "open" else "right_square"):
                raise unreadable("its brackets do not match")
            return inner
        if self.take("frac"):
            return self.latex_fraction()
        if tag := self.take("root", "cube_root"):
            return self.root(3 if tag == "cube_root" else 2)
        if tag := self.take(*MULTIPLES, *_SMALL_POWERS, "opposite", "inverse"):
            if not self.take("of") and tag in _SMALL_POWERS:
                raise unreadable()
            return _apply(tag, self.signed())
        return self.quantity(alone)

    def root(self, degree: int) -> Expression:
        index = self.atom(True) if self.peek().tag == "left_square" else integer(degree)  # `\sqrt[3]{8}`
        self.take("of")
        if self.peek().tag not in ("open", "number", "fraction", *CARDINALS):
            raise unreadable()
        operand = self.atom(True)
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


def _apply(tag: str, operand: Expression) -> Expression:
    if tag in MULTIPLES:
        return Operation("×", integer(MULTIPLES[tag]), operand)
    if tag in _SMALL_POWERS:
        return Operation("^", operand, integer(_SMALL_POWERS[tag]))
    return Negative(operand) if tag == "opposite" else Operation("/", integer(1), operand)
