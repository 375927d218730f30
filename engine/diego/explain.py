"""The steps that a teacher would write, and a verdict in one line."""

import re
from fractions import Fraction
from math import lcm

from emptyseat.engine.diego.expression import (
    MAX_DIGITS,
    MAX_LENGTH,
    Between,
    Expression,
    Interval,
    Mixed,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Tree,
    Value,
    calculate,
    decimal,
    fraction,
    integer,
    is_long,
    same_family,
)
from emptyseat.engine.diego.notation import write, write_value

MAX_STEPS = 8
_LONG_NUMBER = re.compile(rf"[\d.,(]{{{MAX_DIGITS // 2}}}")
_REASONS = {
    "equal": ("Les deux cartes valent {a}.", "Both cards are worth {a}."),
    "unequal": ("Une carte vaut {a} et l'autre vaut {b}.", "One card is worth {a} and the other {b}."),
    "inside": ("{a} est bien entre {low} et {high}.", "{a} is between {low} and {high}."),
    "outside": ("{a} n'est pas entre {low} et {high}.", "{a} is not between {low} and {high}."),
    "same_ends": ("Les deux cartes vont de {low} à {high}.", "Both cards go from {low} to {high}."),
    "other_ends": ("Les deux cartes n'ont pas les mêmes bornes.", "The two cards do not have the same ends."),
}


def steps_for(tree: Tree, locale: str | None) -> str:
    """Equal forms down to lowest terms: `28 × 1/16 = 28/16 = 7/4`."""
    if isinstance(tree, Between):
        return write(tree, locale)
    result = _lowest_terms(calculate(tree))
    forms = [write(tree, locale)]
    most = 1 if is_long(tree) else MAX_STEPS
    while len(forms) < most and (simpler := _step(tree) or _as_fraction(tree)):
        tree = simpler
        forms.append(write(tree, locale))
    # A form past the referee's limits would not read back.
    forms = [form for form in forms if len(form) <= MAX_LENGTH and not _LONG_NUMBER.search(form)]
    return " = ".join(dict.fromkeys([*forms, write(result, locale)]))


def reason_for(a: Value, b: Value, locale: str | None) -> str:
    same = same_family(a, b)
    if isinstance(a, Interval):
        a, b = b, a
    shown = {"a": a, "b": b}
    if isinstance(b, Interval):
        shown |= {"low": b.low, "high": b.high}
        cases = ("same_ends", "other_ends") if isinstance(a, Interval) else ("inside", "outside")
    else:
        cases = ("equal", "unequal")
    french, english = _REASONS[cases[not same]]
    written = {name: write_value(value, locale or "en") for name, value in shown.items()}
    return (french if locale == "fr" else english).format(**written)


def _lowest_terms(value: Fraction) -> Expression:
    return fraction(value.numerator, value.denominator)


def _terms(expression: Expression) -> tuple[int, int] | None:
    """The numerator and denominator of a whole number or a plain fraction, as written."""
    match expression:
        case Number(whole, "", ""):
            return int(whole), 1
        case Negative(Number() | Operation("/", Number(), Number()) as operand) if terms := _terms(operand):
            return -terms[0], terms[1]
        case Operation("/", Number(_, "", "") | Negative(Number(_, "", "")) as top, Number(bottom, "", "")):
            return int(calculate(top)), int(bottom)
    return None


def _is_decimal(expression: Expression) -> bool:
    number = expression.operand if isinstance(expression, Negative) else expression
    return isinstance(number, Number) and not number.period


def _as_fraction(expression: Expression) -> Expression | None:
    """`1,75` as `175/100`."""
    number = expression.operand if isinstance(expression, Negative) else expression
    if not isinstance(number, Number) or not number.decimals:
        return None
    scale = 10 ** len(number.decimals)
    return fraction(int(calculate(expression) * scale), scale)


def _step(expression: Expression) -> Expression | None:
    """One step of working, innermost first. None for a plain fraction or decimal."""
    if _terms(expression) or _is_decimal(expression):
        return None
    match expression:
        case Mixed(whole, top, bottom):
            return Operation("+", fraction(whole * bottom, bottom), fraction(top, bottom))
        case Percent(operand) if _is_decimal(operand):
            return Operation("/", operand, integer(100))
        case Percent(operand):
            return Operation("÷", operand, integer(100))
        case Negative(operand) | Root(operand) if inner := _step(operand):
            return type(expression)(inner)
        case Operation(sign, left, right):
            new_left, new_right = _step(left), _step(right)
            if new_left or new_right:
                return Operation(sign, new_left or left, new_right or right)
            return _work_out(expression)
    return _lowest_terms(calculate(expression))


def _work_out(operation: Operation) -> Expression:
    sign, left, right = operation.sign, operation.left, operation.right
    value = calculate(operation)
    if sign == "^" and calculate(right) in (2, 3):
        square = Operation("×", left, left)
        return square if calculate(right) == 2 else Operation("×", square, left)
    first, second = _terms(left), _terms(right)
    if sign == "^" or (not (first and second) and _is_decimal(left) and _is_decimal(right)):
        return (decimal(value) if _is_decimal(left) else None) or _lowest_terms(value)
    if not (first and second):
        return Operation(sign, _as_fraction(left) or left, _as_fraction(right) or right)
    (a, b), (c, d) = first, second
    if sign == "×":
        return fraction(a * c, b * d)
    if sign in "÷/":
        return fraction(a, c) if b == d == 1 else Operation("×", left, fraction(d, c))
    if b == d:
        return fraction(a + c if sign == "+" else a - c, b)
    common = lcm(b, d)
    return Operation(sign, fraction(a * common // b, common), fraction(c * common // d, common))
