"""What a card says, as a tree, and the exact arithmetic that the referee and the checker share."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from emptyseat.engine.errors import AmbiguousCardError, InputError, LimitError, UnreadableCardError

MAX_LENGTH = 300
MAX_NESTING = 20
MAX_EXPONENT = 100
MAX_DIGITS = 120
_MOST_PARTS_EXPLAINED = 48
_TOO_LARGE = 10**MAX_DIGITS
_BRACKET = re.compile(r"(?P<opening>[(\[{（［｛])|[)\]}）］｝]")

Sign = Literal["+", "-", "×", "÷", "/", "^"]


@dataclass(frozen=True, slots=True)
class Number:
    """Digits as written: `0,1(6)` is `Number("0", "1", "6")`."""

    whole: str
    decimals: str = ""
    period: str = ""


@dataclass(frozen=True, slots=True)
class Operation:
    """`/` is a fraction bar and `÷` a division: equal in value, but pupils read them differently."""

    sign: Sign
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True, slots=True)
class Mixed:
    whole: int
    numerator: int
    denominator: int


@dataclass(frozen=True, slots=True)
class Negative:
    operand: "Expression"


@dataclass(frozen=True, slots=True)
class Percent:
    operand: "Expression"


@dataclass(frozen=True, slots=True)
class Root:
    operand: "Expression"


Expression = Number | Operation | Mixed | Negative | Percent | Root


@dataclass(frozen=True, slots=True)
class Between:
    """An interval card. It is open unless the card says otherwise, with `[1;2]` or `≤`."""

    low: Expression
    high: Expression
    holds_low: bool = False
    holds_high: bool = False


@dataclass(frozen=True, slots=True)
class Interval:
    """The value of an interval card."""

    low: Fraction
    high: Fraction
    holds_low: bool = False
    holds_high: bool = False

    def __contains__(self, value: Fraction) -> bool:
        return (
            self.low < value < self.high
            or (self.holds_low and value == self.low)
            or (self.holds_high and value == self.high)
        )

    def __str__(self) -> str:
        return f"{self.low} {'≤' if self.holds_low else '<'} … {'≤' if self.holds_high else '<'} {self.high}"


Tree = Expression | Between
Value = Fraction | Interval


def same_family(a: Value, b: Value) -> bool:
    """Equal values, equal intervals, or a value inside an interval. There is no tolerance."""
    if isinstance(a, Interval) and not isinstance(b, Interval):
        return b in a
    if isinstance(b, Interval) and not isinstance(a, Interval):
        return a in b
    return a == b


def evaluate(tree: Tree) -> Value:
    if not isinstance(tree, Between):
        return calculate(tree)
    low, high = calculate(tree.low), calculate(tree.high)
    if low >= high:
        raise InputError("empty_interval", "its lower end is not below its upper end")
    return Interval(low, high, tree.holds_low, tree.holds_high)


def calculate(expression: Expression) -> Fraction:
    """The exact value. An error's message is a clause, which `refusal` puts after the card's name."""
    match expression:
        case Number(whole, decimals, period):
            if len(whole) + len(decimals) + len(period) > MAX_DIGITS:
                raise _too_many_digits()
            value = Fraction(int(whole + decimals), 10 ** len(decimals))
            if period:
                value += Fraction(int(period), (10 ** len(period) - 1) * 10 ** len(decimals))
        case Operation(sign, left, right):
            value = _operate(sign, calculate(left), calculate(right))
        case Mixed(whole, numerator, denominator):
            if max(whole, numerator, denominator) >= _TOO_LARGE:
                raise _too_many_digits()
            value = whole + _operate("/", Fraction(numerator), Fraction(denominator))
        case Negative(operand):
            value = -calculate(operand)
        case Percent(operand):
            value = calculate(operand) / 100
        case Root(operand):
            value = _root(calculate(operand), 2)
    if abs(value.numerator) >= _TOO_LARGE or value.denominator >= _TOO_LARGE:
        raise _too_many_digits()
    return value


def _operate(sign: Sign, left: Fraction, right: Fraction) -> Fraction:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "×":
        return left * right
    if sign == "^":
        return _power(left, right)
    if right == 0:
        raise InputError("division_by_zero", "it divides by zero")
    return left / right


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent) > MAX_EXPONENT or exponent.denominator > MAX_EXPONENT:
        raise LimitError("exponent_too_large", f"an exponent is past the limit of {MAX_EXPONENT}")
    if exponent.denominator > 1:
        base = _root(base, exponent.denominator)
    if base == 0 and exponent < 0:
        raise InputError("division_by_zero", "it divides by zero")
    if base == 0 and exponent == 0:
        raise InputError("undefined", "zero to the power zero has no agreed value")
    return base**exponent.numerator


def _root(value: Fraction, degree: int) -> Fraction:
    size = Fraction(_whole_root(abs(value.numerator), degree), _whole_root(value.denominator, degree))
    root = -size if value < 0 else size
    if root**degree != value:
        raise InputError("not_rational", "its root is no fraction")
    return root


def _whole_root(number: int, degree: int) -> int:
    """Rounded down, by Newton's method on whole numbers: a float would lose digits."""
    root = 1 << -(-number.bit_length() // degree)
    while root and (closer := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = closer
    return root


def _too_many_digits() -> LimitError:
    return LimitError("too_many_digits", f"a number is past the limit of {MAX_DIGITS} digits")


def check_text(text: str) -> None:
    """The limits that show before a card is read."""
    if len(text) > MAX_LENGTH:
        raise LimitError("card_too_long", f"it is past the limit of {MAX_LENGTH} characters")
    if not text.strip():
        raise InputError("unreadable_card", "it is empty")
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth = depth + 1 if bracket["opening"] else max(depth - 1, 0)
        check_nesting(depth)


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError("nested_too_deep", f"it is nested past the limit of {MAX_NESTING} levels")


def is_long(tree: Tree) -> bool:
    """Too long to work through in a few steps, or to guess at the mistake in it: past some 24 numbers."""
    parts = [tree]
    for part in parts:
        if len(parts) > _MOST_PARTS_EXPLAINED:
            return True
        if isinstance(part, Operation):
            parts += part.left, part.right
        elif isinstance(part, Between):
            parts += part.low, part.high
        elif isinstance(part, Negative | Percent | Root):
            parts.append(part.operand)
    return False


def quote(text: str) -> str:
    """A card's text for a message: short, on one line, and with nothing that a terminal would obey."""
    shown = "".join(char if char.isprintable() else " " if char.isspace() else "�" for char in text[:60])
    if shown and unicodedata.combining(shown[0]):
        shown = f"◌{shown}"  # or it would sit unseen on the quotation mark
    return f"“{shown}{'…' if len(text) > 60 else ''}”"


def refusal(text: str, cause: InputError) -> InputError:
    """The same fault, naming the card, in the type that a caller can catch it by."""
    kind = AmbiguousCardError if cause.code == "ambiguous_card" else UnreadableCardError
    message = f"Cannot read the card {quote(text)}: {cause.message}."
    return (LimitError if isinstance(cause, LimitError) else kind)(cause.code, message)


def integer(value: int) -> Expression:
    return Number(str(value)) if value >= 0 else Negative(Number(str(-value)))


def fraction(numerator: int, denominator: int) -> Expression:
    """A fraction as given, not reduced; over 1 it is a whole number."""
    if denominator < 0:
        numerator, denominator = -numerator, -denominator
    if denominator == 1:
        return integer(numerator)
    return Operation("/", integer(numerator), integer(denominator))


def changed_by(base: Expression, sign: Sign, share: Expression) -> Expression:
    """`base`, with a share of itself added or taken away."""
    return Operation("×", base, Operation(sign, integer(1), share))


def decimal(value: Fraction) -> Expression | None:
    """The value as a decimal that ends, if it has one."""
    if pow(10, value.denominator.bit_length(), value.denominator):
        return None
    places = 0
    while 10**places % value.denominator:
        places += 1
    digits = str(abs(value.numerator) * 10**places // value.denominator).zfill(places + 1)
    number = Number(digits[: len(digits) - places], digits[len(digits) - places :])
    return Negative(number) if value < 0 else number


def continued(whole: str, decimals: str) -> Number:
    """The decimal that dots carry on, as in `0,1666…`. Its period must show twice, or be its only digit."""
    # The prefix function of the digits, read from the end, gives the shortest period of every tail at once.
    backwards, borders = decimals[::-1], [0]
    for digit in backwards[1:]:
        border = borders[-1]
        while border and digit != backwards[border]:
            border = borders[border - 1]
        borders.append(border + (digit == backwards[border]))
    for length in range(len(decimals), 0, -1):
        size, start = length - borders[length - 1], len(decimals) - length
        if 2 * size <= length or len(decimals) == 1:
            return Number(whole, decimals[:start], decimals[start : start + size])
    raise InputError("unreadable_card", "its dots do not show which digits repeat")
